// Every test here parks all the active lanes or none, so that it is a scalar branch. To park too many is always safe.
#include "plugin/progress/lockstep.h"
#include "plugin/analysis/waits.h"
#include "plugin/ir/formula.h"
#include "plugin/ir/wave.h"
#include "plugin/llvm/code_motion.h"

// The trips of a spin loop that may pass while other lanes of the wave stand still. Most waits are for other waves,
// and end sooner.
enum { PATIENCE = 32 };

typedef struct {
  Unit *unit;
  Value function, living_in_warp;
  LockstepCopy copy;
} Copier;

static Block new_block(const Copier *copier) {
  return LLVMAppendBasicBlockInContext(copier->unit->context, copier->function, "");
}

static Value build_active_lanes(Unit *unit) { return build_wave_ballot(unit, LLVMConstAllOnes(unit->i1)); }

static Value build_active_in_warp(Unit *unit) {
  return build_call(unit, PRIMITIVES[PRIMITIVE_ACTIVE_MASK].name, unit->i32, NO_VALUES);
}

// Lanes for which `condition` holds leave before `place`, and resume at `head`.
static void park_before(Copier *copier, Value place, Value condition, Block head) {
  Entrances *parks = &copier->copy.parks;
  Block before = LLVMGetInstructionParent(place), after = llvm_split_block(place), park = new_block(copier);
  parks->items[parks->count++] = (Entrance){park, head};
  replace_instruction(LLVMGetBasicBlockTerminator(before), NULL);
  build_at_end(copier->unit, before);
  if (condition)
    build_rare_branch(copier->unit, condition, park, after);
  else
    LLVMBuildBr(copier->unit->builder, park);
}

static Value build_wave_lacks_lanes(const Copier *copier) {
  return build_compare(copier->unit, LLVMIntNE, build_active_lanes(copier->unit), copier->copy.living);
}

static Value build_mask_lacks_lanes(const Copier *copier, Value mask, bool may_overlap) {
  Unit *unit = copier->unit;
  Value absent = bit_and(unit, bit_xor(unit, build_active_in_warp(unit), copier->living_in_warp), mask);
  Value lacks = build_compare_const(unit, LLVMIntNE, absent, 0), yes = const_i32(unit, 1);
  if (may_overlap) {
    Value ready = build_call(unit, PRIMITIVES[PRIMITIVE_PARTNERS_READY].name, unit->i32, VALUES(yes, mask, yes));
    lacks = bit_or(unit, lacks, build_compare_const(unit, LLVMIntEQ, ready, 0));
  }
  return unit->gpu->wave_size == WARP_SIZE && LLVMIsAConstant(mask) && !may_overlap ? lacks
                                                                                    : build_any_lane(unit, lacks);
}

// Counts the trips in a variable, which each way into the loop clears.
static void limit_trips(Copier *copier, const Cfg *cfg, int header, const Block *copies) {
  Unit *unit = copier->unit;
  Value variable = build_variable(unit, copier->function, unit->i32), top = first_after_phis(copies[header]);
  for (int node = 0; node < header; node++)
    for (int way = 0; way < cfg->nodes[node].successor_count; way++) {
      if (cfg->nodes[node].successors[way] != header) continue;
      build_before(unit, first_after_phis(copies[node]));
      LLVMBuildStore(unit->builder, const_i32(unit, 0), variable);
    }
  build_before(unit, top);
  Value holds_up = build_resize(unit, build_wave_lacks_lanes(copier), unit->i32);
  Value trips = add(unit, LLVMBuildLoad2(unit->builder, unit->i32, variable, ""), holds_up);
  LLVMBuildStore(unit->builder, trips, variable);
  park_before(copier, top, build_compare_const(unit, LLVMIntUGT, trips, PATIENCE), cfg->nodes[header].block);
}

// A whole group leaves the loop as soon as one of its lanes does. If some would have stayed, all are parked after it.
static void leave_together(Copier *copier, Value latch, Block header, bool by_warp) {
  Unit *unit = copier->unit;
  Value branch = twin_of(&copier->copy.parks, latch), all = const_i32(unit, UINT32_MAX);
  const unsigned way_out = LLVMGetSuccessor(latch, 0) == header;
  Block after = llvm_split_edge(LLVMGetInstructionParent(branch), LLVMGetSuccessor(branch, way_out));
  build_before(unit, branch);
  Value leaves = way_out ? bit_not(unit, LLVMGetCondition(branch)) : LLVMGetCondition(branch);
  Value votes = by_warp ? build_call(unit, PRIMITIVES[PRIMITIVE_BALLOT].name, unit->i32,
                                     VALUES(all, build_resize(unit, leaves, unit->i32)))
                        : build_wave_ballot(unit, leaves);
  LLVMSetCondition(branch, build_compare_const(unit, way_out ? LLVMIntEQ : LLVMIntNE, votes, 0));
  Value onward = LLVMGetBasicBlockTerminator(after);
  build_before(unit, onward);
  Value is_early =
      build_compare(unit, LLVMIntNE, votes, by_warp ? build_active_in_warp(unit) : build_active_lanes(unit));
  park_before(copier, onward, by_warp ? build_any_lane(unit, is_early) : is_early, LLVMGetInstructionParent(latch));
}

static void guard_loop(Copier *copier, const Cfg *cfg, int header, const Block *copies, bool spins, const Map *groups) {
  if (spins) limit_trips(copier, cfg, header, copies);
  const int node = exiting_latch(cfg, header);
  Value latch = node == NOT_FOUND ? NULL : LLVMGetBasicBlockTerminator(cfg->nodes[node].block);
  if (latch && map_has(groups, latch))
    leave_together(copier, latch, cfg->nodes[header].block, map_get(groups, latch) == GROUP_WARP);
}

static void guard_place(Copier *copier, Value place, const PartnerTests *tests, const Hazards *hazards) {
  Unit *unit = copier->unit;
  Value twin = twin_of(&copier->copy.parks, place), lacks;
  build_before(unit, twin);
  if (PRIMITIVES[primitive_of(place)].waits == WAITS_FOR_WARP)
    lacks = build_mask_lacks_lanes(copier, LLVMGetOperand(twin, 0), map_has(&hazards->overlapping, place));
  else if (map_get(&tests->groups, place) == GROUP_WARP)
    lacks = build_mask_lacks_lanes(copier, const_i32(unit, UINT32_MAX), false);
  else
    lacks = build_wave_lacks_lanes(copier);
  park_before(copier, twin, lacks, LLVMGetInstructionParent(place));
}

// By node. The entry block's is the start.
static Block *copy_blocks(Copier *copier, const Cfg *cfg) {
  Unit *unit = copier->unit;
  Block *copies = (Block *)unit_alloc(unit, cfg->count, sizeof(Block));
  for (int node = 1; node < cfg->count; node++) copies[node] = cfg->nodes[node].block;
  llvm_copy_blocks(copies + 1, cfg->count - 1);
  for (int node = 1; node < cfg->count; node++)
    for (Value at = LLVMGetFirstInstruction(cfg->nodes[node].block), twin = LLVMGetFirstInstruction(copies[node]); at;
         at = LLVMGetNextInstruction(at), twin = LLVMGetNextInstruction(twin))
      set_twin(unit, &copier->copy.parks, at, twin);
  build_at_end(unit, copies[0] = copier->copy.start = new_block(copier));
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
  copier->copy.living = build_active_lanes(unit);
  copier->living_in_warp = build_active_in_warp(unit);
  LLVMBuildBr(unit->builder, copies[1]);
  return copies;
}

LockstepCopy copy_for_lockstep(Unit *unit, Value function, const PartnerTests *tests, const Map *spin_loops,
                               const Hazards *hazards) {
  // Lanes resume at the top of a block.
  for (size_t i = tests->places.count; i-- > 0;) llvm_split_block(tests->places.items[i]);
  const Cfg cfg = cfg_of(unit, function);
  Copier copier = {.unit = unit, .function = function};
  copier.copy.parks.items = unit_alloc(unit, 2 * (size_t)cfg.count, sizeof(Entrance));
  const Block *copies = copy_blocks(&copier, &cfg);
  copier.copy.end = new_block(&copier);
  for (int node = 1; node < cfg.count; node++) {
    const bool spins = map_has(spin_loops, cfg.nodes[node].block);
    copier.copy.awaits_writes |= spins;
    for (Value at = LLVMGetFirstInstruction(cfg.nodes[node].block); at; at = LLVMGetNextInstruction(at))
      copier.copy.awaits_writes |= PRIMITIVES[wait_at(at)].orders_memory;
    Value end = LLVMGetBasicBlockTerminator(copies[node]), top = first_after_phis(copies[node]);
    if (cfg.nodes[node].loop_end != NO_LOOP) {
      guard_loop(&copier, &cfg, node, copies, spins, &tests->groups);
    } else if (LLVMIsAReturnInst(end)) {
      build_before(unit, end);
      LLVMBuildBr(unit->builder, copier.copy.end);
      replace_instruction(end, NULL);
    } else if (LLVMIsAUnreachableInst(end) && end != top) {
      // The back end could put off a failure until after the scheduler, whose lanes may wait for the failing one.
      park_before(&copier, top, NULL, cfg.nodes[node].block);
    }
  }
  for (size_t i = 0; i < tests->places.count; i++)
    if (!is_conditional_branch(tests->places.items[i])) guard_place(&copier, tests->places.items[i], tests, hazards);
  return copier.copy;
}
