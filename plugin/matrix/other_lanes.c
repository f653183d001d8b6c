// Arithmetic gives the same result whether lanes swap their values before it or after. So the address that another lane
// computes in a loop is computed again from what that lane had before the loop, and only that is read across lanes.
#include "plugin/matrix/other_lanes.h"
#include "plugin/ir/builder.h"

// The values that are known for one table of source lanes.
struct Viewpoint {
  LaneTable sources;
  Map index;
  ValueList values;
  Viewpoint *next;
};

Lanes lanes_at(const Region *region, Value value) {
  int lanes = LLVMIsAInstruction(value) ? map_get(&region->lanes, LLVMGetInstructionParent(value)) : NOT_FOUND;
  return lanes == NOT_FOUND ? LANES_DIVERGED : lanes;
}

void build_after_in(Unit *unit, const Region *region, Value value) {
  Value next = lanes_at(region, value) == LANES_DIVERGED ? LLVMGetBasicBlockTerminator(region->entry)
                                                         : LLVMGetNextInstruction(value);
  while (LLVMIsAPHINode(next)) next = LLVMGetNextInstruction(next);
  build_before(unit, next);
}

bool is_in_loop(const OtherLanes *lanes, Value instruction) {
  const Cfg *cfg = &lanes->regions->cfg;
  for (int header = lanes->region->first; header <= lanes->region->last; header++)
    if (loop_contains(cfg, header, node_of(cfg, instruction))) return true;
  return false;
}

static bool is_recomputed(const OtherLanes *lanes, Value value) {
  if (lanes_at(lanes->region, value) == LANES_DIVERGED) return false;
  if (LLVMIsAPHINode(value)) return lanes_at(lanes->region, value) == LANES_CONVERGED && is_in_loop(lanes, value);
  bool is_arithmetic =
      LLVMIsABinaryOperator(value) || LLVMIsACastInst(value) || LLVMIsAICmpInst(value) || LLVMIsASelectInst(value);
  return is_arithmetic && is_in_loop(lanes, value);
}

// These are followed anywhere. So it stays known which memory a pointer is to, and addresses that differ by a constant
// share one permute and one register.
static bool is_address_arithmetic(Value value) {
  return LLVMIsAGetElementPtrInst(value) || LLVMIsAAddrSpaceCastInst(value) || adds_constant(value);
}

static Value remember(Unit *unit, Viewpoint *view, Value value, Value seen) {
  map_put(unit, &view->index, value, (int)view->values.count);
  list_add(unit, &view->values, seen);
  return seen;
}

static Value seen_from(OtherLanes *lanes, Viewpoint *view, Value value) {
  Unit *unit = lanes->unit;
  if (LLVMIsAConstant(value) || map_has(&lanes->regions->uniform, value)) return value;
  if (map_has(&view->index, value)) return view->values.items[map_get(&view->index, value)];
  if (!is_recomputed(lanes, value) && !is_address_arithmetic(value)) {
    build_after_in(unit, lanes->region, value);
    return remember(unit, view, value, build_lane_read(unit, value, &view->sources));
  }
  Value copy = remember(unit, view, value, LLVMInstructionClone(value));
  if (LLVMIsAPHINode(value)) {
    build_before(unit, value);
    LLVMInsertIntoBuilder(unit->builder, copy);
  }
  // A phi that this copy feeds is met again while its operands are followed, and finds it already remembered.
  for (int i = 0; i < LLVMGetNumOperands(copy); i++)
    LLVMSetOperand(copy, i, seen_from(lanes, view, LLVMGetOperand(value, i)));
  if (!LLVMIsAPHINode(value)) {
    build_after_in(unit, lanes->region, value);
    LLVMInsertIntoBuilder(unit->builder, copy);
  }
  return copy;
}

static Value read_other_lanes(LaneReader *reader, Value value, const LaneTable *sources, Value before) {
  OtherLanes *lanes = (OtherLanes *)reader;
  Viewpoint *view = lanes->viewpoints;
  while (view && memcmp(&view->sources, sources, sizeof *sources) != 0) view = view->next;
  if (!view) {
    view = unit_alloc(lanes->unit, 1, sizeof *view);
    *view = (Viewpoint){.sources = *sources, .next = lanes->viewpoints};
    lanes->viewpoints = view;
  }
  Value seen = seen_from(lanes, view, value);
  build_before(lanes->unit, before);
  return seen;
}

OtherLanes other_lanes_in(Unit *unit, const Regions *regions, const Region *region) {
  return (OtherLanes){.reader = {read_other_lanes}, .unit = unit, .regions = regions, .region = region};
}
