// Lists of values, and the walks that make them.
#pragma once
#include "plugin/ir/unit.h"

typedef struct {
  Value *items;
  size_t count, capacity;
} ValueList;

void list_add(Unit *unit, ValueList *list, Value value);
void list_add_once(Unit *unit, ValueList *list, Value value);
bool list_has(const ValueList *list, Value value);

// Snapshots, so that the caller may change the code while it walks them.
ValueList defined_functions(Unit *unit);
ValueList instructions_of(Unit *unit, Value function);
ValueList users_of(Unit *unit, Value value);
ValueList calls_to(Unit *unit, const char *name);
