// Memory, for the rest of the runtime.
#pragma once
#include "sim/hsa/runtime.h"

U64 device_memory_available(unsigned device);
// Memory that kernels can reach too, for the runtime's own structures.
void *runtime_memory(size_t size);
void runtime_memory_free(void *memory, size_t size);
