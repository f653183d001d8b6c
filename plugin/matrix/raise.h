#pragma once
#include "plugin/matrix/regions.h"

// Replaces the products of a guarded region by the matrix unit's instructions.
void raise_region(Unit *unit, const Regions *regions, const Region *region);
