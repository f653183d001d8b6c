// Gives integer operations that C++ and LLVM leave undefined the results that nvcc's code has for sm_80.
//
// It runs before any optimiser, which would turn them into poison. Where LLVM later learns an operand's range, the
// tests fold away.
#include "plugin/ir/builder.h"
#include "plugin/passes.h"

// PTX manual, shl and shr: the count has 32 bits, and one past the width acts as the width.
static bool clamp_shift(Unit *unit, Value shift) {
  unsigned width = integer_width(shift);
  uint64_t constant;
  if (is_constant(LLVMGetOperand(shift, 1), &constant) && constant < width) return false;
  build_before(unit, shift);
  Value value = LLVMGetOperand(shift, 0), count = build_resize(unit, LLVMGetOperand(shift, 1), unit->i32);
  LLVMOpcode opcode = LLVMGetInstructionOpcode(shift);
  if (opcode == LLVMAShr)
    count = build_intrinsic(unit, "llvm.umin", unit->i32, VALUES(count, const_i32(unit, width - 1)));
  Value shifted = build_binary(unit, opcode, value, build_resize(unit, count, LLVMTypeOf(shift)));
  if (opcode != LLVMAShr)
    shifted = build_select(unit, build_compare_const(unit, LLVMIntULT, count, width), shifted,
                           LLVMConstNull(LLVMTypeOf(shift)));
  replace_instruction(shift, shifted);
  return true;
}

// A quotient or a remainder by zero has all bits set. nvcc divides in 32 bits when a 64-bit dividend fits those.
static bool guard_division(Unit *unit, Value division) {
  Value dividend = LLVMGetOperand(division, 0), divisor = LLVMGetOperand(division, 1);
  if (LLVMIsAConstantInt(divisor) && !LLVMIsNull(divisor)) return false;
  build_before(unit, division);
  Type type = LLVMTypeOf(division);
  Value is_zero = build_compare_const(unit, LLVMIntEQ, divisor, 0), ones = LLVMConstAllOnes(type);
  if (type == unit->i64)
    ones = build_select(unit, build_compare_const(unit, LLVMIntULE, dividend, UINT32_MAX), const_i64(unit, UINT32_MAX),
                        ones);
  divisor = build_select(unit, is_zero, LLVMConstInt(type, 1, false), divisor);
  Value result = build_binary(unit, LLVMGetInstructionOpcode(division), dividend, divisor);
  replace_instruction(division, build_select(unit, is_zero, ones, result));
  return true;
}

// A bool in memory is true if any bit of its byte is set. Clang looks at the lowest alone.
static bool test_whole_byte(Unit *unit, Value truncation) {
  Value byte = LLVMIsALoadInst(LLVMGetOperand(truncation, 0));
  if (!byte || LLVMTypeOf(byte) != unit->i8 || LLVMTypeOf(truncation) != unit->i1) return false;
  LLVMSetMetadata(byte, metadata_kind(unit, "range"), NULL);
  LLVMSetMetadata(byte, metadata_kind(unit, "noundef"), NULL);
  build_before(unit, truncation);
  replace_instruction(truncation, build_compare_const(unit, LLVMIntNE, byte, 0));
  return true;
}

// The shift behind what clamp_shift built, or NULL.
static Value clamped(Value value, LLVMOpcode opcode) {
  if (!LLVMIsASelectInst(value) || !LLVMIsAConstantInt(LLVMGetOperand(value, 2))) return NULL;
  Value test = LLVMIsAICmpInst(LLVMGetOperand(value, 0)), shift = LLVMGetOperand(value, 1);
  uint64_t limit;
  return test && opcode_of(shift) == opcode && LLVMIsNull(LLVMGetOperand(value, 2)) &&
                 LLVMGetICmpPredicate(test) == LLVMIntULT && is_constant(LLVMGetOperand(test, 1), &limit) &&
                 limit == integer_width(value)
             ? shift
             : NULL;
}

static Value without_casts(Value count) {
  while ((LLVMIsAZExtInst(count) || LLVMIsASExtInst(count) || LLVMIsATruncInst(count)) && integer_width(count) >= 32)
    count = LLVMGetOperand(count, 0);
  return count;
}

static bool shifts_by_the_rest(Value shift, Value other) {
  Value count = without_casts(LLVMGetOperand(shift, 1));
  uint64_t width;
  return opcode_of(count) == LLVMSub && is_constant(LLVMGetOperand(count, 0), &width) &&
         width == integer_width(shift) &&
         without_casts(LLVMGetOperand(count, 1)) == without_casts(LLVMGetOperand(other, 1));
}

// nvcc makes `x << n | x >> (32 - n)` a rotation, whose count wraps.
static void find_rotation(Unit *unit, Value sum) {
  for (int side = 0; side < 2 && (opcode_of(sum) == LLVMOr || opcode_of(sum) == LLVMAdd); side++) {
    Value left = clamped(LLVMGetOperand(sum, side), LLVMShl), right = clamped(LLVMGetOperand(sum, !side), LLVMLShr);
    if (!left || !right || LLVMGetOperand(left, 0) != LLVMGetOperand(right, 0)) continue;
    bool leftwards = shifts_by_the_rest(right, left);
    if (!leftwards && !shifts_by_the_rest(left, right)) continue;
    build_before(unit, sum);
    Value value = LLVMGetOperand(left, 0), count = LLVMGetOperand(leftwards ? left : right, 1);
    replace_instruction(sum, build_intrinsic(unit, leftwards ? "llvm.fshl" : "llvm.fshr", LLVMTypeOf(sum),
                                             VALUES(value, value, count)));
    return;
  }
}

bool lower_arithmetic(Unit *unit, Value function) {
  bool changed = false, shifts_left = false, shifts_right = false;
  ValueList instructions = instructions_of(unit, function);
  for (size_t i = 0; i < instructions.count; i++) {
    Value at = instructions.items[i];
    if (!integer_width(at)) continue;
    switch (LLVMGetInstructionOpcode(at)) {
    case LLVMShl: shifts_left |= clamp_shift(unit, at); break;
    case LLVMLShr: shifts_right |= clamp_shift(unit, at); break;
    case LLVMAShr: changed |= clamp_shift(unit, at); break;
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem: changed |= guard_division(unit, at); break;
    case LLVMTrunc: changed |= test_whole_byte(unit, at); break;
    default: break;
    }
  }
  if (shifts_left && shifts_right) {
    // So that both shifts name the same values.
    bool was_untouchable = has_attribute(function, "optnone");
    remove_attribute(function, "optnone");
    llvm_run_passes(unit->host, function, "sroa,early-cse");
    if (was_untouchable) add_attribute(unit, function, "optnone");
    instructions = instructions_of(unit, function);
    for (size_t i = 0; i < instructions.count; i++) find_rotation(unit, instructions.items[i]);
  }
  return changed || shifts_left || shifts_right;
}
