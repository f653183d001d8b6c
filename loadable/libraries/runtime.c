// libcuda.so.1, with FOR_DRIVER, and libcudart.so.
#define __CROSSWARP_LOADABLE
#include "loadable/libraries/symbols.h"
#include <crosswarp/runtime/types/config.h>

enum { NOT_SUPPORTED = 801 }; // In both APIs

// Loaders ask for old names that they never call, and give up if one is missing.
#define ALSO(function, symbol) ALIAS(#function, #symbol)
#define INSTEAD(function, symbol)                                                                                      \
  __crosswarp_pragma(redefine_extname function symbol) int old_##function(void) __asm__(#function);                    \
  int old_##function(void) { return NOT_SUPPORTED; }
#define PER_THREAD(function, symbol)
#include "loadable/libraries/exports.def"

#include <cudaGL.h>
#include <cudaProfiler.h>
#include <cuda_gl_interop.h>
#include <cuda_profiler_api.h>
