// When the lanes of a wave diverge, AMD hardware runs one side while the others stand still, until they reconverge. It
// is a hazard if on the way one side waits, while the other could still do what is waited for. Lanes that only go on to
// end are no hazard: no one waits for a thread that has ended.
#include "plugin/progress/hazards.h"
#include "plugin/analysis/reconvergence.h"
#include "plugin/analysis/uniformity.h"
#include "plugin/analysis/waits.h"
#include "plugin/llvm/instructions.h"
#include "plugin/progress/masks.h"

static const Primitive SPINNING = NOT_PRIMITIVE;

// One kind of wait is examined at a time.
typedef struct {
  Primitive kind;
  // A barrier also waits for threads to end, and programs read what those left in global memory with no fence. Most
  // threads store there last of all, so this counts only at a barrier that such a read may follow.
  bool for_global_memory;
} Question;

// All by node.
typedef struct {
  Value *wait;       // The first wait of the kind.
  bool *unblocks;    // It does something that a waiting thread may need.
  bool *reconverges; // No one passes it unless all who could wait have come too.
  bool *reaches_wait, *reaches_unblocking, *followed;
} Facts;

static bool is_global(unsigned space) { return space == SPACE_GLOBAL || space == SPACE_GENERIC; }

static bool reads_changing_memory(Value instruction) {
  if (!llvm_may_read_memory(instruction) || LLVMIsAFenceInst(instruction) || LLVMIsAStoreInst(instruction) ||
      llvm_is_marker(instruction) || PRIMITIVES[primitive_of(instruction)].orders_memory)
    return false;
  if (LLVMIsAMemIntrinsic(instruction)) return true;
  bool is_unused_update = is_atomic_update(instruction) && !LLVMGetFirstUse(instruction);
  return is_global(space_touched(instruction)) && !is_unused_update && !llvm_reads_constant_memory(instruction);
}

static bool unblocks(Question question, Value instruction) {
  if (question.kind == SPINNING) return writes_for_others(instruction);
  if (question.for_global_memory) return writes_for_others(instruction) && is_global(space_touched(instruction));
  bool is_call = is_function_call(instruction) && !call_has_mark(instruction, RUNS_IN_LOCKSTEP);
  bool publishes = releases(instruction) ||
                   (writes_for_others(instruction) && (is_call || space_touched(instruction) == SPACE_SHARED));
  return wait_at(instruction) == question.kind || (PRIMITIVES[question.kind].orders_memory && publishes);
}

static bool forces_reconvergence(Primitive kind, Value instruction) {
  Primitive primitive = wait_at(instruction);
  if (!primitive || primitive == kind) return false;
  return PRIMITIVES[primitive].waits == WAITS_FOR_BLOCK ||
         (PRIMITIVES[kind].waits == WAITS_FOR_WARP && has_full_mask(instruction));
}

static bool *new_marks(Unit *unit, const Cfg *cfg) { return unit_alloc(unit, (size_t)cfg->count + 1, sizeof(bool)); }

// Forgets the waits that no read of global memory follows.
static void keep_waits_before_reads(Unit *unit, const Cfg *cfg, Value *waits) {
  bool *reads = new_marks(unit, cfg);
  for (int node = 0; node < cfg->count; node++)
    for (Value at = LLVMGetFirstInstruction(cfg->nodes[node].block); at; at = LLVMGetNextInstruction(at))
      reads[node] |= reads_changing_memory(at);
  spread_backwards(cfg, reads, NULL);
  for (int node = 0; node < cfg->count; node++) {
    bool is_followed = false;
    for (Value at = waits[node]; at; at = LLVMGetNextInstruction(at)) is_followed |= reads_changing_memory(at);
    for (int i = 0; i < cfg->nodes[node].successor_count; i++) is_followed |= reads[cfg->nodes[node].successors[i]];
    if (!is_followed) waits[node] = NULL;
  }
}

static Facts gather_facts(Unit *unit, const Cfg *cfg, Value *spin_loops, Question question) {
  Facts facts = {question.kind == SPINNING ? spin_loops : (Value *)unit_alloc(unit, cfg->count, sizeof(Value)),
                 new_marks(unit, cfg),
                 new_marks(unit, cfg),
                 new_marks(unit, cfg),
                 new_marks(unit, cfg),
                 new_marks(unit, cfg)};
  for (int node = 0; node < cfg->count; node++)
    for (Value at = LLVMGetFirstInstruction(cfg->nodes[node].block); at && !facts.reconverges[node];
         at = LLVMGetNextInstruction(at)) {
      if (!facts.wait[node] && question.kind != SPINNING && wait_at(at) == question.kind) facts.wait[node] = at;
      facts.unblocks[node] |= unblocks(question, at);
      facts.reconverges[node] = forces_reconvergence(question.kind, at);
    }
  if (question.for_global_memory) keep_waits_before_reads(unit, cfg, facts.wait);
  for (int node = 0; node < cfg->count; node++) {
    facts.reaches_wait[node] = facts.wait[node] != NULL;
    facts.reaches_unblocking[node] = facts.unblocks[node];
  }
  spread_backwards(cfg, facts.reaches_wait, facts.reconverges);
  spread_backwards(cfg, facts.reaches_unblocking, facts.reconverges);
  for (int node = 0; node < cfg->count; node++)
    facts.followed[node] = facts.reaches_wait[node] || facts.reaches_unblocking[node];
  return facts;
}

static Value wait_after(const Cfg *cfg, const Facts *facts, int node) {
  for (int i = 0; i < cfg->count; i++)
    if (facts->wait[(node + i) % cfg->count]) return facts->wait[(node + i) % cfg->count];
  return NULL;
}

static Value hazard_from(Divergence *divergence, const Facts *facts, int branch) {
  diverge_at(divergence, branch);
  // The back end may run the sides in either order, so what we have passed still counts.
  bool unblocked = false;
  for (Place place; take_next_lanes(divergence, &place);) {
    bool others_unblock = unblocked, others_wait = false;
    for (int i = 0; i < divergence->count; i++) {
      others_unblock |= facts->reaches_unblocking[divergence->places[i].node];
      others_wait |= facts->reaches_wait[divergence->places[i].node];
    }
    for (int node = place.node; node <= last_node_of(divergence->cfg, place); node++) {
      if (facts->wait[node] && others_unblock) return facts->wait[node];
      if (facts->unblocks[node] && !facts->reaches_wait[node] && others_wait)
        return wait_after(divergence->cfg, facts, branch);
      unblocked |= facts->unblocks[node];
      if (!facts->reconverges[node]) pass_node(divergence, place, node);
    }
  }
  return NULL;
}

typedef struct {
  Unit *unit;
  size_t most;
  Hazards found;
} Search;

static bool wants_more(const Search *search) { return search->found.waits.count < search->most; }

static void add_hazard(Search *search, Value wait, Value cause) {
  list_add(search->unit, &search->found.waits, wait);
  list_add(search->unit, &search->found.causes, cause);
}

static void answer(Search *search, const Cfg *cfg, Value *spin_loops, const Map *uniform, Question question) {
  Facts facts = gather_facts(search->unit, cfg, spin_loops, question);
  Divergence divergence = divergence_in(search->unit, cfg, facts.followed, 0);
  for (int branch = 0; branch < cfg->count && wants_more(search); branch++) {
    Value wait = is_divergent_branch(cfg, uniform, branch) ? hazard_from(&divergence, &facts, branch) : NULL;
    if (wait) add_hazard(search, wait, LLVMGetBasicBlockTerminator(cfg->nodes[branch].block));
  }
}

Hazards find_hazards(Unit *unit, const Cfg *cfg, Value *spin_loops, size_t most) {
  ValueList waits[PRIMITIVE_END] = {{0}}, instructions = instructions_of(unit, cfg->function);
  for (size_t i = 0; i < instructions.count; i++)
    if (wait_at(instructions.items[i])) list_add(unit, &waits[wait_at(instructions.items[i])], instructions.items[i]);
  for (int node = 0; node < cfg->count; node++)
    if (spin_loops[node]) list_add(unit, &waits[SPINNING], spin_loops[node]);

  Map uniform[2] = {{0}}; // In a wave, and in a warp that is half of one.
  Search search = {.unit = unit, .most = most};
  for (Primitive kind = SPINNING; kind < PRIMITIVE_END && wants_more(&search); kind++) {
    if (!waits[kind].count || is_aligned(kind)) continue;
    bool has_mask = PRIMITIVES[kind].waits == WAITS_FOR_WARP, by_warp = has_mask && unit->gpu->wave_size != WARP_SIZE;
    if (!uniform[by_warp].count)
      uniform[by_warp] = uniform_among(unit, cfg->function, by_warp ? WARP_SIZE : unit->gpu->wave_size);
    answer(&search, cfg, spin_loops, &uniform[by_warp], (Question){kind, false});
    if (wants_more(&search) && PRIMITIVES[kind].orders_memory)
      answer(&search, cfg, spin_loops, &uniform[by_warp], (Question){kind, true});
    if (!wants_more(&search) || !has_mask) continue;
    ValueList calls = find_overlapping_masks(unit, cfg, &uniform[by_warp], &waits[kind]);
    for (size_t i = 0; i < calls.count; i++) {
      add_hazard(&search, calls.items[i], calls.items[i]);
      map_put(unit, &search.found.overlapping, calls.items[i], true);
    }
  }
  return search.found;
}
