// The parts of a kernel to which its hazards are confined.
//
// All the lanes of a wave that have anything left to do enter a region together. It ends at the kernel's end, or at a
// barrier if it holds none. So a lane that is through can wait there for the others without holding any of them up.
#pragma once
#include "plugin/progress/hazards.h"
#include "plugin/progress/zones.h"

typedef struct Region {
  int entry, exit; // The region begins with the branch of the first of these nodes, and ends before the second.
  bool ends_kernel;
  int *nodes, count; // In the order of the CFG.
  struct Region *next;
} Region;

// Splits the blocks at which a region could begin or end. Call it before making the CFG.
void prepare_for_regions(Unit *unit, Value kernel);
// NULL if there would be too many.
Region *find_hazard_regions(Unit *unit, const Cfg *cfg, const Zones *zones, const Hazards *hazards);
// Moves a region into a function of its own, and gives the call. NULL if it can't move.
Value outline_region(Unit *unit, const Cfg *cfg, const Region *region);
