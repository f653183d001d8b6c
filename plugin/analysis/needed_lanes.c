// Walks forwards from a value, through arithmetic and known shuffles, to whatever has an effect.
#include "plugin/analysis/needed_lanes.h"
#include "plugin/analysis/lanes.h"
#include "plugin/analysis/primitives.h"
#include "plugin/llvm/instructions.h"

enum { DEEPEST_WALK = 256 };

NeededLanes needed_lanes_of(Unit *unit, Value function) {
  NeededLanes lanes = {.unit = unit, .cfg = cfg_of(unit, function)};
  lanes.running = find_running_lanes(unit, &lanes.cfg);
  lanes.needed = unit_alloc(unit, instructions_of(unit, function).count, sizeof(uint32_t));
  return lanes;
}

static uint32_t running_in(const NeededLanes *lanes, Block block) {
  int node = map_get(&lanes->cfg.index, block);
  return node == NOT_FOUND ? 0 : lanes->running[node];
}

static uint32_t walk(NeededLanes *lanes, Value instruction, int depth);

static uint32_t needed_by(NeededLanes *lanes, Value user, int operand, int depth) {
  Pattern pattern;
  uint32_t chosen, sources = 0;
  if (is_shuffle(primitive_of(user)) && operand == SHUFFLE_VALUE) {
    if (!find_pattern(lanes->unit, user, &pattern)) return UINT32_MAX;
    uint32_t readers = walk(lanes, user, depth);
    for (int lane = 0; lane < WARP_SIZE; lane++) sources |= (readers >> lane & 1) << pattern.source[lane];
    return sources;
  }
  if (LLVMIsAPHINode(user)) return walk(lanes, user, depth) & running_in(lanes, LLVMGetIncomingBlock(user, operand));
  if (!llvm_is_pure(user)) return running_in(lanes, LLVMGetInstructionParent(user));
  if (LLVMIsASelectInst(user) && operand > 0 && find_true_lanes(lanes->unit, LLVMGetOperand(user, 0), &chosen))
    return walk(lanes, user, depth) & (operand == 1 ? chosen : ~chosen);
  return walk(lanes, user, depth);
}

static uint32_t walk(NeededLanes *lanes, Value instruction, int depth) {
  int known = map_get(&lanes->index, instruction);
  if (known != NOT_FOUND) return lanes->needed[known];
  uint32_t running = running_in(lanes, LLVMGetInstructionParent(instruction)), needed = 0;
  if (depth == 0) return running;
  int slot = (int)lanes->index.count;
  map_put(lanes->unit, &lanes->index, instruction, slot);
  lanes->needed[slot] = running; // What a cycle back to here sees.
  for (LLVMUseRef use = LLVMGetFirstUse(instruction); use && (running & ~needed); use = LLVMGetNextUse(use)) {
    int operand = 0;
    while (LLVMGetOperandUse(LLVMGetUser(use), operand) != use) operand++;
    needed |= needed_by(lanes, LLVMGetUser(use), operand, depth - 1);
  }
  return lanes->needed[slot] = needed & running;
}

uint32_t needed_lanes(NeededLanes *lanes, Value instruction) { return walk(lanes, instruction, DEEPEST_WALK); }
