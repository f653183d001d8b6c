// Divides in doubles on the GPUs where those cost what floats do. The results are exact, so they do not change.
//
// A quotient of 32-bit integers takes three instructions for LLVM's thirteen, or twenty with signs, once the reciprocal
// is known. That of two floats takes three or six for ten, which pays if the divisor is used again.
#include "plugin/ir/formula.h"
#include "plugin/ir/map.h"
#include "plugin/ir/shortcut.h"
#include "plugin/ir/wave.h"
#include "plugin/llvm/analyses.h"
#include "plugin/llvm/versions.h"
#include "plugin/passes.h"
#include <math.h>

static Value build_fma(Unit *unit, Value a, Value b, Value c) { return apply(unit, "llvm.fma", VALUES(a, b, c)); }

// One step of Newton's towards numerator / divisor, for a numerator close to 1.
static Value refine(Unit *unit, Value estimate, Value divisor, double numerator) {
  Value error = build_fma(unit, LLVMBuildFNeg(unit->builder, divisor, ""), estimate, like_float(divisor, numerator));
  return build_fma(unit, error, estimate, estimate);
}

// The ISA manuals promise 23 bits.
static Value build_estimate(Unit *unit, Value divisor) { return apply(unit, "llvm.amdgcn.rcp", VALUES(divisor)); }

// The reciprocal is too large by about 2^-36 of itself. That lifts a whole quotient clear of the rounding errors, and
// can't carry any other, which is at least 1 / divisor short, up to the next integer.
static Value build_quotient(Unit *unit, Value dividend, Value divisor, bool is_signed) {
  const LLVMOpcode widen = is_signed ? LLVMSIToFP : LLVMUIToFP;
  Value wide = LLVMBuildCast(unit->builder, widen, divisor, unit->f64, "");
  Value reciprocal = refine(unit, build_estimate(unit, wide), wide, 1 + 0x1p-36);
  Value quotient =
      build_binary(unit, LLVMFMul, LLVMBuildCast(unit->builder, widen, dividend, unit->f64, ""), reciprocal);
  if (!is_signed || llvm_unsigned_bits(unit->host, dividend) < 32 || llvm_unsigned_bits(unit->host, divisor) < 32)
    return LLVMBuildCast(unit->builder, is_signed ? LLVMFPToSI : LLVMFPToUI, quotient, unit->i32, "");
  // The lowest integer over -1 must wrap, where a conversion would saturate. This sum leaves it in the low word.
  Value sum = build_binary(unit, LLVMFAdd, apply(unit, "llvm.trunc", VALUES(quotient)), like_float(wide, 0x1.8p52));
  return build_resize(unit, as_integer(unit, sum), unit->i32);
}

static Value build_in_32_bits(Unit *unit, Value division, bool is_signed, bool is_uniform) {
  Value dividend = extend(unit, LLVMGetOperand(division, 0), 32, is_signed);
  Value divisor = extend(unit, LLVMGetOperand(division, 1), 32, is_signed);
  Value result = build_quotient(unit, dividend, divisor, is_signed);
  if (is_uniform) result = build_intrinsic(unit, "llvm.amdgcn.readfirstlane", unit->i32, VALUES(result));
  if (opcode_of(division) == LLVMURem || opcode_of(division) == LLVMSRem)
    result = sub(unit, dividend, mul(unit, result, divisor));
  return extend(unit, result, integer_width(division), is_signed);
}

static void divide_integers(Unit *unit, Value division, bool is_uniform) {
  build_before(unit, division);
  if (integer_width(division) <= 32) {
    const bool is_signed = opcode_of(division) == LLVMSDiv || opcode_of(division) == LLVMSRem;
    replace_instruction(division, build_in_32_bits(unit, division, is_signed, is_uniform));
    return;
  }
  Value both = bit_or(unit, LLVMGetOperand(division, 0), LLVMGetOperand(division, 1));
  Value high = LLVMBuildExtractElement(unit->builder, reinterpret(unit, both, LLVMVectorType(unit->i32, 2)),
                                       const_i32(unit, 1), "");
  Value is_wide = build_compare_const(unit, LLVMIntNE, high, 0);
  Block usual = begin_shortcut(unit, division, is_uniform ? is_wide : build_any_lane(unit, is_wide));
  end_shortcut(unit, division, usual, build_in_32_bits(unit, division, false, is_uniform));
}

// A quotient lies halfway between two floats only if it is subnormal, and then the divisor is an even integer.
static bool has_no_ties(double divisor) { return isfinite(divisor) && divisor != 0 && fmod(divisor, 2) != 0; }

// Any other quotient is at least 2^-49 of itself from such a point, which is more than the product's error.
static void divide_floats(Unit *unit, Value division) {
  Value dividend = LLVMGetOperand(division, 0), divisor = LLVMGetOperand(division, 1), reciprocal;
  build_before(unit, division);
  Value x = LLVMBuildFPExt(unit->builder, dividend, unit->f64, ""),
        y = LLVMBuildFPExt(unit->builder, divisor, unit->f64, "");
  LLVMBool is_rounded;
  const double known = LLVMIsAConstantFP(y) ? LLVMConstRealGetDouble(y, &is_rounded) : NAN;
  if (LLVMIsAConstantFP(y))
    reciprocal = like_float(y, 1 / known);
  else
    reciprocal = refine(unit, refine(unit, build_estimate(unit, y), y, 1), y, 1);
  Value quotient = build_binary(unit, LLVMFMul, x, reciprocal);
  if (!has_no_ties(known))
    quotient = build_fma(unit, build_fma(unit, LLVMBuildFNeg(unit->builder, y, ""), quotient, x), reciprocal, quotient);
  quotient = LLVMBuildFPTrunc(unit->builder, quotient, unit->f32, "");
  // This gives zeros, infinities and NaNs their results.
  if (!has_no_ties(known)) quotient = apply(unit, "llvm.amdgcn.div.fixup", VALUES(quotient, divisor, dividend));
  replace_instruction(division, quotient);
}

static bool is_exact_float_division(Unit *unit, Value value) {
  return opcode_of(value) == LLVMFDiv && LLVMTypeOf(value) == unit->f32 &&
         !(LLVMGetFastMathFlags(value) & (LLVMFastMathApproxFunc | LLVMFastMathAllowReciprocal)) &&
         !LLVMGetMetadata(value, metadata_kind(unit, "fpmath")) && !llvm_flushes_denormals(function_of(value));
}

// The back end's own passes then share the reciprocal, and take it out of the loop.
static bool repeats_divisor(Unit *unit, Value division, const Map *uses_in_block) {
  enum { FEWEST_USES = 3 };
  Value divisor = LLVMGetOperand(division, 1);
  return LLVMIsAConstantFP(divisor) || map_get(uses_in_block, divisor) >= FEWEST_USES ||
         llvm_is_made_outside_loop(unit->host, divisor, division);
}

static void list_float_divisions(Unit *unit, Block block, ValueList *divisions) {
  Map uses = {0};
  for (Value at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
    if (!is_exact_float_division(unit, at)) continue;
    const int before = map_get(&uses, LLVMGetOperand(at, 1));
    map_put(unit, &uses, LLVMGetOperand(at, 1), before == NOT_FOUND ? 1 : before + 1);
  }
  for (Value at = LLVMGetFirstInstruction(block); at && uses.count; at = LLVMGetNextInstruction(at))
    if (is_exact_float_division(unit, at) && repeats_divisor(unit, at, &uses)) list_add(unit, divisions, at);
}

static bool is_integer_division(Value value) {
  const LLVMOpcode opcode = opcode_of(value);
  return (opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem) &&
         integer_width(value) && (integer_width(value) <= 32 || integer_width(value) == 64) &&
         !LLVMIsAConstant(LLVMGetOperand(value, 1));
}

bool opt_divisions(Unit *unit, Value function) {
  if (!gpu_has_fast_doubles(unit->gpu)) return false;
  ValueList integers = {0}, floats = {0};
  Map uniform = {0};
  for (Block block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block)) {
    list_float_divisions(unit, block, &floats);
    for (Value at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
      if (!is_integer_division(at) || llvm_is_power_of_two(unit->host, LLVMGetOperand(at, 1))) continue;
      list_add(unit, &integers, at);
      if (!llvm_is_divergent(unit->host, at)) map_put(unit, &uniform, at, true);
    }
  }
  for (size_t i = 0; i < floats.count; i++) divide_floats(unit, floats.items[i]);
  for (size_t i = integers.count; i-- > 0;)
    divide_integers(unit, integers.items[i], map_has(&uniform, integers.items[i]));
  return integers.count + floats.count > 0;
}
