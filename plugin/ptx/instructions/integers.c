// Integer arithmetic, with carries (PTX ISA, 9.7.1 and 9.7.2).
#include "plugin/ptx/operation/op.h"

static Value lower_add(Op *op) {
  if (!has(op, "sat")) return build_binary(op->unit, (LLVMOpcode)op->variant, op->a, op->b);
  return apply(op->unit, op->variant == LLVMAdd ? "llvm.sadd.sat" : "llvm.ssub.sat", VALUES(op->a, op->b));
}

// The part of a * b that .lo, .hi or .wide names. `width` is 24 for mul24, and else the type's.
static Value product(Op *op, unsigned width) {
  Unit *u = op->unit;
  bool is_signed = is_signed_type(op->type);
  unsigned bits = op->type->bits, exact = has(op, "lo") ? bits : 2 * bits;
  Value x = extend(u, extend(u, op->a, width, false), exact, is_signed);
  Value whole = mul(u, x, extend(u, extend(u, op->b, width, false), exact, is_signed));
  return has(op, "hi") ? extend(u, shift_right(u, whole, 2 * width - bits, false), bits, false) : whole;
}

static Value lower_mul(Op *op) {
  Value result = product(op, op->variant ? (unsigned)op->variant : op->type->bits);
  if (!op->c) return result;
  return has(op, "sat") ? apply(op->unit, "llvm.sadd.sat", VALUES(result, op->c)) : add(op->unit, result, op->c);
}

static Value lower_sad(Op *op) {
  Unit *u = op->unit;
  Value larger = greatest(u, op->a, op->b, is_signed_type(op->type));
  return add(u, sub(u, larger, least(u, op->a, op->b, is_signed_type(op->type))), op->c);
}

// A zero divisor gives some value in PTX, but undefined behaviour in LLVM; so does the one quotient that overflows.
static Value lower_divide(Op *op) {
  Unit *u = op->unit;
  bool is_remainder = op->variant;
  if (!is_signed_type(op->type))
    return build_binary(u, is_remainder ? LLVMURem : LLVMUDiv, op->a, greatest(u, op->b, like(op->b, 1), false));
  Value is_zero_or_minus_one = build_compare_const(u, LLVMIntULT, add(u, op->b, like(op->b, 1)), 2);
  Value divisor = build_select(u, is_zero_or_minus_one, like(op->b, 1), op->b);
  if (is_remainder) return build_binary(u, LLVMSRem, op->a, divisor);
  Value quotient = build_binary(u, LLVMSDiv, op->a, divisor);
  return build_select(u, is_zero_or_minus_one, LLVMBuildNeg(u->builder, quotient, ""), quotient);
}

static Value lower_abs(Op *op) { return apply(op->unit, "llvm.abs", VALUES(op->a, LLVMConstNull(op->unit->i1))); }
static Value lower_neg(Op *op) { return LLVMBuildNeg(op->unit->builder, op->a, ""); }

static Value lower_min_max(Op *op) {
  Value result = (op->variant ? greatest : least)(op->unit, op->a, op->b, is_signed_type(op->type));
  return has(op, "relu") ? greatest(op->unit, result, like(result, 0), true) : result;
}

static Value lower_dot(Op *op) {
  const char *kind = has(op, "lo") ? "dp2a_lo" : has(op, "hi") ? "dp2a_hi" : "dp4a";
  const char *name =
      arena_format(op->frame->arena, "__crosswarp_%s_%c%c", kind, op->type->name[0], op->match.types[1]->name[0]);
  return build_call(op->unit, name, op->unit->i32, op->sources, 3);
}

enum { SUBTRACTS = 1, TAKES_CARRY = 2, MULTIPLIES = 4 };

static Value carry_variable(Frame *frame) {
  Unit *u = frame->unit;
  if (frame->carry) return frame->carry;
  frame->carry = build_variable(u, frame->function, u->i1);
  build_before(u, LLVMGetNextInstruction(frame->carry));
  LLVMBuildStore(u->builder, LLVMConstNull(u->i1), frame->carry);
  build_before(u, frame->source->before);
  return frame->carry;
}

// NVIDIA's GPUs subtract by adding the complement, so their flag is set when there is no borrow. That shows only when a
// chain mixes additions with subtractions, and there programs depend on it.
static Value lower_carry(Op *op) {
  Unit *u = op->unit;
  const char *step = op->variant & SUBTRACTS ? "llvm.usub.with.overflow" : "llvm.uadd.with.overflow";
  Value flag = carry_variable(op->frame), inverted = LLVMConstInt(u->i1, op->variant & SUBTRACTS, false);
  Value pair = op->variant & MULTIPLIES ? apply(u, step, VALUES(product(op, op->type->bits), op->c))
                                        : apply(u, step, VALUES(op->a, op->b));
  Value result = LLVMBuildExtractValue(u->builder, pair, 0, ""), out = LLVMBuildExtractValue(u->builder, pair, 1, "");
  if (op->variant & TAKES_CARRY) {
    Value in = bit_xor(u, LLVMBuildLoad2(u->builder, u->i1, flag, ""), inverted);
    pair = apply(u, step, VALUES(result, extend(u, in, op->type->bits, false)));
    result = LLVMBuildExtractValue(u->builder, pair, 0, "");
    out = bit_or(u, out, LLVMBuildExtractValue(u->builder, pair, 1, ""));
  }
  if (has(op, "cc")) LLVMBuildStore(u->builder, bit_xor(u, out, inverted), flag);
  return result;
}

#define WORDS "u32|s32|u64|s64"

static const Form FORMS[] = {
    {"add " INTEGERS "|u16x2|s16x2", "T", "T, T", lower_add, LLVMAdd},
    {"add sat s32", "T", "T, T", lower_add, LLVMAdd},
    {"sub " INTEGERS, "T", "T, T", lower_add, LLVMSub},
    {"sub sat s32", "T", "T, T", lower_add, LLVMSub},
    {"mul lo|hi " INTEGERS, "T", "T, T", lower_mul, 0},
    {"mul wide u16|s16|u32|s32", "W", "T, T", lower_mul, 0},
    {"mad lo|hi " INTEGERS, "T", "T, T, T", lower_mul, 0},
    {"mad wide u16|s16|u32|s32", "W", "T, T, W", lower_mul, 0},
    {"mad hi sat s32", "T", "T, T, T", lower_mul, 0},
    {"mul24 lo|hi u32|s32", "T", "T, T", lower_mul, 24},
    {"mad24 lo|hi u32|s32", "T", "T, T, T", lower_mul, 24},
    {"mad24 hi sat s32", "T", "T, T, T", lower_mul, 24},
    {"sad " INTEGERS, "T", "T, T, T", lower_sad, 0},
    {"div " INTEGERS, "T", "T, T", lower_divide, false},
    {"rem " INTEGERS, "T", "T, T", lower_divide, true},
    {"abs " SIGNED, "T", "T", lower_abs, 0},
    {"neg " SIGNED, "T", "T", lower_neg, 0},
    {"min " INTEGERS "|u16x2|s16x2", "T", "T, T", lower_min_max, false},
    {"min relu s32|s16x2", "T", "T, T", lower_min_max, false},
    {"max " INTEGERS "|u16x2|s16x2", "T", "T, T", lower_min_max, true},
    {"max relu s32|s16x2", "T", "T, T", lower_min_max, true},
    {"dp4a u32|s32 u32|s32", "u32", "T, U, u32", lower_dot, 0},
    {"dp2a lo|hi u32|s32 u32|s32", "u32", "T, U, u32", lower_dot, 0},
    {"add cc " WORDS, "T", "T, T", lower_carry, 0},
    {"addc [cc] " WORDS, "T", "T, T", lower_carry, TAKES_CARRY},
    {"sub cc " WORDS, "T", "T, T", lower_carry, SUBTRACTS},
    {"subc [cc] " WORDS, "T", "T, T", lower_carry, SUBTRACTS | TAKES_CARRY},
    {"mad lo|hi cc " WORDS, "T", "T, T, T", lower_carry, MULTIPLIES},
    {"madc lo|hi [cc] " WORDS, "T", "T, T, T", lower_carry, MULTIPLIES | TAKES_CARRY},
};

const Family PTX_INTEGERS = FAMILY("Integer arithmetic", FORMS);
