// Finds where threads wait. A loop waits if how long it runs depends on what it polls.
#include "plugin/analysis/waits.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/instructions.h"

// The lanes that __activemask has just named are here already.
static bool names_present_lanes(Value call) {
  Value mask = LLVMGetOperand(call, 0);
  if (primitive_of(mask) != PRIMITIVE_ACTIVE_MASK) return false;
  for (Value at = LLVMGetPreviousInstruction(call); at; at = LLVMGetPreviousInstruction(at)) {
    if (at == mask) return true;
    Waits waits = PRIMITIVES[primitive_of(at)].waits;
    if (waits == WAITS_FOR_BLOCK || (waits == WAITS_FOR_WARP && LLVMGetOperand(at, 0) != mask)) return false;
  }
  return false;
}

// The whole warp has just met at another.
static bool follows_aligned_call(Value call) {
  Value at = LLVMGetPreviousInstruction(call);
  while (at && PRIMITIVES[primitive_of(at)].waits == WAITS_FOR_NO_ONE) at = LLVMGetPreviousInstruction(at);
  return at && is_aligned(primitive_of(at));
}

Primitive wait_at(Value instruction) {
  Primitive primitive = primitive_of(instruction);
  if (is_aligned(primitive) && follows_aligned_call(instruction)) return NOT_PRIMITIVE;
  Waits waits = PRIMITIVES[primitive].waits;
  return waits == WAITS_FOR_BLOCK || (waits == WAITS_FOR_WARP && !names_present_lanes(instruction)) ? primitive
                                                                                                    : NOT_PRIMITIVE;
}

bool has_full_mask(Value call) {
  uint64_t mask;
  return PRIMITIVES[primitive_of(call)].waits == WAITS_FOR_WARP && is_constant(LLVMGetOperand(call, 0), &mask) &&
         mask == UINT32_MAX;
}

bool polls_memory(Value instruction) {
  if (call_has_mark(instruction, POLLS)) return true;
  if (LLVMIsAMemCpyInst(instruction)) return !LLVMIsNull(LLVMGetOperand(instruction, 3)); // Whether it is volatile.
  bool is_fresh_read = is_atomic_update(instruction) ||
                       (LLVMIsALoadInst(instruction) &&
                        (LLVMGetVolatile(instruction) || LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic));
  return is_fresh_read && LLVMGetFirstUse(instruction) && space_touched(instruction) != SPACE_PRIVATE;
}

bool writes_for_others(Value instruction) {
  return llvm_may_write_memory(instruction) && !LLVMIsAFenceInst(instruction) && !primitive_of(instruction) &&
         !LLVMIsALoadInst(instruction) && space_touched(instruction) != SPACE_PRIVATE && !llvm_is_marker(instruction);
}

bool clobbers_memory(Value instruction) {
  bool is_asm = LLVMIsACallInst(instruction) && LLVMIsAInlineAsm(LLVMGetCalledValue(instruction));
  return primitive_of(instruction) == PRIMITIVE_SYNC_WARP || calls_family(instruction, "llvm.amdgcn.s.sleep") ||
         (is_asm && llvm_may_write_memory(instruction));
}

void put_in_registers(Unit *unit, Value function) {
  if (unit->optimising && !has_attribute(function, "optnone")) return;
  remove_attribute(function, "optnone");
  llvm_run_passes(unit->host, function, "sroa,early-cse,simplifycfg");
}

void keep_in_lockstep(Unit *unit, Value function) {
  if (!starts_with(name_of(function), "__ockl_")) return;
  ValueList instructions = instructions_of(unit, function);
  bool polls = false;
  for (size_t i = 0; i < instructions.count; i++) polls |= polls_memory(instructions.items[i]);
  if (!polls) return;
  add_mark(unit, function, RUNS_IN_LOCKSTEP);
  remove_attribute(function, "alwaysinline");
  add_attribute(unit, function, "noinline");
}

typedef struct {
  Unit *unit;
  const Cfg *cfg;
  int header;
  ValueList instructions;
} Loop;

static bool is_inside(const Loop *loop, Value value) {
  return LLVMIsAInstruction(value) && loop_contains(loop->cfg, loop->header, node_of(loop->cfg, value));
}

static bool leaves(const Loop *loop, int node) {
  for (int i = 0; i < loop->cfg->nodes[node].successor_count; i++)
    if (!loop_contains(loop->cfg, loop->header, loop->cfg->nodes[node].successors[i])) return true;
  return false;
}

// Whether `value` is, unchanged, what the loop last read at `address`.
static bool is_last_read(const Loop *loop, Value value, Value address, int depth) {
  if (!is_inside(loop, value) || depth == 0) return false;
  if (LLVMIsALoadInst(value) || LLVMIsAAtomicCmpXchgInst(value)) return LLVMGetOperand(value, 0) == address;
  if (LLVMIsABitCastInst(value) || LLVMIsAExtractValueInst(value) || LLVMIsAFreezeInst(value))
    return is_last_read(loop, LLVMGetOperand(value, 0), address, depth - 1);
  if (!LLVMIsAPHINode(value)) return false;
  for (unsigned i = 0; i < LLVMCountIncoming(value); i++) {
    int from = map_get(&loop->cfg->index, LLVMGetIncomingBlock(value, i));
    if (loop_contains(loop->cfg, loop->header, from) &&
        !is_last_read(loop, LLVMGetIncomingValue(value, i), address, depth - 1))
      return false;
  }
  return true;
}

static Value swap_behind(Value value, unsigned field) {
  return LLVMIsAExtractValueInst(value) && LLVMGetIndices(value)[0] == field
             ? LLVMIsAAtomicCmpXchgInst(LLVMGetOperand(value, 0))
             : NULL;
}

// The compare-and-swap that has succeeded whenever `condition` equals `outcome`, or NULL.
static Value successful_swap(Value condition, bool outcome) {
  if (swap_behind(condition, 1)) return outcome ? swap_behind(condition, 1) : NULL;
  if (!LLVMIsAICmpInst(condition) || LLVMGetICmpPredicate(condition) != (outcome ? LLVMIntEQ : LLVMIntNE)) return NULL;
  for (unsigned side = 0; side < 2; side++) {
    Value swap = swap_behind(LLVMGetOperand(condition, side), 0);
    if (swap && LLVMGetOperand(swap, 1) == LLVMGetOperand(condition, !side)) return swap;
  }
  return NULL;
}

// A retry loop ends when its compare-and-swap finds the value that it last read. It repeats only because another
// thread has moved on, so it waits for no one.
static bool ends_retry_loop(const Loop *loop, int node) {
  enum { DEEPEST_CAST = 6 };
  const Node *at = &loop->cfg->nodes[node];
  Value branch = LLVMGetBasicBlockTerminator(at->block);
  if (!is_conditional_branch(branch) || !leaves(loop, node)) return false;
  Value swap = successful_swap(LLVMGetCondition(branch), !loop_contains(loop->cfg, loop->header, at->successors[0]));
  return swap && is_last_read(loop, LLVMGetOperand(swap, 1), LLVMGetOperand(swap, 0), DEEPEST_CAST);
}

// A loop that takes tickets until they reach a bound uses them up by itself.
static bool ends_ticket_loop(const Loop *loop, int node) {
  const Node *at = &loop->cfg->nodes[node];
  Value branch = LLVMGetBasicBlockTerminator(at->block);
  if (!is_conditional_branch(branch) || !leaves(loop, node)) return false;
  Value test = LLVMIsAICmpInst(LLVMGetCondition(branch));
  Value ticket = test ? LLVMIsAAtomicRMWInst(LLVMGetOperand(test, 0)) : NULL;
  if (!ticket || LLVMGetAtomicRMWBinOp(ticket) != LLVMAtomicRMWBinOpAdd || !is_inside(loop, ticket) ||
      is_inside(loop, LLVMGetOperand(ticket, 0)) || is_inside(loop, LLVMGetOperand(test, 1)))
    return false;
  Value step = LLVMIsAConstantInt(LLVMGetOperand(ticket, 1));
  if (!step || LLVMConstIntGetSExtValue(step) <= 0) return false;
  for (size_t i = 0; i < loop->instructions.count; i++) {
    Value other = loop->instructions.items[i];
    if (other != ticket && is_atomic_update(other) && LLVMGetOperand(other, 0) == LLVMGetOperand(ticket, 0))
      return false;
  }
  LLVMIntPredicate predicate = LLVMGetICmpPredicate(test);
  if (loop_contains(loop->cfg, loop->header, at->successors[0]))
    return predicate == LLVMIntSLT || predicate == LLVMIntULT;
  return predicate == LLVMIntSGT || predicate == LLVMIntUGT || predicate == LLVMIntSGE || predicate == LLVMIntUGE;
}

// In each trip of such a loop either some thread gets ahead, or the whole block takes part.
static bool always_advances(const Loop *loop) {
  bool *marked = new_loop_marks(loop->unit, loop->cfg, loop->header);
  for (size_t i = 0; i < loop->instructions.count; i++) {
    Value instruction = loop->instructions.items[i];
    int node = node_of(loop->cfg, instruction);
    marked[node - loop->header] |=
        PRIMITIVES[primitive_of(instruction)].waits == WAITS_FOR_BLOCK ||
        (LLVMIsATerminatorInst(instruction) && (ends_retry_loop(loop, node) || ends_ticket_loop(loop, node)));
  }
  return every_trip_passes(loop->unit, loop->cfg, loop->header, marked);
}

// What depends on a polled value: by data, through memory, or through the way that a branch took.
typedef struct {
  Map values;
  unsigned spaces; // A bit for each address space.
  int first_branch;
} Taint;

static bool reads_tainted(const Loop *loop, const Taint *taint, Value instruction) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    if (map_has(&taint->values, LLVMGetOperand(instruction, i))) return true;
  int node = node_of(loop->cfg, instruction);
  // A header with one way in and one way round chooses nothing.
  bool is_header = loop->cfg->nodes[node].loop_end != NO_LOOP;
  if (LLVMIsAPHINode(instruction) &&
      (is_header ? taint->first_branch < loop->cfg->count && LLVMCountIncoming(instruction) > 2
                 : taint->first_branch < node))
    return true;
  bool may_read = LLVMIsALoadInst(instruction) || (LLVMIsACallInst(instruction) && llvm_may_read_memory(instruction));
  unsigned space = space_touched(instruction);
  return may_read && taint->spaces & (space == SPACE_GENERIC ? UINT32_MAX : 1U << space | 1U << SPACE_GENERIC);
}

static void spread(const Loop *loop, Taint *taint) {
  for (bool grew = true; grew;) {
    grew = false;
    for (size_t i = 0; i < loop->instructions.count; i++) {
      Value instruction = loop->instructions.items[i];
      int node = node_of(loop->cfg, instruction);
      bool writes = llvm_may_write_memory(instruction) && !polls_memory(instruction) &&
                    !LLVMIsAFenceInst(instruction) && !primitive_of(instruction);
      if (map_has(&taint->values, instruction) ||
          !(reads_tainted(loop, taint, instruction) || (writes && taint->first_branch < node)))
        continue;
      map_put(loop->unit, &taint->values, instruction, true);
      if (writes) taint->spaces |= 1U << space_touched(instruction);
      if (LLVMIsATerminatorInst(instruction) && node < taint->first_branch) taint->first_branch = node;
      grew = true;
    }
  }
}

// Programs also poll with a plain read. A fence keeps that in the loop. So does a __syncwarp or an empty asm statement,
// but many loops that only work have those: such a loop polls only if it reads one place, and writes none.
static bool is_plain_poll(const Loop *loop, Value instruction, bool has_fence, bool only_clobbers) {
  unsigned space = space_touched(instruction);
  if (space == SPACE_PRIVATE || space == SPACE_CONSTANT) return false;
  if (!LLVMIsALoadInst(instruction))
    return has_fence && !primitive_of(instruction) && llvm_may_read_memory(instruction) &&
           (is_function_call(instruction) || LLVMIsAMemIntrinsic(instruction));
  return has_fence || (only_clobbers && !is_inside(loop, LLVMGetOperand(instruction, 0)));
}

static ValueList polls_in(const Loop *loop) {
  bool has_fence = false, clobbers = false, stores = false;
  for (size_t i = 0; i < loop->instructions.count; i++) {
    Value at = loop->instructions.items[i];
    has_fence |= LLVMIsAFenceInst(at) || call_has_mark(at, FENCES);
    clobbers |= clobbers_memory(at);
    stores |= address_touched(at) && !LLVMIsALoadInst(at) && space_touched(at) != SPACE_PRIVATE;
  }
  ValueList polls = {0};
  for (size_t i = 0; i < loop->instructions.count; i++) {
    Value at = loop->instructions.items[i];
    if (polls_memory(at) || is_plain_poll(loop, at, has_fence, clobbers && !stores)) list_add(loop->unit, &polls, at);
  }
  return polls;
}

static bool spins(const Loop *loop, const ValueList *polls) {
  if (always_advances(loop)) return false;
  Taint taint = {.first_branch = loop->cfg->count};
  for (size_t i = 0; i < polls->count; i++) {
    map_put(loop->unit, &taint.values, polls->items[i], true);
    if (LLVMIsACallInst(polls->items[i])) taint.spaces = UINT32_MAX; // It may leave what it read anywhere.
  }
  spread(loop, &taint);

  bool *counts_trips = new_loop_marks(loop->unit, loop->cfg, loop->header);
  for (int node = loop->header; loop_contains(loop->cfg, loop->header, node); node++) {
    if (!leaves(loop, node)) continue;
    if (map_has(&taint.values, LLVMGetBasicBlockTerminator(loop->cfg->nodes[node].block))) return true;
    counts_trips[node - loop->header] = true;
  }
  // A polled value may still decide whether an exit is reached at all.
  return taint.first_branch < loop->cfg->count && !every_trip_passes(loop->unit, loop->cfg, loop->header, counts_trips);
}

static Value *find_loops(Unit *unit, const Cfg *cfg, bool must_spin) {
  Value *reads = (Value *)unit_alloc(unit, cfg->count, sizeof(Value));
  for (int header = 0; header < cfg->count; header++) {
    Loop loop = {.unit = unit, .cfg = cfg, .header = header};
    for (int node = header; loop_contains(cfg, header, node); node++)
      for (Value at = LLVMGetFirstInstruction(cfg->nodes[node].block); at; at = LLVMGetNextInstruction(at))
        list_add(unit, &loop.instructions, at);
    ValueList polls = polls_in(&loop);
    if (polls.count && (!must_spin || spins(&loop, &polls))) reads[header] = polls.items[0];
  }
  return reads;
}

Value *find_spin_loops(Unit *unit, const Cfg *cfg) { return find_loops(unit, cfg, true); }

Value *find_polling_loops(Unit *unit, const Cfg *cfg) { return find_loops(unit, cfg, false); }
