// Values that outlive their segment travel in variables. Two values share one unless a thread could hold both between
// segments, so a function needs about as many registers as before.
#include "plugin/progress/segments.h"
#include "plugin/builder.h"
#include "plugin/llvm_extras.h"

enum { BEFORE_FIRST = -1 };

typedef struct Slot {
  Value variable;
  bool *taken; // On the way into each segment.
  struct Slot *next;
} Slot;

typedef struct {
  Unit *unit;
  Flow flow;
  Segments segments;
  Map segment_of; // By block.
  Slot *slots;
} Cutter;

// A block at which two segments meet must head one itself. Lanes then also join there, as they did before.
static bool *find_heads(Unit *unit, const Flow *flow, const Map *cuts, int *head_of) {
  bool *is_head = unit_alloc(unit, flow->count, sizeof(bool));
  for (int node = 0; node < flow->count; node++) is_head[node] = node <= 1 || map_has(cuts, flow->nodes[node].block);
  for (bool again = true; again;) {
    again = false;
    for (int node = 0; node < flow->count; node++) head_of[node] = NOT_FOUND;
    for (int node = 0; node < flow->count; node++) {
      if (is_head[node]) head_of[node] = node;
      for (int i = 0; i < flow->nodes[node].successor_count; i++) {
        int next = flow->nodes[node].successors[i];
        if (is_head[next] || head_of[next] == head_of[node]) continue;
        if (head_of[next] == NOT_FOUND) {
          head_of[next] = head_of[node];
        } else {
          is_head[next] = true;
          again |= next <= node;
        }
      }
    }
  }
  return is_head;
}

static Value take_slot(Cutter *cutter, Type type, const bool *needed) {
  int count = cutter->segments.count;
  Slot *slot = cutter->slots;
  for (; slot; slot = slot->next) {
    bool fits = LLVMGetAllocatedType(slot->variable) == type;
    for (int i = 0; i < count && fits; i++) fits = !(needed[i] && slot->taken[i]);
    if (fits) break;
  }
  if (!slot) {
    slot = unit_alloc(cutter->unit, 1, sizeof *slot);
    *slot = (Slot){build_variable(cutter->unit, cutter->flow.function, type),
                   unit_alloc(cutter->unit, count, sizeof(bool)), cutter->slots};
    cutter->slots = slot;
    // The back end miscompiles undefined values that go round the scheduler's loop, at -O0 at least.
    build_before(cutter->unit, LLVMGetNextInstruction(slot->variable));
    LLVMBuildStore(cutter->unit->builder, LLVMConstNull(type), slot->variable);
  }
  for (int i = 0; i < count; i++) slot->taken[i] |= needed[i];
  return slot->variable;
}

static Value load_on_entry(Cutter *cutter, int segment, Value variable) {
  Value first = LLVMGetFirstInstruction(cutter->segments.heads[segment]);
  while (LLVMIsAPHINode(first)) first = LLVMGetNextInstruction(first);
  build_before(cutter->unit, first);
  return LLVMBuildLoad2(cutter->unit->builder, LLVMGetAllocatedType(variable), variable, "");
}

static void store_on_exit(Cutter *cutter, Block exit, Value value, Value variable) {
  build_at_end(cutter->unit, exit);
  LLVMBuildStore(cutter->unit->builder, value, variable);
}

static Block add_exit(Cutter *cutter, int from, int to) {
  Block block = LLVMAppendBasicBlockInContext(cutter->unit->context, cutter->flow.function, "");
  cutter->segments.exits[cutter->segments.exit_count++] = (Exit){block, from, to};
  map_put(cutter->unit, &cutter->segment_of, block, from);
  return block;
}

static void replace_return(Cutter *cutter, Value instruction, int segment) {
  Block exit = add_exit(cutter, segment, THREAD_ENDS);
  if (cutter->segments.returned) store_on_exit(cutter, exit, LLVMGetOperand(instruction, 0), cutter->segments.returned);
  build_before(cutter->unit, instruction);
  LLVMBuildBr(cutter->unit->builder, exit);
  replace_instruction(instruction, NULL);
}

// Each edge into a head becomes an exit, and the head's phis become variables.
static void open_edges(Cutter *cutter, const bool *is_head) {
  const Flow *flow = &cutter->flow;
  Block *sources = (Block *)unit_alloc(cutter->unit, cutter->segments.exit_count, sizeof(Block));
  cutter->segments.exit_count = 0;
  for (const Node *node = flow->nodes; node < flow->nodes + flow->count; node++) {
    Value terminator = LLVMGetBasicBlockTerminator(node->block);
    int segment = map_get(&cutter->segment_of, node->block);
    for (int i = 0; i < node->successor_count; i++) {
      if (!is_head[node->successors[i]]) continue;
      sources[cutter->segments.exit_count] = node->block;
      LLVMSetSuccessor(terminator, i,
                       add_exit(cutter, segment, map_get(&cutter->segment_of, LLVMGetSuccessor(terminator, i))));
    }
    if (LLVMIsAReturnInst(terminator)) replace_return(cutter, terminator, segment);
  }
  bool *needed = unit_alloc(cutter->unit, cutter->segments.count, sizeof(bool));
  for (int segment = 0; segment < cutter->segments.count; segment++) {
    needed[segment] = true;
    for (Value phi; (phi = LLVMIsAPHINode(LLVMGetFirstInstruction(cutter->segments.heads[segment])));) {
      Value variable = take_slot(cutter, LLVMTypeOf(phi), needed);
      for (int i = 0; i < cutter->segments.exit_count; i++) {
        if (cutter->segments.exits[i].to != segment) continue;
        unsigned incoming = 0;
        while (LLVMGetIncomingBlock(phi, incoming) != sources[i]) incoming++;
        store_on_exit(cutter, cutter->segments.exits[i].block, LLVMGetIncomingValue(phi, incoming), variable);
      }
      replace_instruction(phi, load_on_entry(cutter, segment, variable));
    }
    needed[segment] = false;
  }
}

static int segment_at(const Cutter *cutter, Value instruction) {
  return map_get(&cutter->segment_of, LLVMGetInstructionParent(instruction));
}

static void mark_needed(const Cutter *cutter, bool *needed, int segment, int home) {
  if (segment == home || needed[segment]) return;
  needed[segment] = true;
  for (int i = 0; i < cutter->segments.exit_count; i++)
    if (cutter->segments.exits[i].to == segment) mark_needed(cutter, needed, cutter->segments.exits[i].from, home);
}

static void carry(Cutter *cutter, Value value) {
  int home = segment_at(cutter, value);
  bool escapes = false;
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
    escapes |= segment_at(cutter, LLVMGetUser(use)) != home;
  if (!escapes) return;

  ValueList users = users_of(cutter->unit, value);
  bool *needed = unit_alloc(cutter->unit, cutter->segments.count, sizeof(bool));
  for (size_t i = 0; i < users.count; i++) mark_needed(cutter, needed, segment_at(cutter, users.items[i]), home);
  Value variable = take_slot(cutter, LLVMTypeOf(value), needed);
  for (size_t i = 0; i < users.count; i++) {
    int segment = segment_at(cutter, users.items[i]);
    if (segment == home) continue;
    replace_operand(users.items[i], value, load_on_entry(cutter, segment, variable));
  }
  for (const Exit *exit = cutter->segments.exits; exit < cutter->segments.exits + cutter->segments.exit_count; exit++)
    if (exit->from == home && exit->to != THREAD_ENDS && needed[exit->to])
      store_on_exit(cutter, exit->block, value, variable);
}

Segments cut_into_segments(Unit *unit, Value function, const Map *cuts) {
  // What the entry block computes is there for all segments, and what is uniform there stays so.
  llvm_split_block(LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(function)));
  Cutter cutter = {.unit = unit, .flow = flow_of(unit, function)};
  const Flow *flow = &cutter.flow;
  Segments *segments = &cutter.segments;
  int *head_of = unit_alloc(unit, flow->count, sizeof(int));
  bool *is_head = find_heads(unit, flow, cuts, head_of);

  segments->heads = (Block *)unit_alloc(unit, flow->count, sizeof(Block));
  map_put(unit, &cutter.segment_of, flow->nodes[0].block, BEFORE_FIRST);
  for (int node = 0; node < flow->count; node++) {
    segments->exit_count += flow->nodes[node].successor_count + 1;
    if (node == 0) continue;
    int segment = is_head[node] ? segments->count++ : map_get(&cutter.segment_of, flow->nodes[head_of[node]].block);
    if (is_head[node]) segments->heads[segment] = flow->nodes[node].block;
    map_put(unit, &cutter.segment_of, flow->nodes[node].block, segment);
  }
  segments->exits = unit_alloc(unit, segments->exit_count, sizeof(Exit));
  Type result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  if (result != unit->void_type) segments->returned = build_variable(unit, function, result);

  open_edges(&cutter, is_head);
  ValueList instructions = instructions_of(unit, function);
  for (size_t i = 0; i < instructions.count; i++)
    if (segment_at(&cutter, instructions.items[i]) != BEFORE_FIRST) carry(&cutter, instructions.items[i]);
  return *segments;
}
