// libnvJitLink.so. NVIDIA's header calls each function by a name that holds its release.
#define __CROSSWARP_LOADABLE
#include "loadable/libraries/symbols.h"
#include <nvJitLink.h>

#if __CROSSWARP_CUDA_13
#define IN_RELEASE(name, minor) ALIAS(name, "__" name "_13_" #minor)
#else
#define IN_RELEASE(name, minor) ALIAS(name, "__" name "_12_" #minor)
#endif
#define IN_THREE(name, first, second, third) IN_RELEASE(name, first) IN_RELEASE(name, second) IN_RELEASE(name, third)
#define __CROSSWARP_IN_JIT(name, ...) IN_THREE(#name, 0, 1, 2) IN_THREE(#name, 3, 4, 5) IN_THREE(#name, 6, 8, 9)
#include <crosswarp/runtime/types/jit_link.def>
