// Gives casts from float to integer the results that they have on NVIDIA, where C++ and LLVM leave them undefined.
#include "plugin/ir/builder.h"
#include "plugin/passes.h"

// nvcc saturates to 32 or 64 bits. It then truncates for a narrower type. The front end is told to write casts as
// intrinsics, so that it does not fold those of constants to poison.
bool lower_float_to_int(Unit *unit, Value cast) {
  const bool is_unsigned = LLVMIsAFPToUIInst(cast) || calls_family(cast, "llvm.fptoui.sat.");
  if (!is_unsigned && !LLVMIsAFPToSIInst(cast) && !calls_family(cast, "llvm.fptosi.sat.")) return false;
  Type type = LLVMTypeOf(cast);
  if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind || LLVMGetIntTypeWidth(type) > 64) return false;
  const bool wide = LLVMGetIntTypeWidth(type) > 32;
  Value operand = LLVMGetOperand(cast, 0);
  const LLVMTypeKind source = LLVMGetTypeKind(LLVMTypeOf(operand));
  build_before(unit, cast);
  if (source == LLVMHalfTypeKind || source == LLVMBFloatTypeKind)
    operand = LLVMBuildFPExt(unit->builder, operand, unit->f32, "");
  else if (source != LLVMFloatTypeKind && source != LLVMDoubleTypeKind)
    return false;
  const char *name = unit_format(unit, "__nv_%s2%s%s_rz", source == LLVMDoubleTypeKind ? "double" : "float",
                                 is_unsigned ? "u" : "", wide ? "ll" : "int");
  Value saturated = build_call(unit, name, wide ? unit->i64 : unit->i32, VALUES(operand));
  replace_instruction(cast, build_resize(unit, saturated, type));
  return true;
}
