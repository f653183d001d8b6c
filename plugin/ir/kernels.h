// The kernels of a device module, or their stubs in a host module.
#pragma once
#include "plugin/ir/ir.h"

typedef struct Kernel {
  Value function;
  Value symbol; // Carries the kernel's name. On the host it is the handle by which the runtime knows the kernel.
  struct Kernel *next;
} Kernel;

Kernel *kernels_of(Unit *unit);
