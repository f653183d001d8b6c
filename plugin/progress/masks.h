// Lanes at one call may give different masks. That is harmless while the masks divide the warp into groups. If one
// names a lane that gives another mask, its lanes must wait for that lane to come round again.
#pragma once
#include "plugin/analysis/cfg.h"

// Those of `calls`, all to the same primitive, at which that may happen.
ValueList find_overlapping_masks(Unit *unit, const Cfg *cfg, const Map *uniform, const ValueList *calls);
