// The promise by which the back end may use an atomic that does nothing on host or managed memory.
#pragma once
#include "plugin/ir/ir.h"

void promise_device_memory(Unit *unit, Value atomic, bool promises);
bool is_promised_device_memory(Unit *unit, Value atomic);
