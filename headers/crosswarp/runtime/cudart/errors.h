// The last error, the names of errors, and versions.
#pragma once
#include <crosswarp/runtime/core/hip.h>

__CROSSWARP_API cudaError_t cudaPeekAtLastError(void) {
  cudaError_t sticky_error = __crosswarp_sticky_error();
  return sticky_error ? sticky_error : __crosswarp_this_thread()->last_error;
}

__CROSSWARP_API cudaError_t cudaGetLastError(void) {
  struct __crosswarp_thread *thread = __crosswarp_this_thread();
  cudaError_t sticky_error = __crosswarp_sticky_error(), last = thread->last_error;
  thread->last_error = cudaSuccess;
  return sticky_error ? sticky_error : last;
}

// Device code may call these two.
__CROSSWARP_INLINE __attribute__((unused)) __host__ __device__ const char *cudaGetErrorName(cudaError_t error) {
  switch (error) {
#define __CROSSWARP_ERROR(name, number, description)                                                                   \
  case name: return #name;
#include <crosswarp/runtime/types/errors.def>
#undef __CROSSWARP_ERROR
  default: return "unrecognized error code";
  }
}

__CROSSWARP_INLINE __attribute__((unused)) __host__ __device__ const char *cudaGetErrorString(cudaError_t error) {
  switch (error) {
#define __CROSSWARP_ERROR(name, number, description)                                                                   \
  case name: return description;
#include <crosswarp/runtime/types/errors.def>
#undef __CROSSWARP_ERROR
  default: return "unrecognized error code";
  }
}

__CROSSWARP_API cudaError_t cudaRuntimeGetVersion(int *version) {
  if (!version) return __crosswarp_invalid();
  *version = CROSSWARP_CUDA_VERSION;
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaDriverGetVersion(int *version) { return cudaRuntimeGetVersion(version); }
