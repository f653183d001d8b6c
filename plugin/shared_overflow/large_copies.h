#pragma once
#include "plugin/ir/ir.h"

bool is_large_copy(Value function);
// `fits` says that the kernel's static shared memory leaves room in the LDS for what a copy adds.
void offer_large_copy(Unit *unit, Value kernel, bool fits);
