// What earlier passes leave for describe_launches.
#pragma once
#include "headers/crosswarp/runtime/layouts/launch_layout.h"
#include "plugin/ir/ir.h"

// Keeps, until the last stage, what the runtime must know of a kernel. `areas` is 0 if it borrows none.
void note_overflow(Unit *unit, Value kernel, unsigned areas, unsigned static_bytes);
bool has_overflow(Value kernel);
void note_bounded_arguments(Unit *unit, Value kernel, const struct __crosswarp_argument_place *places, unsigned count);
