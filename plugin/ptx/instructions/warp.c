// What the threads of a warp do together (PTX ISA, shfl and 9.7.13). All are calls to the primitives that C uses.
#include "plugin/ptx/operation/op.h"

#define SHUFFLES "idx|up|down|bfly"

static Value call(Op *op, const char *primitive, Value *arguments, size_t count) {
  return build_call(op->unit, arena_format(op->frame->arena, "__crosswarp_%s", primitive), op->unit->i32, arguments,
                    count);
}

// The forms from before sm_70 have no mask, and take the threads that run together.
static Value members(Op *op, Value mask) { return mask ? mask : call(op, "active_mask", NO_VALUES); }

static Value source_is_in_range(Op *op) {
  Unit *u = op->unit;
  Value lane = call(op, "lane", NO_VALUES), five_bits = const_i32(u, 31), b = bit_and(u, op->b, five_bits);
  Value segment = bit_and(u, shift_right(u, op->c, 8, false), five_bits);
  Value bound = blend(u, segment, lane, bit_and(u, op->c, five_bits));
  if (has(op, "up")) return build_compare(u, LLVMIntSGE, sub(u, lane, b), bound);
  Value source = has(op, "down") ? add(u, lane, b) : has(op, "bfly") ? bit_xor(u, lane, b) : blend(u, segment, lane, b);
  return build_compare(u, LLVMIntULE, source, bound);
}

static Value lower_shuffle(Op *op) {
  static const char *const PRIMITIVES[] = {"shuffle_index", "shuffle_up", "shuffle_down", "shuffle_xor"};
  if (op->match.result.operand->kind == OPERAND_PAIR) op->predicate = source_is_in_range(op);
  return call(op, PRIMITIVES[which(op, SHUFFLES)], VALUES(members(op, op->d), op->a, op->b, op->c));
}

static Value ballot(Op *op, Value mask, Value truth) {
  return call(op, "ballot", VALUES(mask, extend(op->unit, truth, 32, false)));
}

static Value lower_vote(Op *op) {
  Unit *u = op->unit;
  Value mask = members(op, op->b);
  if (has(op, "ballot")) return ballot(op, mask, op->a);
  if (has(op, "any")) return build_compare_const(u, LLVMIntNE, ballot(op, mask, op->a), 0);
  Value all = build_compare_const(u, LLVMIntEQ, ballot(op, mask, bit_not(u, op->a)), 0);
  return has(op, "all") ? all : bit_or(u, all, build_compare_const(u, LLVMIntEQ, ballot(op, mask, op->a), 0));
}

static Value living(Op *op, Value mask) { return ballot(op, mask, LLVMConstAllOnes(op->unit->i1)); }

static Value lower_match(Op *op) {
  Unit *u = op->unit;
  Value low = extend(u, op->a, 32, false);
  Value peers = op->type->bits == 32
                    ? call(op, "match32", VALUES(op->b, low))
                    : call(op, "match64", VALUES(op->b, low, extend(u, shift_right(u, op->a, 32, false), 32, false)));
  if (has(op, "any")) return peers;
  op->predicate = build_compare(u, LLVMIntEQ, peers, living(op, op->b));
  return build_select(u, op->predicate, peers, like(peers, 0));
}

static Value lower_redux(Op *op) {
  static const char *const PRIMITIVES[] = {"reduce_add",  "reduce_and",  "reduce_or",   "reduce_xor",
                                           "reduce_umin", "reduce_umax", "reduce_smin", "reduce_smax"};
  int place = which(op, "add|and|or|xor|min|max");
  return call(op, PRIMITIVES[place + (place >= 4 && is_signed_type(op->type) ? 2 : 0)], VALUES(op->b, op->a));
}

static Value lower_activemask(Op *op) { return members(op, NULL); }

static Value lower_elect(Op *op) {
  Value leader = apply(op->unit, "llvm.cttz", VALUES(living(op, op->a), LLVMConstNull(op->unit->i1)));
  op->predicate = build_compare(op->unit, LLVMIntEQ, leader, call(op, "lane", NO_VALUES));
  return leader;
}

static const Form FORMS[] = {
    {"shfl sync " SHUFFLES " b32", "T +pred", "T, T, T, T", lower_shuffle, 0},
    {"shfl " SHUFFLES " b32", "T +pred", "T, T, T", lower_shuffle, 0},
    {"vote sync all|any|uni pred", "T", "pred, b32", lower_vote, 0},
    {"vote sync ballot b32", "T", "pred, b32", lower_vote, 0},
    {"vote all|any|uni pred", "T", "pred", lower_vote, 0},
    {"vote ballot b32", "T", "pred", lower_vote, 0},
    {"match any sync b32|b64", "b32", "T, b32", lower_match, 0},
    {"match all sync b32|b64", "b32 +pred", "T, b32", lower_match, 0},
    {"redux sync add|min|max u32|s32", "T", "T, b32", lower_redux, 0},
    {"redux sync and|or|xor b32", "T", "T, b32", lower_redux, 0},
    {"activemask b32", "T", "", lower_activemask, 0},
    {"elect sync", "b32 +pred", "b32", lower_elect, 0},
};

const Family PTX_WARP = FAMILY("Warps", FORMS);
