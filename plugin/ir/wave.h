// Code that asks about the hardware's wave, which holds one warp or two.
#pragma once
#include "plugin/ir/ir.h"

// An integer with a bit for each lane of the wave.
Type wave_mask_type(Unit *unit);
Value build_wave_lane(Unit *unit);
// The active lanes of the wave for which `condition` holds.
Value build_wave_ballot(Unit *unit, Value condition);
// Whether there is any such lane. A branch on this is scalar.
Value build_any_lane(Unit *unit, Value condition);
// True in the lanes of each warp that `lanes` names.
Value build_in_lanes(Unit *unit, uint32_t lanes);
