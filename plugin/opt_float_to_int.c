// Makes a saturating conversion to 32 bits one instruction.
//
// v_cvt_i32_f32 and its kin saturate and turn NaN into 0, yet the back end wraps llvm.fptosi.sat in six instructions
// that do the same. A plain cast selects the bare instruction, and is safe once no optimiser will see it again.
#include "plugin/builder.h"
#include "plugin/passes.h"

static bool use_plain_casts(Unit *unit, const char *intrinsic, LLVMOpcode opcode) {
  ValueList calls = calls_to(unit, intrinsic);
  for (size_t i = 0; i < calls.count; i++) {
    build_before(unit, calls.items[i]);
    Value cast = LLVMBuildCast(unit->builder, opcode, LLVMGetOperand(calls.items[i], 0), unit->i32, "");
    replace_instruction(calls.items[i], LLVMBuildFreeze(unit->builder, cast, ""));
  }
  return calls.count > 0;
}

bool opt_float_to_int(Unit *unit) {
  // At -O0 nothing has folded the conversions of constants yet.
  if (!unit->optimising) return false;
  bool changed = use_plain_casts(unit, "llvm.fptosi.sat.i32.f32", LLVMFPToSI);
  changed |= use_plain_casts(unit, "llvm.fptosi.sat.i32.f64", LLVMFPToSI);
  changed |= use_plain_casts(unit, "llvm.fptoui.sat.i32.f32", LLVMFPToUI);
  changed |= use_plain_casts(unit, "llvm.fptoui.sat.i32.f64", LLVMFPToUI);
  return changed;
}
