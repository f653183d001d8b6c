// Makes a call to a runtime function that we lack a compile error that names it and gives the reason.
#pragma once
#include <crosswarp/runtime/types/device.h>

// Only a call that is compiled into the program fails, so a library's unused inline functions may still name these.
#if defined(__cplusplus) || __STDC_VERSION__ > 201710L
#define __CROSSWARP_ANY_ARGUMENTS ...
#else
#define __CROSSWARP_ANY_ARGUMENTS
#endif
#define __CROSSWARP_REFUSE(result, name, reason)                                                                       \
  __CROSSWARP_EXTERN result name(__CROSSWARP_ANY_ARGUMENTS)                                                            \
      __attribute__((__error__("crosswarp does not support " #name ": " reason)));

#include <crosswarp/runtime/core/reasons.h>
#define __CROSSWARP_UNSUPPORTED(name, reason) __CROSSWARP_REFUSE(cudaError_t, name, __CROSSWARP_NO_##reason)
#include <crosswarp/runtime/cudart/unsupported.def>
#undef __CROSSWARP_UNSUPPORTED
