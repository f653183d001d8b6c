// Makes the barriers on the sides of a branch one barrier, so that the kernel needs no scheduler for them.
#pragma once
#include "plugin/analysis/cfg.h"

// Merges the first barrier of each path from the node `branch`. False if they don't pair up. `cfg` is stale after.
bool merge_barriers(Unit *unit, const Cfg *cfg, int branch);
