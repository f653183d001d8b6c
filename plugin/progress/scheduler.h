// Volta's independent thread scheduling, in software.
#pragma once
#include "plugin/analysis/cfg.h"

// Rewrites the function of `cfg` so that a waiting thread lets the other lanes of its wave run.
void schedule_threads(Unit *unit, const Cfg *cfg, Value *spin_loops);
