// Whether a thread could wait for a lane of its own wave that the hardware has set aside.
#pragma once
#include "plugin/flow.h"

// A call or a polling read at which that could happen, or NULL. `spin_loops` is from find_spin_loops.
Value find_hazard(Unit *unit, const Flow *flow, Value *spin_loops);
