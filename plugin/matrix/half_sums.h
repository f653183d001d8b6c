// Adds a product's floats to a sum that is kept in halves.
#pragma once
#include "plugin/ir/ir.h"

// `pair` is an i32 that holds two halves, and so is the result.
Value add_to_halves(Unit *unit, Value pair, Value low, Value high);
