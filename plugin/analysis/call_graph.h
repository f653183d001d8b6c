// Who calls whom, and copies of what one kernel calls.
#pragma once
#include "plugin/ir/ir.h"

// The functions with a body that `function` reaches by direct calls.
ValueList callees_of(Unit *unit, Value function);
// Copies `callees`, and makes the kernel and the copies call the copies. Returns those.
ValueList copy_callees(Unit *unit, Value kernel, const ValueList *callees);
// Whether a function that is no kernel may be called through a pointer.
bool is_address_taken(Value function);

// The functions with a body that the kernel may call, through pointers too.
ValueList reached_functions(Unit *unit, Value kernel);
// Copies those, so that the kernel runs nothing but itself and the copies. Returns the copies.
ValueList copy_reached_functions(Unit *unit, Value kernel);
