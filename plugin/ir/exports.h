// Variables that the runtime finds by name in a code object.
#pragma once
#include "plugin/ir/ir.h"

void export_variable(Value variable);
Value add_exported_variable(Unit *unit, const char *name, Value initial);
// One that the runtime also writes.
Value add_runtime_variable(Unit *unit, const char *name, Value initial);
// One that is named after a kernel.
void add_companion(Unit *unit, Value kernel, const char *suffix, const void *bytes, size_t size);
