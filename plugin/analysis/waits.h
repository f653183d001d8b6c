// The two ways in which a thread waits for others: at a primitive, and in a loop that polls memory.
#pragma once
#include "plugin/analysis/cfg.h"
#include "plugin/analysis/ordering.h"
#include "plugin/analysis/primitives.h"

// The primitive at which `instruction` may have to wait, or NOT_PRIMITIVE.
Primitive wait_at(Value instruction);
bool has_full_mask(Value call);

// Marks of a function, or of a call through a pointer.
#define POLLS "crosswarp-polls"
#define FENCES "crosswarp-fences"
// It waits only for the host or for other waves, and needs its lanes to stay together.
#define RUNS_IN_LOCKSTEP "crosswarp-lockstep"
// Gives the last mark to a function of ROCm's device library that waits, and keeps that from being inlined.
void keep_in_lockstep(Unit *unit, Value function);

// Whether `instruction` is written to see what other threads store: a volatile or atomic read, or a call that has one.
bool polls_memory(Value instruction);
// Whether it may store what another thread can read.
bool writes_for_others(Value instruction);
// Whether it is no fence, but makes the compiler read memory again.
bool clobbers_memory(Value instruction);

// At -O0 every variable is in memory, where no analysis can follow it.
void put_in_registers(Unit *unit, Value function);
// For each node, NULL or, if it heads a loop that may not end until another thread writes, the read that it polls.
Value *find_spin_loops(Unit *unit, const Cfg *cfg);
// The same for every loop that polls, whatever it does with the value.
Value *find_polling_loops(Unit *unit, const Cfg *cfg);
