// Gives a call of a function that we lack a warning that names it and gives the reason. The call then fails.
#pragma once
#include <crosswarp/runtime/core/hip.h>

#if defined(__cplusplus) || __STDC_VERSION__ > 201710L
#define __CROSSWARP_ANY_ARGUMENTS ...
#else
#define __CROSSWARP_ANY_ARGUMENTS
#endif
#ifdef __clang__
#define __CROSSWARP_OPAQUE __CROSSWARP_SELDOM
#else
#define __CROSSWARP_OPAQUE noipa
#endif
// Only a call that is compiled into the program draws the warning, so the optimiser must leave the call alone.
// It rewrites no function whose address is taken.
#define __CROSSWARP_REFUSE(result, name, reason, failure)                                                              \
  __CROSSWARP_LINKAGE __attribute__((__CROSSWARP_HOST_ONLY, __CROSSWARP_OPAQUE,                                        \
                                     __warning__("crosswarp does not support " #name ": " reason))) result             \
  name(__CROSSWARP_ANY_ARGUMENTS) {                                                                                    \
    __asm__ __volatile__("" : : "r"(name));                                                                            \
    return failure;                                                                                                    \
  }
#define __CROSSWARP_REFUSE_IN_RUNTIME(name, reason)                                                                    \
  __CROSSWARP_REFUSE(cudaError_t, name, reason, __crosswarp_fail(cudaErrorNotSupported))

#include <crosswarp/runtime/core/reasons.h>
#define __CROSSWARP_UNSUPPORTED(name, reason) __CROSSWARP_REFUSE_IN_RUNTIME(name, __CROSSWARP_NO_##reason)
#include <crosswarp/runtime/cudart/unsupported.def>
#undef __CROSSWARP_UNSUPPORTED
