// Comparison and selection (PTX ISA, 9.7.6 and 9.7.7).
#include "plugin/ptx/instructions/floats.h"
#include "plugin/ptx/operation/operands.h"

#define EQUALITY "eq|ne"
#define ORDERS EQUALITY "|lt|le|gt|ge"
#define UNSIGNED_ORDERS ORDERS "|lo|ls|hi|hs"
#define FLOAT_ORDERS ORDERS "|equ|neu|ltu|leu|gtu|geu|num|nan"
#define LOGIC "and|or|xor"

static Value flushed(Op *op, Value x) {
  return has(op, "ftz") && LLVMGetTypeKind(LLVMTypeOf(x)) != LLVMIntegerTypeKind ? flush_subnormal(op->unit, x) : x;
}

static Value compare(Op *op, const PtxType *type) {
  static const LLVMIntPredicate SIGNED_PREDICATES[] = {LLVMIntEQ,  LLVMIntNE,  LLVMIntSLT,
                                                       LLVMIntSLE, LLVMIntSGT, LLVMIntSGE};
  static const LLVMIntPredicate UNSIGNED_PREDICATES[] = {LLVMIntEQ,  LLVMIntNE,  LLVMIntULT, LLVMIntULE, LLVMIntUGT,
                                                         LLVMIntUGE, LLVMIntULT, LLVMIntULE, LLVMIntUGT, LLVMIntUGE};
  static const LLVMRealPredicate FLOAT_PREDICATES[] = {LLVMRealOEQ, LLVMRealONE, LLVMRealOLT, LLVMRealOLE, LLVMRealOGT,
                                                       LLVMRealOGE, LLVMRealUEQ, LLVMRealUNE, LLVMRealULT, LLVMRealULE,
                                                       LLVMRealUGT, LLVMRealUGE, LLVMRealORD, LLVMRealUNO};
  if (is_signed_type(type)) return build_compare(op->unit, SIGNED_PREDICATES[which(op, ORDERS)], op->a, op->b);
  if (!is_float_type(type))
    return build_compare(op->unit, UNSIGNED_PREDICATES[which(op, UNSIGNED_ORDERS)], op->a, op->b);
  Value a = flushed(op, op->a);
  return LLVMBuildFCmp(op->unit->builder, FLOAT_PREDICATES[which(op, FLOAT_ORDERS)], a, flushed(op, op->b), "");
}

static Value combine(Op *op, Value truth) {
  static const LLVMOpcode OPCODES[] = {LLVMAnd, LLVMOr, LLVMXor};
  if (!op->c) return truth;
  return build_binary(op->unit, OPCODES[which(op, LOGIC)], truth,
                      join_lanes(op->unit, (Value[]){op->c, op->c}, lane_count(LLVMTypeOf(truth))));
}

static Value lower_setp(Op *op) {
  Unit *u = op->unit;
  Value truth = compare(op, op->type);
  op->predicate = combine(op, op->type->lanes == 2 ? lane_of(u, truth, 1) : bit_not(u, truth));
  return combine(op, lane_of(u, truth, 0));
}

static Value lower_set(Op *op) {
  Unit *u = op->unit;
  Value truth = combine(op, compare(op, op->match.types[1]));
  if (is_float_type(op->type)) return LLVMBuildUIToFP(u->builder, truth, llvm_type(u, op->type), "");
  return extend(u, truth, op->type->bits / op->match.types[1]->lanes, true);
}

static Value lower_selp(Op *op) { return build_select(op->unit, op->c, op->a, op->b); }

static Value lower_slct(Op *op) {
  Unit *u = op->unit;
  Value c = flushed(op, op->c);
  Value first = !is_float_type(op->match.types[1]) ? build_compare_const(u, LLVMIntSGE, c, 0)
                                                   : LLVMBuildFCmp(u->builder, LLVMRealOGE, c, like_float(c, 0), "");
  return build_select(u, first, op->a, op->b);
}

// clang-format off
#define SETP(orders, rest)                                                                                             \
  {"setp " orders " " rest, "pred +pred", "T, T", lower_setp, 0},                                                      \
  {"setp " orders " " LOGIC " " rest, "pred +pred", "T, T, pred", lower_setp, 0}
#define SET(orders, rest)                                                                                              \
  {"set " orders " " rest, "T", "U, U", lower_set, 0},                                                                 \
  {"set " orders " " LOGIC " " rest, "T", "U, U, pred", lower_set, 0}
// clang-format on
#define RESULTS "u32|s32|f32|f16|bf16"
#define SELECTABLE BITS "|" INTEGERS "|f32|f64"

static const Form FORMS[] = {
    SETP(EQUALITY, BITS),
    SETP(ORDERS, SIGNED),
    SETP(UNSIGNED_ORDERS, UNSIGNED),
    SETP(FLOAT_ORDERS, "[ftz] f32|f16|f16x2"),
    SETP(FLOAT_ORDERS, "f64|bf16|bf16x2"),
    SET(EQUALITY, RESULTS " " BITS),
    SET(ORDERS, RESULTS " " SIGNED),
    SET(UNSIGNED_ORDERS, RESULTS " " UNSIGNED),
    SET(FLOAT_ORDERS, "[ftz] " RESULTS " f32"),
    SET(FLOAT_ORDERS, RESULTS " f64"),
    SET(FLOAT_ORDERS, "[ftz] u16|s16|u32|s32|f16|bf16 f16"),
    SET(FLOAT_ORDERS, "u16|s16|u32|s32|bf16 bf16"),
    SET(FLOAT_ORDERS, "[ftz] u32|s32|f16x2 f16x2"),
    SET(FLOAT_ORDERS, "u32|s32|bf16x2 bf16x2"),
    {"selp " SELECTABLE, "T", "T, T, pred", lower_selp, 0},
    {"slct " SELECTABLE " s32", "T", "T, T, U", lower_slct, 0},
    {"slct [ftz] " SELECTABLE " f32", "T", "T, T, U", lower_slct, 0},
};

const Family PTX_COMPARISONS = FAMILY("Comparison and selection", FORMS);
