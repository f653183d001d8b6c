// Lets the hardware saturate a conversion from a float to an integer.
//
// v_cvt_i32_f32 and its kin saturate and turn NaN into 0, yet the back end wraps llvm.fptosi.sat in six instructions
// that do the same. A plain cast selects the bare instruction. Out of range it is poison, so its operand is hidden: the
// back end would fold it with the constant or the conversion that made the float.
#include "plugin/ir/formula.h"
#include "plugin/passes.h"

static Value build_word(Unit *unit, Value x, bool is_signed) {
  Value cast =
      LLVMBuildCast(unit->builder, is_signed ? LLVMFPToSI : LLVMFPToUI, build_opaque_copy(unit, x), unit->i32, "");
  return LLVMBuildFreeze(unit->builder, cast, "");
}

// The low word is what the high one leaves. Where that has saturated, the rest is out of range on the same side.
static Value build_pair(Unit *unit, Value x, bool is_signed) {
  Value whole = apply(unit, "llvm.trunc", VALUES(LLVMBuildFPExt(unit->builder, x, unit->f64, "")));
  Value scaled = build_binary(unit, LLVMFMul, whole, like_float(whole, 0x1p-32));
  Value high = build_word(unit, is_signed ? apply(unit, "llvm.floor", VALUES(scaled)) : scaled, is_signed);
  Value taken =
      LLVMBuildCast(unit->builder, is_signed ? LLVMSIToFP : LLVMUIToFP, build_opaque_copy(unit, high), unit->f64, "");
  Value low = build_word(unit, apply(unit, "llvm.fma", VALUES(taken, like_float(whole, -0x1p32), whole)), false);
  return reinterpret(unit, join_lanes(unit, VALUES(low, high)), unit->i64);
}

bool opt_float_to_int(Unit *unit, Value call) {
  enum { MOST_LANES = 64 };
  const bool is_signed = calls_family(call, "llvm.fptosi.sat.");
  if (!is_signed && !calls_family(call, "llvm.fptoui.sat.")) return false;
  Value operand = LLVMGetOperand(call, 0), lanes[MOST_LANES];
  Type from = element_type(LLVMTypeOf(operand)), to = element_type(LLVMTypeOf(call));
  const unsigned count = lane_count(LLVMTypeOf(call));
  const bool takes_pair = to == unit->i64 && (from == unit->f64 || gpu_has_fast_doubles(unit->gpu));
  if ((from != unit->f32 && from != unit->f64) || (to != unit->i32 && !takes_pair) || count > MOST_LANES) return false;
  build_before(unit, call);
  for (unsigned i = 0; i < count; i++)
    lanes[i] = (takes_pair ? build_pair : build_word)(unit, lane_of(unit, operand, i), is_signed);
  replace_instruction(call, reinterpret(unit, join_lanes(unit, lanes, count), LLVMTypeOf(call)));
  return true;
}
