// Volta's independent thread scheduling, in software.
#pragma once
#include "plugin/flow.h"

// Rewrites the function of `flow` so that a waiting thread lets the other lanes of its wave run.
void schedule_threads(Unit *unit, const Flow *flow, Value *spin_loops);
