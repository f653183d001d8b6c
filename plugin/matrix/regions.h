// The stretches of a function in which tiles may stay in the matrix unit's layout.
//
// That layout spreads a warp's tile over the whole wave, so all lanes must run together for as long as it is kept.
#pragma once
#include "plugin/analysis/cfg.h"

typedef enum {
  LANES_DIVERGED,    // Some lanes may be elsewhere.
  LANES_RECONVERGED, // All are here, but may have come different ways.
  LANES_CONVERGED,
} Lanes;

typedef struct {
  int first, last; // A run of nodes that is entered at `first` alone.
  Map lanes;       // Lanes, for its blocks and for those that hold only the phis of its loops' exits.
  // Conditions from before the region, as their users and the numbers of their operands. Its lanes stay together if
  // each is the same in all of them.
  ValueList users, operands;
  bool is_certain; // Whoever enters is known to be a whole wave.
  Block entry;     // Set by guard_region.
} Region;

typedef struct {
  Cfg cfg;
  Map uniform; // The values that are the same in all lanes that run together.
  Region *items;
  size_t count;
} Regions;

// Whether this is a product that the GPU has an instruction for.
bool is_native_product(const Unit *unit, Value instruction);
// Every native product is in one region. The function must be in LCSSA form, with simplified loops.
Regions find_regions(Unit *unit, Value function);
// Gives the region an entry block, which only whole waves reach. The others run a copy of the region as it is now.
void guard_region(Unit *unit, const Cfg *cfg, Region *region);
