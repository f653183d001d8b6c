// One v_fma_mix widens a half, adds a float and rounds the sum into its place, where conversions take three or four
// instructions. LLVM makes none of a plain addition, nor of what its vectoriser has paired. So an asm statement stands
// for the sum until the optimiser is done. It can't stay, since LLVM would give it no waits after an MFMA.
#include "plugin/matrix/half_sums.h"
#include "plugin/ir/formula.h"
#include "plugin/passes.h"

static const char PLACEHOLDER[] = "crosswarp_add_to_halves";

Value add_to_halves(Unit *unit, Value pair, Value low, Value high) {
  return build_pure_asm(unit, PLACEHOLDER, unit->i32, "=v,v,v,v", VALUES(pair, low, high));
}

static bool is_placeholder(Value call) {
  size_t length;
  return LLVMIsACallInst(call) && LLVMIsAInlineAsm(LLVMGetCalledValue(call)) &&
         !strcmp(LLVMGetInlineAsmAsmString(LLVMGetCalledValue(call), &length), PLACEHOLDER);
}

bool lower_half_sums(Unit *unit, Value call) {
  if (!is_placeholder(call)) return false;
  build_before(unit, call);
  Value one = build_opaque_copy(unit, LLVMConstReal(unit->f32, 1));
  Value pair = reinterpret(unit, LLVMGetOperand(call, 0), LLVMVectorType(unit->f16, 2)), sums[2];
  for (unsigned i = 0; i < 2; i++) {
    Value old = LLVMBuildFPExt(unit->builder, lane_of(unit, pair, i), unit->f32, "");
    Value sum = apply(unit, "llvm.fma", VALUES(old, one, LLVMGetOperand(call, 1 + i)));
    sums[i] = LLVMBuildFPTrunc(unit->builder, sum, unit->f16, "");
  }
  replace_instruction(call, reinterpret(unit, join_lanes(unit, sums, 2), unit->i32));
  return true;
}
