// nvJitLink, for C and C++. A program links nothing for it, and needs an installed crosswarp and its clang when it
// runs.
#ifndef nvJitLink_INCLUDED
#define nvJitLink_INCLUDED
#include <stdint.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/runtime/core/jit.h>
#include <crosswarp/runtime/types/jit_link.h>

#define __CROSSWARP_IN_JIT(name, parameters, arguments)                                                                \
  __CROSSWARP_CALL_JIT(nvJitLinkResult, name, name, NVJITLINK_ERROR_INTERNAL, parameters, arguments)
#include <crosswarp/runtime/types/jit_link.def>
#undef __CROSSWARP_IN_JIT

__CROSSWARP_API nvJitLinkResult nvJitLinkVersion(unsigned *major, unsigned *minor) {
  if (!major || !minor) return NVJITLINK_ERROR_NULL_INPUT;
  *major = CROSSWARP_CUDA_VERSION / 1000, *minor = CROSSWARP_CUDA_VERSION % 1000 / 10;
  return NVJITLINK_SUCCESS;
}

#ifdef __cplusplus
}
#endif

#endif
