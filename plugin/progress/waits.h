// The two ways in which a thread waits for others: at a primitive, and in a loop that polls memory.
#pragma once
#include "plugin/flow.h"
#include "plugin/primitives.h"

// The primitive at which `instruction` may have to wait, or NOT_PRIMITIVE.
Primitive wait_at(Value instruction);
bool has_full_mask(Value call);

// Whether `instruction` is written to see what other threads store: a volatile or atomic read.
bool polls_memory(Value instruction);
// For each node, NULL or, if it heads a loop that may not end until another thread writes, the read that it polls.
Value *find_spin_loops(Unit *unit, const Flow *flow);

// An attribute of functions that wait only for the host or for other waves, and need their lanes to stay together.
#define RUNS_IN_LOCKSTEP "crosswarp-lockstep"
// Gives it to a function of ROCm's device library that waits, and keeps that from being inlined.
void keep_in_lockstep(Unit *unit, Value function);

// The address space that a load, a store or an atomic touches. Generic for anything else.
unsigned space_touched(Value instruction);
