// What the functions of a module do that bears on forward progress, and the ways to bring their waits into a kernel.
#pragma once
#include "plugin/analysis/waits.h"

// Marks each function with what it and its callees do: see waits.h. A call through a pointer that may wait becomes a
// choice of direct calls. Returns whether any function waits.
bool summarise_calls(Unit *unit);
bool waits_inside(Value function);
bool is_waiting_call(Value instruction);

// Inlines the kernel's waiting calls. Does nothing and returns false if they recurse, or would multiply its size.
bool inline_waits(Unit *unit, Value kernel);
// The way for those: gives the kernel one copy of each waiting function, with jumps in place of calls and returns.
void embed_waits(Unit *unit, Value kernel);
