// What an instruction means to the memory model.
#pragma once
#include "plugin/ir/ir.h"

typedef enum { SCOPE_THREAD, SCOPE_WAVE, SCOPE_BLOCK, SCOPE_DEVICE, SCOPE_SYSTEM } Scope;

// Both are false for anything but a fence or an atomic access.
bool acquires(Value instruction);
bool releases(Value instruction);
Scope scope_of_atomic(Unit *unit, Value instruction);

bool is_atomic_update(Value instruction);
// The address of a load, a store or an atomic, or the destination of a memcpy or its kin. NULL for anything else.
Value address_touched(Value instruction);
// The address space of the object there. Generic if that is not known.
unsigned space_touched(Value instruction);
