// Volta's independent thread scheduling, in software.
#pragma once
#include "plugin/progress/lockstep.h"

// Lifetimes and alias scopes are stated in terms of the paths that a scheduler replaces. Call this before the others.
void forget_paths(Unit *unit, Value function);
// Rewrites a function so that a waiting thread lets the other lanes of its wave run. `spin_loops` holds the headers of
// those loops. If there is a `copy`, the function begins with it.
void schedule_threads(Unit *unit, Value function, const Map *spin_loops, LockstepCopy *copy);
