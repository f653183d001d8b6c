// Whether a thread could wait for a lane of its own wave that the hardware has set aside.
#pragma once
#include "plugin/analysis/cfg.h"

typedef struct {
  Value wait; // A call or a polling read at which that could happen, or NULL.
  int branch; // The node at which the lanes part.
} Hazard;

// `spin_loops` is from find_spin_loops.
Hazard find_hazard(Unit *unit, const Cfg *cfg, Value *spin_loops);
