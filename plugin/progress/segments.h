// Cuts a kernel into segments: pieces with one entry, which a thread runs without waiting. No SSA value passes from
// one to another afterwards, so they can be joined up in any way.
#pragma once
#include "plugin/analysis/cfg.h"

// An open block, through which threads leave a segment.
typedef struct {
  Block block;
  int from, to;
} Exit;

enum { THREAD_ENDS = -1 };

// An open block of a copy of the function, from which threads come over to the top of one of the original's blocks.
typedef struct {
  Block block, head;
} Entrance;

typedef struct {
  Entrance *items;
  int count;
  Map twin_numbers; // By value of the original, where in `twins` the copy's own stands.
  ValueList twins;
} Entrances;

void set_twin(Unit *unit, Entrances *entrances, Value original, Value twin);
// NULL if there is none.
Value twin_of(const Entrances *entrances, Value original);

typedef struct {
  Block *heads; // In the order of the CFG. The entry block belongs to no segment, and has one exit, to the first.
  int count;
  Exit *exits;
  int exit_count;
  Map numbers;         // By head.
  ValueList variables; // Those in which values travel. They are not set at the start.
} Segments;

// `cuts` holds the blocks that must head a segment, with those of the entrances.
Segments cut_into_segments(Unit *unit, Value function, const Map *cuts, Entrances *entrances);
