// CUDA's register hints, as attributes of a kernel that has its bound on threads already.
#pragma once
#include "plugin/ir/ir.h"

void set_min_blocks(Unit *unit, Value kernel, uint64_t blocks);
void set_max_registers(Unit *unit, Value kernel, uint64_t registers);
