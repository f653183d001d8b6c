#pragma once
#include "plugin/ir/ir.h"

bool is_large_copy(Value function);
// One that can't have a copy is marked, so that the runtime refuses it more than the LDS.
void offer_large_copy(Unit *unit, Value kernel, bool is_possible);
