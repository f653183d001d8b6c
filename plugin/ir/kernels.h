// The kernels of a device module, or their stubs in a host module.
#pragma once
#include "plugin/ir/ir.h"

typedef struct Kernel {
  Value function;
  Value symbol; // Carries the kernel's name. On the host it is the handle by which the runtime knows the kernel.
  struct Kernel *next;
} Kernel;

Kernel *kernels_of(Unit *unit);
// A copy that the runtime may launch instead, and finds by the suffix. Nothing is remarked of it.
Value add_kernel_copy(Unit *unit, Value kernel, const char *suffix);
