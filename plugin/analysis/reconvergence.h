// Where the lanes of a wave run after a divergent branch, and where they reconverge.
//
// AMD's back end runs each block of an acyclic stretch once, with all the lanes that have come to it, and holds lanes
// that leave a loop until the last has left. So the lanes are followed in the order of the CFG, earliest first.
#pragma once
#include "plugin/analysis/cfg.h"

// Lanes that stand at the start of a node, or that are to go round its loop again once this trip is over.
typedef struct {
  int node; // The CFG's count for lanes that have left.
  bool repeats;
} Place;

typedef struct {
  const Cfg *cfg;
  const bool *followed; // By node, and one more for leaving. Lanes that go elsewhere are forgotten.
  int first;            // An edge to an earlier node leaves, as a return does.
  Place *places;        // Where lanes wait their turn.
  int count;
} Divergence;

Divergence divergence_in(Unit *unit, const Cfg *cfg, const bool *followed, int first);
// Starts afresh, with lanes on each side of `branch`.
void diverge_at(Divergence *divergence, int branch);
// Takes the lanes that run next. False once all have reconverged, which is at places[0] if any are left.
bool take_next_lanes(Divergence *divergence, Place *place);
// The last node that they run: they run a loop that they repeat to its end.
int last_node_of(const Cfg *cfg, Place place);
// Sends the lanes that were taken from `place` on from one of its nodes.
void pass_node(Divergence *divergence, Place place, int node);

// Gives the function the loops that the back end will see. Call it before making the CFG.
void make_loops_reducible(Unit *unit, Value function);
