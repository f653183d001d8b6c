// The shared variables of a kernel, and their sizes.
#pragma once
#include "plugin/ir/ir.h"

enum { LARGEST_AREA = 1 << 20 };

unsigned round_up(uint64_t bytes, unsigned alignment);
unsigned alignment_of(Value variable);
// 0 for the dynamic shared memory.
unsigned size_of(Unit *unit, Value variable);
bool is_shared_variable(Value value);
// With those of its callees.
ValueList variables_of(Unit *unit, Value kernel);
unsigned static_bytes_of(Unit *unit, Value kernel);
