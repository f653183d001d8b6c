// When the lanes of a wave part at a branch, AMD hardware runs one side while the others stand still, until the paths
// join. So from each such branch we follow both sides up to the join. It is a hazard if on the way one side waits,
// while the other could still do what is waited for. Lanes that only go on to end are no hazard: no one waits for
// a thread that has ended.
#include "plugin/progress/hazards.h"
#include "plugin/builder.h"
#include "plugin/llvm_extras.h"
#include "plugin/progress/waits.h"
#include "plugin/warp/lanes.h"

// One kind of wait is examined at a time: a primitive, or this.
static const Primitive SPINNING = NOT_PRIMITIVE;

typedef struct {
  Value wait;   // The first wait of the kind in the block.
  bool serves;  // The block does something that a waiting thread may need.
  bool is_wall; // No one passes the block unless all who could wait have come too.
  bool reaches_wait, reaches_service;
} Facts;

static bool serves(Primitive kind, Value instruction) {
  bool writes = llvm_may_write_memory(instruction) && !LLVMIsAFenceInst(instruction) && !primitive_of(instruction) &&
                !LLVMIsALoadInst(instruction) && space_touched(instruction) != SPACE_PRIVATE &&
                !llvm_is_marker(instruction);
  if (kind == SPINNING) return writes;
  // What a thread leaves in shared memory before it ends is read after the barrier.
  bool shares = LLVMIsAStoreInst(instruction) && space_touched(instruction) == SPACE_SHARED;
  return wait_at(instruction) == kind || (PRIMITIVES[kind].orders_memory && shares);
}

static bool is_wall(Primitive kind, Value instruction) {
  Primitive primitive = wait_at(instruction);
  if (!primitive || primitive == kind) return false;
  return PRIMITIVES[primitive].waits == WAITS_FOR_BLOCK ||
         (PRIMITIVES[kind].waits == WAITS_FOR_WARP && has_full_mask(instruction));
}

static Facts *gather_facts(Unit *unit, const Flow *flow, Value *spin_loops, Primitive kind) {
  Facts *facts = unit_alloc(unit, flow->count, sizeof(Facts));
  for (int node = 0; node < flow->count; node++) {
    Facts *own = &facts[node];
    if (kind == SPINNING) own->wait = spin_loops[node];
    for (Value at = LLVMGetFirstInstruction(flow->nodes[node].block); at && !own->is_wall;
         at = LLVMGetNextInstruction(at)) {
      if (!own->wait && kind != SPINNING && wait_at(at) == kind) own->wait = at;
      own->serves |= serves(kind, at);
      own->is_wall = is_wall(kind, at);
    }
    own->reaches_wait = own->wait != NULL;
    own->reaches_service = own->serves;
  }
  for (bool grew = true; grew;) {
    grew = false;
    for (int node = flow->count; node-- > 0;)
      for (int i = 0; !facts[node].is_wall && i < flow->nodes[node].successor_count; i++) {
        Facts *own = &facts[node], *next = &facts[flow->nodes[node].successors[i]];
        grew |= next->reaches_wait > own->reaches_wait || next->reaches_service > own->reaches_service;
        own->reaches_wait |= next->reaches_wait;
        own->reaches_service |= next->reaches_service;
      }
  }
  return facts;
}

// Lanes that stand at the start of a node, or that are to go round its loop again once this trip is over.
typedef struct {
  int node;
  bool repeats;
} Place;

typedef struct {
  const Flow *flow;
  const Facts *facts;
  Place *places;
  int count;
} Frontier;

static void add_place(Frontier *frontier, int from, int to) {
  Place place = {to, to <= from};
  if (!frontier->facts[to].reaches_wait && !frontier->facts[to].reaches_service) return;
  for (int i = 0; i < frontier->count; i++)
    if (frontier->places[i].node == place.node && frontier->places[i].repeats == place.repeats) return;
  frontier->places[frontier->count++] = place;
}

// Inner loops repeat before outer ones that end at the same node.
static int64_t turn_of(const Flow *flow, Place place) {
  int64_t node = place.repeats ? flow->nodes[place.node].loop_end : place.node;
  return node * (flow->count + 1) + (place.repeats ? flow->count - place.node : 0);
}

static Place take_next(Frontier *frontier) {
  int next = 0;
  for (int i = 1; i < frontier->count; i++)
    if (turn_of(frontier->flow, frontier->places[i]) < turn_of(frontier->flow, frontier->places[next])) next = i;
  Place place = frontier->places[next];
  frontier->places[next] = frontier->places[--frontier->count];
  return place;
}

static Value wait_after(const Frontier *frontier, int node) {
  for (int i = 0; i < frontier->flow->count; i++)
    if (frontier->facts[(node + i) % frontier->flow->count].wait)
      return frontier->facts[(node + i) % frontier->flow->count].wait;
  return NULL;
}

static Value hazard_from(Frontier *frontier, int branch) {
  const Flow *flow = frontier->flow;
  frontier->count = 0;
  for (int i = 0; i < flow->nodes[branch].successor_count; i++)
    add_place(frontier, branch, flow->nodes[branch].successors[i]);
  // The back end may run the sides in either order, so a service that we have passed still counts.
  bool served = false;
  while (frontier->count > 1) {
    Place place = take_next(frontier);
    bool others_serve = served, others_wait = false;
    for (int i = 0; i < frontier->count; i++) {
      others_serve |= frontier->facts[frontier->places[i].node].reaches_service;
      others_wait |= frontier->facts[frontier->places[i].node].reaches_wait;
    }
    int last = place.repeats ? flow->nodes[place.node].loop_end : place.node;
    for (int node = place.node; node <= last; node++) {
      const Facts *facts = &frontier->facts[node];
      if (facts->wait && others_serve) return facts->wait;
      if (facts->serves && !facts->reaches_wait && others_wait) return wait_after(frontier, branch);
      served |= facts->serves;
      for (int i = 0; !facts->is_wall && i < flow->nodes[node].successor_count; i++) {
        int next = flow->nodes[node].successors[i];
        if (!place.repeats || !loop_contains(flow, place.node, next)) add_place(frontier, node, next);
      }
    }
  }
  return NULL;
}

// `group` is the wave, or only the warp.
static bool gives_same_to_all(Unit *unit, Value call, unsigned group) {
  uint64_t constant;
  Primitive primitive = primitive_of(call);
  if (primitive == PRIMITIVE_SYNC_BLOCK_COUNT) return true;
  if (group == WARP_SIZE && is_warp_uniform(unit, call)) return true;
  if (group != WARP_SIZE || !has_full_mask(call) || LLVMTypeOf(call) != unit->i32) return false;
  if (primitive == PRIMITIVE_SHUFFLE_INDEX)
    return is_constant(LLVMGetOperand(call, SHUFFLE_OPERAND), &constant) &&
           is_constant(LLVMGetOperand(call, SHUFFLE_CONTROL), &constant) && constant == WARP_SIZE - 1;
  return !is_shuffle(primitive) && primitive != PRIMITIVE_MATCH32 && primitive != PRIMITIVE_MATCH64;
}

// LLVM takes a generic load to differ among lanes, since it might be of private memory. In a kernel that has no generic
// pointer to that, we show it a global load instead. Returns the casts.
static ValueList cast_generic_loads(Unit *unit, Value function, const ValueList *instructions) {
  ValueList casts = {0};
  for (size_t i = 0; i < instructions->count; i++) {
    Value cast = LLVMIsAAddrSpaceCastInst(instructions->items[i]);
    if (cast && LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(cast, 0))) == SPACE_PRIVATE) return casts;
  }
  for (size_t i = 0; i < instructions->count && is_kernel(function); i++) {
    Value load = LLVMIsALoadInst(instructions->items[i]), address = load ? LLVMGetOperand(load, 0) : NULL;
    if (!load || LLVMIsAConstant(address) || LLVMGetPointerAddressSpace(LLVMTypeOf(address)) != SPACE_GENERIC) continue;
    build_before(unit, load);
    list_add(unit, &casts, LLVMBuildAddrSpaceCast(unit->builder, address, pointer_type(unit, SPACE_GLOBAL), ""));
    LLVMSetOperand(load, 0, casts.items[casts.count - 1]);
  }
  return casts;
}

// LLVM takes the result of any call to differ among lanes, so for its analysis we mark those that don't.
static ValueList parting_blocks(Unit *unit, Value function, unsigned group) {
  ValueList instructions = instructions_of(unit, function), marks = {0};
  for (size_t i = 0; i < instructions.count; i++) {
    Value call = instructions.items[i];
    if (!gives_same_to_all(unit, call, group)) continue;
    build_before(unit, LLVMGetNextInstruction(call));
    Value mark = build_intrinsic(unit, "llvm.amdgcn.readfirstlane", unit->i32, VALUES(call));
    LLVMReplaceAllUsesWith(call, mark);
    LLVMSetOperand(mark, 0, call);
    list_add(unit, &marks, mark);
  }
  ValueList casts = cast_generic_loads(unit, function, &instructions), blocks = llvm_divergent_blocks(unit, function);
  for (size_t i = 0; i < casts.count; i++) {
    LLVMSetOperand(LLVMGetNextInstruction(casts.items[i]), 0, LLVMGetOperand(casts.items[i], 0));
    LLVMInstructionEraseFromParent(casts.items[i]);
  }
  for (size_t i = 0; i < marks.count; i++) replace_instruction(marks.items[i], LLVMGetOperand(marks.items[i], 0));
  return blocks;
}

Hazard find_hazard(Unit *unit, const Flow *flow, Value *spin_loops) {
  bool present[PRIMITIVE_END] = {false};
  ValueList instructions = instructions_of(unit, flow->function);
  for (size_t i = 0; i < instructions.count; i++) present[wait_at(instructions.items[i])] = true;
  present[SPINNING] = false;
  for (int node = 0; node < flow->count; node++) present[SPINNING] |= spin_loops[node] != NULL;

  ValueList branches[2] = {{0}}; // Where a wave may part, and where a warp may.
  bool analysed[2] = {false, false};
  Frontier frontier = {.flow = flow, .places = unit_alloc(unit, 2 * (size_t)flow->count, sizeof(Place))};
  for (Primitive kind = SPINNING; kind < PRIMITIVE_END; kind++) {
    if (!present[kind] || is_aligned(kind)) continue;
    bool by_warp = PRIMITIVES[kind].waits == WAITS_FOR_WARP && unit->gpu->wave_size != WARP_SIZE;
    if (!analysed[by_warp])
      branches[by_warp] = parting_blocks(unit, flow->function, by_warp ? WARP_SIZE : unit->gpu->wave_size);
    analysed[by_warp] = true;
    frontier.facts = gather_facts(unit, flow, spin_loops, kind);
    for (size_t i = 0; i < branches[by_warp].count; i++) {
      int branch = map_get(&flow->index, LLVMValueAsBasicBlock(branches[by_warp].items[i]));
      Value wait = branch == NOT_FOUND ? NULL : hazard_from(&frontier, branch);
      if (wait) return (Hazard){wait, branch};
    }
  }
  return (Hazard){0};
}
