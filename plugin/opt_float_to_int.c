// Makes a saturating conversion to 32 bits one instruction.
//
// v_cvt_i32_f32 and its kin saturate and turn NaN into 0, yet the back end wraps llvm.fptosi.sat in six instructions
// that do the same. A plain cast selects the bare instruction. The fence hides its operand from any optimiser that is
// still to come, at link time for one, and that would otherwise exploit a value out of range.
#include "plugin/builder.h"
#include "plugin/passes.h"

static bool use_plain_casts(Unit *unit, const char *intrinsic, LLVMOpcode opcode) {
  ValueList calls = calls_to(unit, intrinsic);
  for (size_t i = 0; i < calls.count; i++) {
    Value operand = LLVMGetOperand(calls.items[i], 0);
    build_before(unit, calls.items[i]);
    Value hidden = build_intrinsic(unit, "llvm.arithmetic.fence", LLVMTypeOf(operand), VALUES(operand));
    Value cast = LLVMBuildCast(unit->builder, opcode, hidden, unit->i32, "");
    replace_instruction(calls.items[i], LLVMBuildFreeze(unit->builder, cast, ""));
  }
  return calls.count > 0;
}

bool opt_float_to_int(Unit *unit) {
  bool changed = use_plain_casts(unit, "llvm.fptosi.sat.i32.f32", LLVMFPToSI);
  changed |= use_plain_casts(unit, "llvm.fptosi.sat.i32.f64", LLVMFPToSI);
  changed |= use_plain_casts(unit, "llvm.fptoui.sat.i32.f32", LLVMFPToUI);
  changed |= use_plain_casts(unit, "llvm.fptoui.sat.i32.f64", LLVMFPToUI);
  return changed;
}
