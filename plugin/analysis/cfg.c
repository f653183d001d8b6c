// Bourdoncle's weak topological order ("Efficient chaotic iteration strategies with widenings", 1993). Unlike natural
// loops it covers irreducible ones too.
#include "plugin/analysis/cfg.h"
#include <limits.h>

enum { UNSEEN = 0, PLACED = INT_MAX };

typedef struct {
  Unit *unit;
  Map numbers;
  Block *stack;
  Node *nodes; // Filled from the back.
  int depth, last_number, front;
} Search;

static int number_of(const Search *search, Block block) {
  int number = map_get(&search->numbers, block);
  return number == NOT_FOUND ? UNSEEN : number;
}

static int visit(Search *search, Block block) {
  int own = ++search->last_number, lowest = PLACED;
  map_put(search->unit, &search->numbers, block, own);
  search->stack[search->depth++] = block;
  Value terminator = LLVMGetBasicBlockTerminator(block);
  unsigned successor_count = LLVMGetNumSuccessors(terminator);
  for (unsigned i = successor_count; i-- > 0;) {
    Block successor = LLVMGetSuccessor(terminator, i);
    int reached = number_of(search, successor) == UNSEEN ? visit(search, successor) : number_of(search, successor);
    if (reached < lowest) lowest = reached;
  }
  if (lowest < own) return lowest;

  map_put(search->unit, &search->numbers, block, PLACED);
  while (search->stack[--search->depth] != block)
    map_put(search->unit, &search->numbers, search->stack[search->depth], UNSEEN);
  int loop_end = lowest == own ? search->front - 1 : NO_LOOP;
  for (unsigned i = successor_count; i-- > 0;)
    if (number_of(search, LLVMGetSuccessor(terminator, i)) == UNSEEN) visit(search, LLVMGetSuccessor(terminator, i));
  search->nodes[--search->front] = (Node){.block = block, .loop_end = loop_end};
  return PLACED;
}

Cfg cfg_of(Unit *unit, Value function) {
  int limit = (int)LLVMCountBasicBlocks(function);
  Search search = {.unit = unit,
                   .stack = (Block *)unit_alloc(unit, limit, sizeof(Block)),
                   .nodes = unit_alloc(unit, limit, sizeof(Node)),
                   .front = limit};
  visit(&search, LLVMGetEntryBasicBlock(function));
  Cfg cfg = {.function = function, .nodes = search.nodes + search.front, .count = limit - search.front};
  for (int i = 0; i < cfg.count; i++) map_put(unit, &cfg.index, cfg.nodes[i].block, i);
  for (Node *node = cfg.nodes; node < cfg.nodes + cfg.count; node++) {
    if (node->loop_end != NO_LOOP) node->loop_end -= search.front;
    Value terminator = LLVMGetBasicBlockTerminator(node->block);
    node->successor_count = (int)LLVMGetNumSuccessors(terminator);
    node->successors = unit_alloc(unit, node->successor_count, sizeof(int));
    for (int i = 0; i < node->successor_count; i++) {
      node->successors[i] = map_get(&cfg.index, LLVMGetSuccessor(terminator, i));
      cfg.nodes[node->successors[i]].predecessor_count++;
    }
  }
  return cfg;
}

int node_of(const Cfg *cfg, Value instruction) { return map_get(&cfg->index, LLVMGetInstructionParent(instruction)); }

bool loop_contains(const Cfg *cfg, int header, int node) {
  return node >= header && node <= cfg->nodes[header].loop_end;
}

int loop_around(const Cfg *cfg, int node) {
  int header = node;
  while (header != NO_LOOP && !loop_contains(cfg, header, node)) header--;
  return header;
}

int exiting_latch(const Cfg *cfg, int header) {
  int latch = NOT_FOUND, ways_back = 0;
  for (int node = header; loop_contains(cfg, header, node); node++)
    for (int i = 0; i < cfg->nodes[node].successor_count; i++)
      if (cfg->nodes[node].successors[i] == header) latch = node, ways_back++;
  if (ways_back != 1 || !is_conditional_branch(LLVMGetBasicBlockTerminator(cfg->nodes[latch].block))) return NOT_FOUND;
  const int *ways = cfg->nodes[latch].successors;
  return loop_contains(cfg, header, ways[ways[0] == header]) ? NOT_FOUND : latch;
}

bool *new_loop_marks(Unit *unit, const Cfg *cfg, int header) {
  return unit_alloc(unit, (size_t)cfg->nodes[header].loop_end - header + 1, sizeof(bool));
}

bool every_trip_passes(Unit *unit, const Cfg *cfg, int header, const bool *marked) {
  bool *reached = new_loop_marks(unit, cfg, header);
  reached[0] = true;
  for (int at = header; at <= cfg->nodes[header].loop_end; at++)
    for (int i = 0; reached[at - header] && !marked[at - header] && i < cfg->nodes[at].successor_count; i++) {
      int next = cfg->nodes[at].successors[i];
      if (next == header) return false;
      if (loop_contains(cfg, header, next)) reached[next - header] = true;
    }
  return true;
}

void spread_backwards(const Cfg *cfg, bool *marked, const bool *stops) {
  for (bool grew = true; grew;) {
    grew = false;
    for (int node = cfg->count; node-- > 0;)
      for (int i = 0; !marked[node] && !(stops && stops[node]) && i < cfg->nodes[node].successor_count; i++)
        grew |= marked[node] = marked[cfg->nodes[node].successors[i]];
  }
}

bool is_divergent_branch(const Cfg *cfg, const Map *uniform, int node) {
  return cfg->nodes[node].successor_count > 1 && !map_has(uniform, LLVMGetBasicBlockTerminator(cfg->nodes[node].block));
}
