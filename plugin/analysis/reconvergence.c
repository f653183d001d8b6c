// Follows the lanes of a wave from a divergent branch until they are at one place again.
#include "plugin/analysis/reconvergence.h"

Divergence divergence_in(Unit *unit, const Cfg *cfg, const bool *followed, int first) {
  return (Divergence){cfg, followed, first, unit_alloc(unit, 2 * (size_t)cfg->count + 1, sizeof(Place)), 0};
}

int last_node_of(const Cfg *cfg, Place place) { return place.repeats ? cfg->nodes[place.node].loop_end : place.node; }

// Inner loops repeat before outer ones that end at the same node.
static int64_t turn_of(const Cfg *cfg, Place place) {
  return (int64_t)last_node_of(cfg, place) * (cfg->count + 1) + (place.repeats ? cfg->count - place.node : 0);
}

// The places are kept latest first.
static void add_place(Divergence *divergence, int from, int to) {
  Place place = to < divergence->first ? (Place){divergence->cfg->count, false} : (Place){to, to <= from};
  if (!divergence->followed[place.node]) return;
  int at = divergence->count;
  int64_t turn = turn_of(divergence->cfg, place);
  while (at > 0 && turn_of(divergence->cfg, divergence->places[at - 1]) < turn) at--;
  if (at > 0 && turn_of(divergence->cfg, divergence->places[at - 1]) == turn) return;
  for (int i = divergence->count++; i > at; i--) divergence->places[i] = divergence->places[i - 1];
  divergence->places[at] = place;
}

void pass_node(Divergence *divergence, Place place, int node) {
  const Node *at = &divergence->cfg->nodes[node];
  if (LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(at->block))) add_place(divergence, node, divergence->cfg->count);
  for (int i = 0; i < at->successor_count; i++)
    if (!place.repeats || !loop_contains(divergence->cfg, place.node, at->successors[i]))
      add_place(divergence, node, at->successors[i]);
}

void diverge_at(Divergence *divergence, int branch) {
  divergence->count = 0;
  pass_node(divergence, (Place){branch, false}, branch);
}

bool take_next_lanes(Divergence *divergence, Place *place) {
  if (divergence->count < 2) return false;
  *place = divergence->places[--divergence->count];
  return true;
}

static bool is_reducible(Unit *unit, const Cfg *cfg) {
  int *header_of = unit_alloc(unit, cfg->count, sizeof(int)); // Of the innermost loop around a node, its own aside.
  for (int node = 0, open = NO_LOOP; node < cfg->count; node++) {
    while (open != NO_LOOP && !loop_contains(cfg, open, node)) open = header_of[open];
    header_of[node] = open;
    if (cfg->nodes[node].loop_end != NO_LOOP) open = node;
  }
  for (int node = 0; node < cfg->count; node++)
    for (int i = 0; i < cfg->nodes[node].successor_count; i++) {
      int header = header_of[cfg->nodes[node].successors[i]];
      if (header != NO_LOOP && !loop_contains(cfg, header, node)) return false;
    }
  return true;
}

void make_loops_reducible(Unit *unit, Value function) {
  Cfg cfg = cfg_of(unit, function);
  if (!is_reducible(unit, &cfg)) llvm_run_passes(unit->host, function, "lower-switch,fix-irreducible");
}
