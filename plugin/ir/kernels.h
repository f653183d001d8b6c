// The kernels of a device module, or their stubs in a host module.
#pragma once
#include "plugin/ir/ir.h"

typedef struct Kernel {
  Value function;
  Value symbol; // Carries the kernel's name. On the host it is the handle by which the runtime knows the kernel.
  struct Kernel *next;
} Kernel;

enum { MOST_THREADS = 1024 };

// By the launch bounds: the threads of a block that runs a function, and the vector registers that each may have.
unsigned most_threads(Unit *unit, Value function);
unsigned registers_for_thread(Unit *unit, Value function);
// How many waves each SIMD holds, for so many blocks on a unit.
unsigned waves_on_simd(Unit *unit, Value function, uint64_t blocks);

Kernel *kernels_of(Unit *unit);
// A copy that the runtime may launch instead, and finds by the suffix. Nothing is remarked of it.
Value add_kernel_copy(Unit *unit, Value kernel, const char *suffix);
