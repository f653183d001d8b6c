// Attributes of functions and calls, and metadata of instructions. Passes tell each other things through these.
#pragma once
#include "plugin/ir/unit.h"

// A function's string attribute, or NULL.
const char *string_attribute(Unit *unit, Value function, const char *key);
void set_string_attribute(Unit *unit, Value function, const char *key, const char *value);
void remove_string_attribute(Value function, const char *key);
// The processor that the module's functions are for, or NULL if it defines none.
const char *target_name(Unit *unit);

// LLVM's own, such as noinline. The kind is 0 for one that this LLVM lacks.
unsigned attribute_kind(const char *name);
bool has_attribute(Value function, const char *name);
void add_attribute(Unit *unit, Value function, const char *name);
void remove_attribute(Value function, const char *name);

// A mark is a string attribute with no value.
void add_mark(Unit *unit, Value function_or_call, const char *mark);
bool has_mark(Value function_or_call, const char *mark);
// Whether `instruction` is a call that has the mark, or whose function has.
bool call_has_mark(Value instruction, const char *mark);

unsigned metadata_kind(Unit *unit, const char *name);
// Attaches empty metadata of this kind.
void set_mark(Unit *unit, Value instruction, const char *name);
