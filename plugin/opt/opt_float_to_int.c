// Makes a saturating conversion to 32 bits one instruction.
//
// v_cvt_i32_f32 and its kin saturate and turn NaN into 0, yet the back end wraps llvm.fptosi.sat in six instructions
// that do the same. A plain cast selects the bare instruction. Out of range it is poison, so its operand is hidden: the
// back end would fold it with the constant or the conversion that made the float.
#include "plugin/ir/builder.h"
#include "plugin/passes.h"

bool opt_float_to_int(Unit *unit, Value call) {
  const bool is_signed = calls_family(call, "llvm.fptosi.sat.i32.");
  if (!is_signed && !calls_family(call, "llvm.fptoui.sat.i32.")) return false;
  Value operand = LLVMGetOperand(call, 0);
  if (LLVMTypeOf(operand) != unit->f32 && LLVMTypeOf(operand) != unit->f64) return false;
  build_before(unit, call);
  Value cast = LLVMBuildCast(unit->builder, is_signed ? LLVMFPToSI : LLVMFPToUI, build_opaque_copy(unit, operand),
                             unit->i32, "");
  replace_instruction(call, LLVMBuildFreeze(unit->builder, cast, ""));
  return true;
}
