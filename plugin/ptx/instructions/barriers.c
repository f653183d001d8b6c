// bar, barrier and mbarrier (PTX ISA, 9.7.13). AMD has one barrier for a block; the others are in intrinsics/ptx.
#include "plugin/analysis/primitives.h"
#include "plugin/ptx/operation/op.h"

// Returns how many threads gave a true `predicate`. lower_named_barriers.c decides how they wait.
static Value meet(Op *op, Value predicate) {
  Unit *u = op->unit;
  Value zero = const_i32(u, 0), vote = predicate ? extend(u, predicate, 32, false) : zero;
  if (op->b || !LLVMIsNull(op->a))
    return build_call(u, "__crosswarp_named_barrier", u->i32,
                      VALUES(op->a, op->b ? op->b : zero, vote, const_i32(u, !has(op, "arrive"))));
  return predicate ? build_call(u, "__crosswarp_sync_block_count", u->i32, VALUES(vote))
                   : build_call(u, "__crosswarp_sync_block", u->void_type, NO_VALUES);
}

static Value lower_barrier(Op *op) {
  Unit *u = op->unit;
  uint64_t constant;
  if (is_constant(op->a, &constant) && constant >= BARRIER_COUNT) return refuse(op, "barriers are numbered 0 to 15");
  if (op->b && is_constant(op->b, &constant) && (constant % WARP_SIZE || constant > 1024))
    return refuse(op, "the thread count must be a multiple of 32, up to 1024");
  if (has(op, "and")) return build_compare_const(u, LLVMIntEQ, meet(op, bit_not(u, op->c)), 0);
  return has(op, "or") ? build_compare_const(u, LLVMIntNE, meet(op, op->c), 0) : meet(op, op->c);
}

static Value lower_warp_barrier(Op *op) {
  return build_call(op->unit, "__crosswarp_sync_warp", op->unit->void_type, VALUES(op->a));
}

static Value object_of(Op *op) { return cast_pointer(op->unit, op->a, SPACE_SHARED); }

static Value lower_init(Op *op) {
  return build_call(op->unit, "__crosswarp_mbarrier_init", op->unit->void_type, VALUES(object_of(op), op->b));
}

static Value arrive(Op *op, Value count) {
  Unit *u = op->unit;
  return build_call(u, "__crosswarp_mbarrier_arrive", u->i64,
                    VALUES(object_of(op), count, const_i32(u, has(op, "arrive_drop"))));
}

static Value lower_arrive(Op *op) { return arrive(op, op->b ? op->b : const_i32(op->unit, 1)); }

// The copies are complete already. Without .noinc, the instruction expects one more arrival and makes it.
static Value lower_copy_arrive(Op *op) { return arrive(op, const_i32(op->unit, has(op, "noinc"))); }

static Value lower_test(Op *op) {
  Unit *u = op->unit;
  Value parity = has(op, "parity") ? op->b : build_call(u, "__crosswarp_mbarrier_parity", u->i32, VALUES(op->b));
  return build_compare_const(u, LLVMIntNE,
                             build_call(u, "__crosswarp_mbarrier_test", u->i32, VALUES(object_of(op), parity)), 0);
}

static Value lower_pending(Op *op) {
  return build_call(op->unit, "__crosswarp_mbarrier_pending", op->unit->i32, VALUES(op->a));
}

static Value lower_invalidate(Op *op) { return (void)op, NULL; }

#define OBJECT " [shared|shared::cta] b64"
#define ARRIVAL "mbarrier arrive|arrive_drop"
#define ACQUIRING " [acquire|relaxed] [cta]" OBJECT

static const Form FORMS[] = {
    {"bar warp sync", "", "b32", lower_warp_barrier, 0},
    {"bar [cta] sync", "", "u32, optional u32", lower_barrier, 0},
    {"bar [cta] arrive", "", "u32, u32", lower_barrier, 0},
    {"bar [cta] red popc u32", "T", "u32, optional u32, pred", lower_barrier, 0},
    {"bar [cta] red and|or pred", "T", "u32, optional u32, pred", lower_barrier, 0},
    {"barrier [cta] sync [aligned]", "", "u32, optional u32", lower_barrier, 0},
    {"barrier [cta] arrive [aligned]", "", "u32, u32", lower_barrier, 0},
    {"barrier [cta] red popc [aligned] u32", "T", "u32, optional u32, pred", lower_barrier, 0},
    {"barrier [cta] red and|or [aligned] pred", "T", "u32, optional u32, pred", lower_barrier, 0},
    {"mbarrier init" OBJECT, "", "address, u32", lower_init, 0},
    {"mbarrier inval" OBJECT, "", "address", lower_invalidate, 0},
    {ARRIVAL " [release|relaxed] [cta]" OBJECT, "discardable T", "address, optional u32", lower_arrive, 0},
    {ARRIVAL " noComplete [release] [cta]" OBJECT, "discardable T", "address, u32", lower_arrive, 0},
    {"mbarrier test_wait" ACQUIRING, "pred", "address, T", lower_test, 0},
    {"mbarrier test_wait parity" ACQUIRING, "pred", "address, u32", lower_test, 0},
    {"mbarrier try_wait" ACQUIRING, "pred", "address, T, optional u32", lower_test, 0},
    {"mbarrier try_wait parity" ACQUIRING, "pred", "address, u32, optional u32", lower_test, 0},
    {"mbarrier pending_count b64", "u32", "T", lower_pending, 0},
    {"cp async mbarrier arrive [noinc]" OBJECT, "", "address", lower_copy_arrive, 0},
};

const Family PTX_BARRIERS = FAMILY("Barriers", FORMS);
