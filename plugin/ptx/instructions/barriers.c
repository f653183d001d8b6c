// bar, barrier and mbarrier (PTX ISA, 9.7.13). AMD has one barrier for a block; the others are in intrinsics/ptx.
#include "plugin/options.h"
#include "plugin/ptx/op.h"
#include <string.h>

uint32_t counted_barriers_of(const Instruction *instruction) {
  static const char OPCODES[] = "bar|barrier";
  if (!instruction->opcode || find_word(OPCODES, strlen(OPCODES), instruction->opcode) < 0) return 0;
  bool reduces = has_modifier(instruction, "red");
  if (instruction->operand_count != (reduces ? 4 : 2)) return 0;
  const Operand *name = &instruction->operands[reduces];
  uint32_t named = name->kind == OPERAND_NUMBER ? 1U << name->number.bits % BARRIER_COUNT : (1U << BARRIER_COUNT) - 1;
  return has_modifier(instruction, "arrive") ? named : named | named << BARRIER_COUNT;
}

// When all threads take part, a barrier's name does not matter, unless others arrive at it with a count.
// Barrier 0 is __syncthreads, which C code may be using.
static bool hardware_serves(const Op *op) {
  uint64_t name;
  if (op->b) return false;
  return is_constant(op->a, &name) ? !name || !(op->frame->counted_barriers >> name & 1) : !op->frame->counted_barriers;
}

// Returns how many threads gave a true `predicate`.
static Value meet(Op *op, Value predicate) {
  Unit *u = op->unit;
  Value vote = predicate ? extend(u, predicate, 32, false) : const_i32(u, 0);
  if (hardware_serves(op))
    return predicate ? build_call(u, "__crosswarp_sync_block_count", u->i32, VALUES(vote))
                     : build_call(u, "__crosswarp_sync_block", u->void_type, NO_VALUES);
  Value place = build_binary_const(u, LLVMURem, op->a, BARRIER_COUNT);
  Value barrier = LLVMBuildInBoundsGEP2(u->builder, u->i64, named_barriers(u), VALUES(place), "");
  Value round =
      build_call(u, "__crosswarp_barrier_arrive", u->i32, VALUES(barrier, op->b ? op->b : const_i32(u, 0), vote));
  return has(op, "arrive") ? NULL : build_call(u, "__crosswarp_barrier_wait", u->i32, VALUES(barrier, round));
}

static Value lower_barrier(Op *op) {
  Unit *u = op->unit;
  uint64_t constant;
  if (is_constant(op->a, &constant) && constant >= BARRIER_COUNT) return refuse(op, "barriers are numbered 0 to 15");
  if (op->b && is_constant(op->b, &constant) && (constant % WARP_SIZE || constant > 1024))
    return refuse(op, "the thread count must be a multiple of 32, up to 1024");
  bool zero_is_awaited = op->frame->counted_barriers >> BARRIER_COUNT & 1 || is_relocatable(u);
  if (has(op, "arrive") && is_constant(op->a, &constant) && !constant && !zero_is_awaited)
    return refuse(
        op, "__syncthreads and a bar.sync 0 without a count do not see this arrival; wait with bar.sync 0, COUNT");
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
