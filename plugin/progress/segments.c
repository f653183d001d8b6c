// Values that outlive their segment travel in variables. Two values share one unless a thread could hold both between
// segments, so a function needs about as many registers as before.
#include "plugin/progress/segments.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/code_motion.h"
#include <stdlib.h>

enum { BEFORE_FIRST = -1 };

// A variable, and the run of segments on the way into which it holds something.
typedef struct {
  Value variable;
  int first, last;
} Lifetime;

enum { NO_EXIT = -1 };

typedef struct {
  Unit *unit;
  Cfg cfg;
  Segments segments;
  Entrances *entrances;
  Map segment_of; // By block.
  Lifetime *lifetimes;
  size_t lifetime_count;
  // Lists of exits: by segment the first that leads into it or out of it, and by exit the next.
  int *first_into, *next_into, *first_out_of, *next_out_of;
  Value *needs; // By segment, the value that was last found to be needed there.
  Value *loads; // By segment, the latest load on entry.
  int *stack;
} Cutter;

void set_twin(Unit *unit, Entrances *entrances, Value original, Value twin) {
  map_put(unit, &entrances->twin_numbers, original, (int)entrances->twins.count);
  list_add(unit, &entrances->twins, twin);
}

Value twin_of(const Entrances *entrances, Value original) {
  const int number = map_get(&entrances->twin_numbers, original);
  return number == NOT_FOUND ? NULL : entrances->twins.items[number];
}

// A block at which two segments meet must head one itself. Lanes then also join there, as they did before.
static bool *find_heads(Unit *unit, const Cfg *cfg, const Map *cuts, int *head_of) {
  bool *is_head = unit_alloc(unit, cfg->count, sizeof(bool));
  for (int node = 0; node < cfg->count; node++) is_head[node] = node <= 1 || map_has(cuts, cfg->nodes[node].block);
  for (bool again = true; again;) {
    again = false;
    for (int node = 0; node < cfg->count; node++) head_of[node] = NOT_FOUND;
    for (int node = 0; node < cfg->count; node++) {
      if (is_head[node]) head_of[node] = node;
      for (int i = 0; i < cfg->nodes[node].successor_count; i++) {
        int next = cfg->nodes[node].successors[i];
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

static Value new_variable(Cutter *cutter, Type type, int first, int last) {
  Value variable = build_variable(cutter->unit, cutter->cfg.function, type);
  cutter->lifetimes[cutter->lifetime_count++] = (Lifetime){variable, first, last};
  return variable;
}

static int by_start(const void *left, const void *right) {
  const Lifetime *a = *(const Lifetime *const *)left, *b = *(const Lifetime *const *)right;
  return a->first != b->first ? a->first - b->first : (a > b) - (a < b);
}

// A linear scan, as in a register allocator.
static void share_variables(Cutter *cutter) {
  Unit *unit = cutter->unit;
  Lifetime **order = (Lifetime **)unit_alloc(unit, cutter->lifetime_count, sizeof *order);
  for (size_t i = 0; i < cutter->lifetime_count; i++) order[i] = &cutter->lifetimes[i];
  qsort((void *)order, cutter->lifetime_count, sizeof *order, by_start);
  size_t kept = 0; // Those that keep their own variable move to the front.
  for (size_t i = 0; i < cutter->lifetime_count; i++) {
    Lifetime *own = order[i];
    Type type = LLVMGetAllocatedType(own->variable);
    size_t free = 0;
    while (free < kept && (order[free]->last >= own->first || LLVMGetAllocatedType(order[free]->variable) != type))
      free++;
    if (free < kept) {
      order[free]->last = own->last;
      replace_instruction(own->variable, order[free]->variable);
      continue;
    }
    order[kept++] = own;
    list_add(unit, &cutter->segments.variables, own->variable);
  }
}

static Value load_on_entry(Cutter *cutter, int segment, Value variable) {
  if (cutter->loads[segment] && LLVMGetOperand(cutter->loads[segment], 0) == variable) return cutter->loads[segment];
  Value first = first_after_phis(cutter->segments.heads[segment]);
  build_before(cutter->unit, first);
  return cutter->loads[segment] = LLVMBuildLoad2(cutter->unit->builder, LLVMGetAllocatedType(variable), variable, "");
}

static void store_on_exit(Cutter *cutter, Block exit, Value value, Value variable) {
  build_at_end(cutter->unit, exit);
  LLVMBuildStore(cutter->unit->builder, value, variable);
}

static Block add_exit(Cutter *cutter, int from, int to) {
  Block block = LLVMAppendBasicBlockInContext(cutter->unit->context, cutter->cfg.function, "");
  int exit = cutter->segments.exit_count++;
  cutter->segments.exits[exit] = (Exit){block, from, to};
  if (to != THREAD_ENDS) cutter->next_into[exit] = cutter->first_into[to], cutter->first_into[to] = exit;
  if (from != BEFORE_FIRST) cutter->next_out_of[exit] = cutter->first_out_of[from], cutter->first_out_of[from] = exit;
  map_put(cutter->unit, &cutter->segment_of, block, from);
  return block;
}

static void replace_return(Cutter *cutter, Value instruction, int segment) {
  Block exit = add_exit(cutter, segment, THREAD_ENDS);
  build_before(cutter->unit, instruction);
  LLVMBuildBr(cutter->unit->builder, exit);
  replace_instruction(instruction, NULL);
}

// Each edge into a head becomes an exit, and the head's phis become variables.
static void open_edges(Cutter *cutter, const bool *is_head) {
  const Cfg *cfg = &cutter->cfg;
  Block *sources = (Block *)unit_alloc(cutter->unit, cutter->segments.exit_count, sizeof(Block));
  cutter->segments.exit_count = 0;
  for (const Node *node = cfg->nodes; node < cfg->nodes + cfg->count; node++) {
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
  for (int segment = 0; segment < cutter->segments.count; segment++)
    for (Value phi; (phi = LLVMIsAPHINode(LLVMGetFirstInstruction(cutter->segments.heads[segment])));) {
      Value variable = new_variable(cutter, LLVMTypeOf(phi), segment, segment);
      for (int exit = cutter->first_into[segment]; exit != NO_EXIT; exit = cutter->next_into[exit]) {
        unsigned incoming = 0;
        while (LLVMGetIncomingBlock(phi, incoming) != sources[exit]) incoming++;
        store_on_exit(cutter, cutter->segments.exits[exit].block, LLVMGetIncomingValue(phi, incoming), variable);
      }
      Value load = load_on_entry(cutter, segment, variable), twin = twin_of(cutter->entrances, phi);
      for (int i = 0; i < cutter->entrances->count; i++)
        if (cutter->entrances->items[i].head == cutter->segments.heads[segment])
          store_on_exit(cutter, cutter->entrances->items[i].block, twin, variable);
      set_twin(cutter->unit, cutter->entrances, load, twin);
      replace_instruction(phi, load);
    }
}

static int segment_at(const Cutter *cutter, Value instruction) {
  return map_get(&cutter->segment_of, LLVMGetInstructionParent(instruction));
}

// Marks the segments on the paths from `home` to `segment`, and widens the lifetime to hold them.
static void mark_needed(const Cutter *cutter, Value value, int segment, int home, Lifetime *lifetime) {
  int depth = 0;
  for (cutter->stack[depth++] = segment; depth;) {
    segment = cutter->stack[--depth];
    if (segment == home || cutter->needs[segment] == value) continue;
    cutter->needs[segment] = value;
    if (segment < lifetime->first) lifetime->first = segment;
    if (segment > lifetime->last) lifetime->last = segment;
    for (int exit = cutter->first_into[segment]; exit != NO_EXIT; exit = cutter->next_into[exit])
      cutter->stack[depth++] = cutter->segments.exits[exit].from;
  }
}

static void carry(Cutter *cutter, Value value) {
  int home = segment_at(cutter, value);
  Lifetime lifetime = {NULL, cutter->segments.count, BEFORE_FIRST};
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
    mark_needed(cutter, value, segment_at(cutter, LLVMGetUser(use)), home, &lifetime);
  if (lifetime.last == BEFORE_FIRST) return;

  ValueList users = users_of(cutter->unit, value);
  Value variable = new_variable(cutter, LLVMTypeOf(value), lifetime.first, lifetime.last);
  for (size_t i = 0; i < users.count; i++) {
    int segment = segment_at(cutter, users.items[i]);
    if (segment != home) replace_operand(users.items[i], value, load_on_entry(cutter, segment, variable));
  }
  for (int i = cutter->first_out_of[home]; i != NO_EXIT; i = cutter->next_out_of[i]) {
    const Exit *exit = &cutter->segments.exits[i];
    if (exit->to != THREAD_ENDS && cutter->needs[exit->to] == value)
      store_on_exit(cutter, exit->block, value, variable);
  }
  for (int i = 0; i < cutter->entrances->count; i++) {
    const Entrance *entrance = &cutter->entrances->items[i];
    if (cutter->needs[map_get(&cutter->segments.numbers, entrance->head)] == value)
      store_on_exit(cutter, entrance->block, twin_of(cutter->entrances, value), variable);
  }
}

static int *new_exit_list(Unit *unit, int count) {
  int *list = unit_alloc(unit, count, sizeof(int));
  for (int i = 0; i < count; i++) list[i] = NO_EXIT;
  return list;
}

Segments cut_into_segments(Unit *unit, Value function, const Map *cuts, Entrances *entrances) {
  // What the entry block computes is there for all segments, and what is uniform there stays so.
  llvm_split_block(LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(function)));
  Cutter cutter = {.unit = unit, .cfg = cfg_of(unit, function), .entrances = entrances};
  const Cfg *cfg = &cutter.cfg;
  Segments *segments = &cutter.segments;
  int *head_of = unit_alloc(unit, cfg->count, sizeof(int));
  bool *is_head = find_heads(unit, cfg, cuts, head_of);

  segments->heads = (Block *)unit_alloc(unit, cfg->count, sizeof(Block));
  map_put(unit, &cutter.segment_of, cfg->nodes[0].block, BEFORE_FIRST);
  for (int node = 0; node < cfg->count; node++) {
    segments->exit_count += cfg->nodes[node].successor_count + 1;
    if (node == 0) continue;
    int segment = is_head[node] ? segments->count++ : map_get(&cutter.segment_of, cfg->nodes[head_of[node]].block);
    if (is_head[node]) map_put(unit, &segments->numbers, segments->heads[segment] = cfg->nodes[node].block, segment);
    map_put(unit, &cutter.segment_of, cfg->nodes[node].block, segment);
  }
  segments->exits = unit_alloc(unit, segments->exit_count, sizeof(Exit));
  cutter.first_into = new_exit_list(unit, segments->count);
  cutter.first_out_of = new_exit_list(unit, segments->count);
  cutter.next_into = new_exit_list(unit, segments->exit_count);
  cutter.next_out_of = new_exit_list(unit, segments->exit_count);
  cutter.stack = new_exit_list(unit, segments->exit_count);
  cutter.needs = (Value *)unit_alloc(unit, segments->count, sizeof(Value));
  cutter.loads = (Value *)unit_alloc(unit, segments->count, sizeof(Value));
  // A phi needs a variable for its edges, and its value may need another.
  cutter.lifetimes = unit_alloc(unit, 2 * instructions_of(unit, function).count, sizeof(Lifetime));

  open_edges(&cutter, is_head);
  ValueList instructions = instructions_of(unit, function);
  for (size_t i = 0; i < instructions.count; i++)
    if (segment_at(&cutter, instructions.items[i]) != BEFORE_FIRST) carry(&cutter, instructions.items[i]);
  share_variables(&cutter);
  return *segments;
}
