// Keeps the rounding of a float result to half apart from the arithmetic that made it.
//
// The back end would merge the two into v_fma_mixlo_f16 whatever the contraction flags say. For a product it adds +0
// there, which loses the sign of -0, and AMD's manuals do not say that the float rounding still happens. It leaves a
// conversion alone that names its rounding.
//
// Needed with LLVM: 20 21 22 23
// Reproducer: tests/passes/workarounds/small_values.cu gfx942 -O2
#include "plugin/ir/formula.h"
#include "plugin/passes.h"

static bool may_be_merged(Unit *unit, Value instruction) {
  if (!LLVMIsAFPTruncInst(instruction) || element_type(LLVMTypeOf(instruction)) != unit->f16) return false;
  Value source = LLVMGetOperand(instruction, 0);
  return element_type(LLVMTypeOf(source)) == unit->f32 && LLVMIsAInstruction(source) && !LLVMIsALoadInst(source);
}

static Value build_rounding(Unit *unit, Value source) {
  static const char NAME[] = "llvm.fptrunc.round";
  static const char MODE[] = "round.tonearest";
  // On RDNA that conversion fails to compile in registers above v127.
  if (!gpu_is_cdna(unit->gpu)) return LLVMBuildFPTrunc(unit->builder, build_opaque_copy(unit, source), unit->f16, "");
  Type overloads[] = {unit->f16, unit->f32};
  Value function = LLVMGetIntrinsicDeclaration(unit->module, LLVMLookupIntrinsicID(NAME, strlen(NAME)), overloads, 2);
  Value mode = LLVMMetadataAsValue(unit->context, LLVMMDStringInContext2(unit->context, MODE, strlen(MODE)));
  return LLVMBuildCall2(unit->builder, LLVMGlobalGetValueType(function), function, VALUES(source, mode), "");
}

bool separate_half_roundings(Unit *unit, Value narrowing) {
  if (!may_be_merged(unit, narrowing)) return false;
  build_before(unit, narrowing);
  replace_instruction(narrowing, map_lanes(unit, LLVMGetOperand(narrowing, 0), LLVMTypeOf(narrowing), build_rounding));
  return true;
}
