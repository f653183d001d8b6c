// NVRTC, for C and C++. A program links nothing for it, and needs an installed crosswarp and its clang when it runs.
#ifndef __NVRTC_H__
#define __NVRTC_H__
#include <stdlib.h>

#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/libraries/rtc/types.h>
#include <crosswarp/runtime/core/jit.h>

#define __CROSSWARP_IN_JIT(name, parameters, arguments)                                                                \
  __CROSSWARP_CALL_JIT(nvrtcResult, name, name, NVRTC_ERROR_BUILTIN_OPERATION_FAILURE, parameters, arguments)
#include <crosswarp/libraries/rtc/functions.def>
#undef __CROSSWARP_IN_JIT

__CROSSWARP_CALL_JIT(nvrtcResult, __crosswarp_compile_as, nvrtcCompileProgram, NVRTC_ERROR_BUILTIN_OPERATION_FAILURE,
                     (int version, nvrtcProgram program, int count, const char *const *options),
                     (version, program, count, options))

__CROSSWARP_API nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char *const *options) {
  return __crosswarp_compile_as(CROSSWARP_CUDA_VERSION, program, count, options);
}

__CROSSWARP_API const char *nvrtcGetErrorString(nvrtcResult result) {
#define __CROSSWARP_RTC_RESULT(name)                                                                                   \
  if (result == (name)) return #name;
#include <crosswarp/libraries/rtc/results.def>
#undef __CROSSWARP_RTC_RESULT
  return "NVRTC_ERROR unknown";
}

__CROSSWARP_API nvrtcResult nvrtcVersion(int *major, int *minor) {
  if (!major || !minor) return NVRTC_ERROR_INVALID_INPUT;
  *major = CROSSWARP_CUDA_VERSION / 1000, *minor = CROSSWARP_CUDA_VERSION % 1000 / 10;
  return NVRTC_SUCCESS;
}

// Those whose instructions crosswarp translates.
#define __CROSSWARP_RTC_ARCHS {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89}

__CROSSWARP_API nvrtcResult nvrtcGetNumSupportedArchs(int *count) {
  const int archs[] = __CROSSWARP_RTC_ARCHS;
  if (count) *count = sizeof archs / sizeof *archs;
  return count ? NVRTC_SUCCESS : NVRTC_ERROR_INVALID_INPUT;
}

__CROSSWARP_API nvrtcResult nvrtcGetSupportedArchs(int *all) {
  const int archs[] = __CROSSWARP_RTC_ARCHS;
  if (all) __builtin_memcpy(all, archs, sizeof archs);
  return all ? NVRTC_SUCCESS : NVRTC_ERROR_INVALID_INPUT;
}

// No option makes these, so as in NVRTC their size is 0.
#define __CROSSWARP_NEVER_MADE(kind)                                                                                   \
  __CROSSWARP_API nvrtcResult nvrtcGet##kind##Size(nvrtcProgram program, size_t *size) {                               \
    if (size) *size = 0;                                                                                               \
    return !program ? NVRTC_ERROR_INVALID_PROGRAM : size ? NVRTC_SUCCESS : NVRTC_ERROR_INVALID_INPUT;                  \
  }                                                                                                                    \
  __CROSSWARP_API nvrtcResult nvrtcGet##kind(nvrtcProgram program, char *code) {                                       \
    return !program ? NVRTC_ERROR_INVALID_PROGRAM : code ? NVRTC_SUCCESS : NVRTC_ERROR_INVALID_INPUT;                  \
  }
__CROSSWARP_NEVER_MADE(OptiXIR)
__CROSSWARP_NEVER_MADE(NVVM)
#undef __CROSSWARP_NEVER_MADE

// The cache on disk takes the place of precompiled headers.
__CROSSWARP_API nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program) {
  return program ? NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED : NVRTC_ERROR_INVALID_PROGRAM;
}

#if defined(__cplusplus) && defined(NVRTC_GET_TYPE_NAME)
#if NVRTC_GET_TYPE_NAME
#include <crosswarp/libraries/rtc/type_names.h>
#endif
#endif

#ifdef __cplusplus
}
#endif

#endif
