// The loads of __ldg and ld.global.nc, by which a program says that the kernel does not write what they read.
#pragma once
#include "plugin/ir/ir.h"

void mark_read_only(Unit *unit, Value load);
bool is_marked_read_only(Unit *unit, Value load);
