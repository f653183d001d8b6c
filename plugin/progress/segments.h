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

typedef struct {
  Block *heads; // In the order of the CFG. The entry block belongs to no segment, and has one exit, to the first.
  int count;
  Exit *exits;
  int exit_count;
} Segments;

// `cuts` holds the blocks that must head a segment.
Segments cut_into_segments(Unit *unit, Value function, const Map *cuts);
