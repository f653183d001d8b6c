// Makes each row of functions.def a function that calls RCCL's, and adds those that need no RCCL.
#pragma once
#include <crosswarp/libraries/common/invoke.h>
#include <crosswarp/libraries/common/scope.h>
#include <crosswarp/libraries/common/wrappers.h>
#include <crosswarp/libraries/nccl/types.h>
#include <crosswarp/runtime/cudart/unsupported.h>

__CROSSWARP_API const struct __crosswarp_vendor_library *__crosswarp_rccl(void) {
  static const struct __crosswarp_vendor_library library = {
      "CROSSWARP_RCCL", "librccl.so.1", "librccl.so.1",
      "NCCL needs AMD's RCCL (the package rccl, or Debian's librccl-dev), which could not be loaded"};
  return &library;
}

__CROSSWARP_API ncclResult_t __crosswarp_nccl_result(int result) {
  return result < 0 ? ncclSystemError : (ncclResult_t)result;
}

__CROSSWARP_API cudaStream_t __crosswarp_nccl_stream(const ncclResult_t *status, cudaStream_t stream) {
  (void)status;
  return __crosswarp_vendor_stream(stream);
}

// RCCL takes the bits of 8-bit floats for those of the GPU's own formats, which on some are not NVIDIA's.
__CROSSWARP_API ncclDataType_t __crosswarp_nccl_number(ncclResult_t *status, ncclDataType_t type) {
  if (type != ncclFloat8e4m3 && type != ncclFloat8e5m2) return type;
  __crosswarp_say_once("a reduction of 8-bit floats", "not supported with AMD's RCCL; reduce halves");
  *status = ncclInvalidArgument;
  return type;
}

#define __CROSSWARP_NCCL(name, signature)                                                                              \
  __CROSSWARP_API ncclResult_t nccl##name(__CROSSWARP_PARAMETERS(signature)) {                                         \
    ncclResult_t __status = __crosswarp_usable() ? ncclSuccess : ncclUnhandledCudaError;                               \
    __CROSSWARP_EACH(CHECK, signature)                                                                                 \
    if (__status) return __status;                                                                                     \
    return __crosswarp_nccl_result(                                                                                    \
        __CROSSWARP_INVOKE(__crosswarp_rccl(), "nccl" #name, __CROSSWARP_ARGUMENTS(signature)));                       \
  }
#include <crosswarp/libraries/nccl/functions.def>
#undef __CROSSWARP_NCCL

__CROSSWARP_API ncclResult_t ncclGroupStart(void) {
  return __crosswarp_nccl_result(__CROSSWARP_INVOKE_BARE(__crosswarp_rccl(), "ncclGroupStart"));
}

__CROSSWARP_API ncclResult_t ncclGroupEnd(void) {
  return __crosswarp_nccl_result(__CROSSWARP_INVOKE_BARE(__crosswarp_rccl(), "ncclGroupEnd"));
}

__CROSSWARP_API ncclResult_t ncclGetVersion(int *version) {
  if (version) *version = NCCL_VERSION_CODE;
  return version ? ncclSuccess : ncclInvalidArgument;
}

// Through our runtime, which must know each allocation.
__CROSSWARP_API ncclResult_t ncclMemAlloc(void **memory, size_t size) {
  return cudaMalloc(memory, size) ? ncclUnhandledCudaError : ncclSuccess;
}
__CROSSWARP_API ncclResult_t ncclMemFree(void *memory) {
  return cudaFree(memory) ? ncclUnhandledCudaError : ncclSuccess;
}

__CROSSWARP_API const char *ncclGetErrorString(ncclResult_t result) {
  const char *absence = __crosswarp_rccl()->absence;
  if (result == ncclSystemError && __crosswarp_was_said(absence)) return absence;
  switch (result) {
#define __CROSSWARP_RESULT(name, description)                                                                          \
  case name: return description;
    __CROSSWARP_NCCL_RESULTS(__CROSSWARP_RESULT)
#undef __CROSSWARP_RESULT
  default: return "unrecognized result";
  }
}

__CROSSWARP_API const char *ncclGetLastError(ncclComm_t comm) {
  const char *text = __crosswarp_rccl()->absence;
  (void)__CROSSWARP_WITH_FUNCTION(__crosswarp_rccl(), "ncclGetLastError",
                                  !(text = ((const char *(*)(ncclComm_t))__function)(comm)));
  return text;
}

#define __CROSSWARP_LACKS(name, advice) __CROSSWARP_REFUSE(ncclResult_t, nccl##name, advice, ncclInvalidUsage)
__CROSSWARP_LACKS(CommInitRankScalable, "call ncclCommInitRankConfig")
__CROSSWARP_LACKS(CommShrink, "call ncclCommSplit")
__CROSSWARP_LACKS(CommWindowRegister, "call ncclCommRegister")
__CROSSWARP_LACKS(CommWindowDeregister, "call ncclCommDeregister")
__CROSSWARP_LACKS(GroupSimulateEnd, "call ncclGroupEnd")
#undef __CROSSWARP_LACKS
