// What a value of a region is in other lanes, with as few cross-lane reads in loops as may be.
#pragma once
#include "plugin/matrix/loads.h"
#include "plugin/matrix/regions.h"

typedef struct Viewpoint Viewpoint;

typedef struct {
  LaneReader reader;
  Unit *unit;
  const Regions *regions;
  const Region *region;
  Viewpoint *viewpoints;
} OtherLanes;

OtherLanes other_lanes_in(Unit *unit, const Regions *regions, const Region *region);

// How the lanes run at `value`. Anything from outside the region counts as diverged.
Lanes lanes_at(const Region *region, Value value);
// Puts the builder at the first place in the region where the whole wave has `value`.
void build_after_in(Unit *unit, const Region *region, Value value);
// Whether a loop of the region holds the instruction.
bool is_in_loop(const OtherLanes *lanes, Value instruction);
