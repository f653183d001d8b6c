// Proves that a mask divides the warp: every lane that it names holds the same mask.
#include "plugin/progress/masks.h"
#include "plugin/analysis/lanes.h"
#include "plugin/analysis/primitives.h"
#include "plugin/ir/builder.h"

enum { DEEPEST_MASK = 16 };

typedef struct {
  Unit *unit;
  const Cfg *cfg;
  const Map *uniform;
  Map answers; // By mask. One that is being proved counts as true, so that a mask may go round a loop.
} Proof;

static bool is_uniform(const Proof *proof, Value value) {
  return LLVMIsAConstant(value) || map_has(proof->uniform, value);
}

static bool is_table_of_groups(Unit *unit, Value mask) {
  uint32_t masks[WARP_SIZE];
  if (!find_lane_masks(unit, mask, masks)) return false;
  for (int lane = 0; lane < WARP_SIZE; lane++)
    for (int other = 0; other < WARP_SIZE; other++)
      if (masks[lane] >> other & 1 && masks[other] != masks[lane]) return false;
  return true;
}

static bool divides_warp(Proof *proof, Value mask, int depth);

// Lanes come to a loop's header together. Elsewhere each way in must bring a mask of lanes that took that way.
static bool joins_groups(Proof *proof, Value phi, int depth) {
  bool is_header = proof->cfg->nodes[node_of(proof->cfg, phi)].loop_end != NO_LOOP && LLVMCountIncoming(phi) == 2;
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    Value mask = LLVMGetIncomingValue(phi, i);
    bool names_its_way =
        primitive_of(mask) == PRIMITIVE_ACTIVE_MASK && LLVMGetInstructionParent(mask) == LLVMGetIncomingBlock(phi, i);
    if (!names_its_way && !(is_header && divides_warp(proof, mask, depth))) return false;
  }
  return true;
}

static bool prove(Proof *proof, Value mask, int depth) {
  Primitive primitive = primitive_of(mask);
  if (primitive == PRIMITIVE_ACTIVE_MASK || primitive == PRIMITIVE_MATCH32 || primitive == PRIMITIVE_MATCH64)
    return true;
  if (primitive == PRIMITIVE_BALLOT) return true; // Those that it names voted together.
  if (LLVMIsAPHINode(mask)) return joins_groups(proof, mask, depth);
  if (is_table_of_groups(proof->unit, mask)) return true;
  if (!LLVMIsABinaryOperator(mask) && !LLVMIsAFreezeInst(mask)) return false;
  // Where all that goes into a mask is the same within groups, so is the mask.
  for (int i = 0; i < LLVMGetNumOperands(mask); i++)
    if (!divides_warp(proof, LLVMGetOperand(mask, i), depth)) return false;
  return LLVMIsAFreezeInst(mask) || LLVMGetInstructionOpcode(mask) == LLVMAnd;
}

static bool divides_warp(Proof *proof, Value mask, int depth) {
  if (is_uniform(proof, mask)) return true;
  if (map_has(&proof->answers, mask)) return map_get(&proof->answers, mask);
  if (!LLVMIsAInstruction(mask) || depth == 0) return false;
  map_put(proof->unit, &proof->answers, mask, true);
  bool answer = prove(proof, mask, depth - 1);
  map_put(proof->unit, &proof->answers, mask, answer);
  return answer;
}

ValueList find_overlapping_masks(Unit *unit, const Cfg *cfg, const Map *uniform, const ValueList *calls) {
  Proof proof = {unit, cfg, uniform, {0}};
  ValueList found = {0};
  bool has_two_masks = false;
  for (size_t i = 0; i < calls->count; i++)
    has_two_masks |= LLVMGetOperand(calls->items[i], 0) != LLVMGetOperand(calls->items[0], 0);
  for (size_t i = 0; i < calls->count; i++) {
    Value call = calls->items[i], mask = LLVMGetOperand(call, 0);
    if (LLVMIsAConstant(mask)) continue;
    int loop = LLVMIsAInstruction(mask) ? loop_around(cfg, node_of(cfg, mask)) : NO_LOOP;
    // A lane that only ever gives one mask can't come round with another.
    if (!has_two_masks && loop == NO_LOOP) continue;
    // Lanes may have left the mask's loop on different trips.
    bool is_stale = loop != NO_LOOP && !loop_contains(cfg, loop, node_of(cfg, call)) && !primitive_of(mask);
    if (!is_stale && divides_warp(&proof, mask, DEEPEST_MASK)) continue;
    list_add(unit, &found, call);
    proof.answers = (Map){0}; // Some rested on the mask that has just failed.
  }
  return found;
}
