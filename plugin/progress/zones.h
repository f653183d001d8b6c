// What a wave runs while a branch holds its lanes apart.
#pragma once
#include "plugin/analysis/cfg.h"

// Groups of lanes, as bits.
enum { GROUP_WARP = 1, GROUP_WAVE = 2 };

// All by node. Lanes that only go on to end, or to fail, are never missed.
typedef struct {
  bool *is_divergent;    // Some lanes of the wave may be elsewhere meanwhile.
  unsigned char *splits; // The groups that its branch may leave incomplete at a wait.
} Zones;

// Each return must stand in a block of its own. `spin_loops` is from find_spin_loops.
Zones find_zones(Unit *unit, const Cfg *cfg, Value *spin_loops);
