// What earlier passes leave for lower_subnormals.
#pragma once
#include "plugin/ir/ir.h"

// Says that an instruction keeps subnormal floats, also in a function that flushes them.
void mark_keeps_subnormals(Unit *unit, Value instruction);
