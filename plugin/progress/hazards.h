// Whether a thread could wait for a lane of its own wave that the hardware has set aside.
#pragma once
#include "plugin/analysis/cfg.h"

typedef struct {
  ValueList waits;  // The calls and polling reads at which that could happen.
  ValueList causes; // For each, the branch at which the lanes part, or the call itself if its masks may overlap.
  Map overlapping;  // The calls of that second kind.
} Hazards;

// `spin_loops` is from find_spin_loops. The search stops once it has found `most`.
Hazards find_hazards(Unit *unit, const Cfg *cfg, Value *spin_loops, size_t most);
