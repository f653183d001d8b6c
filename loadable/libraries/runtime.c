// libcuda.so.1, with FOR_DRIVER, and libcudart.so.
#define __CROSSWARP_LOADABLE
#include "loadable/libraries/symbols.h"
#include <cudaGL.h>
#include <cudaProfiler.h>
#include <cuda_gl_interop.h>
#include <cuda_profiler_api.h>

#define ALSO(function, symbol) ALIAS(#function, #symbol)
#define INSTEAD(function, symbol) ALIAS(#function, #symbol) HIDE(#function)
#define PER_THREAD(function, symbol)
#include "loadable/libraries/exports.def"
