// Reads a launch's sizes from the hidden kernel arguments.
#pragma once
#include "plugin/ir/ir.h"

// Says that a load or a call gives a number from `low` to `high`.
void set_range(Unit *unit, Value value, uint64_t low, uint64_t high);
// Loads a number between `least` and `largest` from the hidden kernel arguments, or from before them, as 32 bits.
Value load_hidden(Unit *unit, Type type, int64_t offset, uint64_t least, uint64_t largest);

// Loads a field of struct __crosswarp_allocation_bounds.
Value load_bound(Unit *unit, unsigned allocation, size_t offset);

// These are for a folded grid. The first loads a field of struct __crosswarp_last_argument.
Value load_last(Unit *unit, size_t offset, uint64_t least, uint64_t largest);
Value part_mask(Unit *unit);
// The grid's own size along x, and its own place or size along z, given the dispatch's.
Value build_unfolded_width(Unit *unit);
Value build_unfolded_z(Unit *unit, Value z);
