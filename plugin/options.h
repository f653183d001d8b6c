// The switches that users set with -DCROSSWARP_OPTIONS=name=on,name=off. They are kept as function attributes.
#pragma once
#include "plugin/unit.h"

//      constant             name                    default
#define OPTION_TABLE(X)                                                                                                \
  X(OPTION_TUNE_SHUFFLES, "tune-shuffles", true)                                                                       \
  X(OPTION_INDEPENDENT_THREADS, "independent-threads", true)                                                           \
  X(OPTION_HOST_MEMORY_ATOMICS, "host-memory-atomics", true)

#define OPTION_CONSTANT(constant, name, initial) constant,
typedef enum { OPTION_TABLE(OPTION_CONSTANT) OPTION_COUNT } Option;
#undef OPTION_CONSTANT

bool option_is_on(Unit *unit, Value function, Option option);
// Whether the module is compiled with -fgpu-rdc.
bool is_relocatable(Unit *unit);
