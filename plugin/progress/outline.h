#pragma once
#include "plugin/ir/ir.h"

// Blocks that are entered only at `first`, and left only for `end`.
typedef struct {
  Block first, end;
} Run;

// Moves each run into a function of its own. One that allocates stack stays where it is.
void outline_runs(Unit *unit, const Run *runs, int count);
