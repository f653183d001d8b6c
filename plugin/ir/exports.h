// Variables that the runtime finds by name in a code object.
#pragma once
#include "plugin/ir/ir.h"

// A module's variable that other modules don't see has this suffix until they are linked.
#define PRIVATE_SUFFIX ".private"
#define MANAGED_SUFFIX ".managed"

// Clang makes a managed variable a pointer, beside a variable with the initial value. Gives that one, or NULL.
Value managed_value_of(Unit *unit, Value pointer);

void export_variable(Value variable);
Value add_exported_variable(Unit *unit, const char *name, Value initial);
// One that the runtime also writes.
Value add_runtime_variable(Unit *unit, const char *name, Value initial);
// One that is named after a kernel.
void add_companion(Unit *unit, Value kernel, const char *suffix, const void *bytes, size_t size);
