// libnvJitLink.so. NVIDIA's header calls each function by a name that holds its release.
#define __CROSSWARP_LOADABLE
#include "loadable/libraries/symbols.h"
#include <nvJitLink.h>

#if __CROSSWARP_CUDA_13
#define IN_RELEASE(name, minor) ALIAS(name, "__" name "_13_" #minor)
#else
#define IN_RELEASE(name, minor) ALIAS(name, "__" name "_12_" #minor)
#endif
#define __CROSSWARP_IN_JIT(name, parameters, arguments)                                                                \
  IN_RELEASE(#name, 0)                                                                                                 \
  IN_RELEASE(#name, 1) IN_RELEASE(#name, 2) IN_RELEASE(#name, 3) IN_RELEASE(#name, 4) IN_RELEASE(#name, 5)             \
      IN_RELEASE(#name, 6) IN_RELEASE(#name, 8) IN_RELEASE(#name, 9)
#include <crosswarp/runtime/types/jit_link.def>
