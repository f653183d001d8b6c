// Warps that do different work often keep their barriers in step like this:
//
//   if (c) { a; barrier; b; } else { d; barrier; e; }    becomes    if (c) a; else d;  barrier;  if (c) b; else e;
//
// Each thread does what it did before, whichever barriers are merged. The search for hazards then runs again, and it
// alone decides whether the merge was enough.
#include "plugin/progress/merge_barriers.h"
#include "plugin/analysis/primitives.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/code_motion.h"

static Value first_barrier_in(Block block) {
  Value at = LLVMGetFirstInstruction(block);
  while (at && primitive_of(at) != PRIMITIVE_SYNC_BLOCK) at = LLVMGetNextInstruction(at);
  return at;
}

static void mark_successors(const Cfg *cfg, int node, bool *marked) {
  for (int i = 0; i < cfg->nodes[node].successor_count; i++) marked[cfg->nodes[node].successors[i]] = true;
}

static bool are_in_same_loops(const Cfg *cfg, int node, int other) {
  for (int header = 0; header < cfg->count; header++)
    if (loop_contains(cfg, header, node) != loop_contains(cfg, header, other)) return false;
  return true;
}

// None, if one follows another or is in another loop: to merge those would make a new loop.
static ValueList first_barriers_after(Unit *unit, const Cfg *cfg, int branch) {
  ValueList barriers = {0};
  bool *before_any = unit_alloc(unit, cfg->count, sizeof(bool));
  bool *after_one = unit_alloc(unit, cfg->count, sizeof(bool));
  mark_successors(cfg, branch, before_any);
  for (int node = branch + 1; node < cfg->count; node++) {
    Value barrier = before_any[node] ? first_barrier_in(cfg->nodes[node].block) : NULL;
    if (barrier && (after_one[node] || !are_in_same_loops(cfg, branch, node))) return (ValueList){0};
    if (barrier) list_add(unit, &barriers, barrier);
    if (barrier || after_one[node]) mark_successors(cfg, node, after_one);
    if (!barrier && before_any[node]) mark_successors(cfg, node, before_any);
  }
  return barriers;
}

bool merge_barriers(Unit *unit, const Cfg *cfg, int branch) {
  ValueList barriers = first_barriers_after(unit, cfg, branch), jumps = {0};
  if (barriers.count < 2) return false;
  for (size_t i = 0; i < barriers.count; i++) {
    Block before = LLVMGetInstructionParent(barriers.items[i]);
    llvm_split_block(barriers.items[i]);
    list_add(unit, &jumps, LLVMGetBasicBlockTerminator(before));
  }
  Block junction = llvm_route_through_junction(jumps.items, jumps.count);
  LLVMInstructionRemoveFromParent(barriers.items[0]);
  LLVMPositionBuilderBefore(unit->builder, LLVMGetBasicBlockTerminator(junction));
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
  LLVMInsertIntoBuilder(unit->builder, barriers.items[0]);
  for (size_t i = 1; i < barriers.count; i++) replace_instruction(barriers.items[i], NULL);
  return true;
}
