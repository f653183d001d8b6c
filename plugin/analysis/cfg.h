// A function's control-flow graph (CFG). Its blocks stand in an order in which each loop is one run, led by its header,
// and other edges point forwards.
#pragma once
#include "plugin/ir/map.h"

enum { NO_LOOP = -1 };

typedef struct {
  Block block;
  int loop_end; // For a header, the last node of its loop. Else NO_LOOP.
  int *successors, successor_count;
  int predecessor_count; // Edges, from blocks that can be reached.
} Node;

typedef struct {
  Value function;
  Node *nodes;
  int count;
  Map index; // By block. Blocks that can't be reached are left out.
} Cfg;

Cfg cfg_of(Unit *unit, Value function);
int node_of(const Cfg *cfg, Value instruction);
bool loop_contains(const Cfg *cfg, int header, int node);
// The header of the innermost loop that holds a node, or NO_LOOP.
int loop_around(const Cfg *cfg, int node);
// The one node that leads back to `header`, if its other way leaves the loop. Else NOT_FOUND.
int exiting_latch(const Cfg *cfg, int header);
// A flag for each node of a loop, from its header on.
bool *new_loop_marks(Unit *unit, const Cfg *cfg, int header);
// Whether each trip around the loop passes a node that is marked in such flags.
bool every_trip_passes(Unit *unit, const Cfg *cfg, int header, const bool *marked);
// Marks each node from which a marked one can be reached without leaving a node of `stops`, which may be NULL.
void spread_backwards(const Cfg *cfg, bool *marked, const bool *stops);
// `uniform` holds the branches on which all lanes agree.
bool is_divergent_branch(const Cfg *cfg, const Map *uniform, int node);
