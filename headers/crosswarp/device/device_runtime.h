// The runtime's device side, which sources for NVRTC name with no include. A call that a kernel can reach is an error.
#pragma once
#include <builtin_types.h>

typedef const __attribute__((address_space(4))) char *__crosswarp_constant_text;

// The plugin reports each call of __crosswarp_error that is left after optimisation.
#define __CROSSWARP_OF_DEVICE_RUNTIME(Result, name, ...)                                                               \
  inline __device__ __attribute__((always_inline, nodebug)) Result name(__VA_ARGS__) {                                 \
    __crosswarp_error((__crosswarp_constant_text) "AMD GPUs have no device runtime; call " #name " on the host");      \
    return {};                                                                                                         \
  }

extern "C" {
__device__ void __crosswarp_error(__crosswarp_constant_text);
__CROSSWARP_OF_DEVICE_RUNTIME(cudaError_t, cudaMalloc, void **, size_t)
__CROSSWARP_OF_DEVICE_RUNTIME(cudaError_t, cudaFree, void *)
__CROSSWARP_OF_DEVICE_RUNTIME(cudaError_t, cudaGetDevice, int *)
__CROSSWARP_OF_DEVICE_RUNTIME(cudaError_t, cudaGetDeviceCount, int *)
__CROSSWARP_OF_DEVICE_RUNTIME(cudaError_t, cudaGetLastError)
__CROSSWARP_OF_DEVICE_RUNTIME(cudaError_t, cudaPeekAtLastError)
__CROSSWARP_OF_DEVICE_RUNTIME(const char *, cudaGetErrorName, cudaError_t)
__CROSSWARP_OF_DEVICE_RUNTIME(const char *, cudaGetErrorString, cudaError_t)
__CROSSWARP_OF_DEVICE_RUNTIME(cudaError_t, cudaMemcpyAsync, void *, const void *, size_t, cudaMemcpyKind,
                              cudaStream_t = 0)
__CROSSWARP_OF_DEVICE_RUNTIME(cudaError_t, cudaMemsetAsync, void *, int, size_t, cudaStream_t = 0)
__CROSSWARP_OF_DEVICE_RUNTIME(cudaError_t, cudaStreamCreateWithFlags, cudaStream_t *, unsigned)
__CROSSWARP_OF_DEVICE_RUNTIME(cudaError_t, cudaStreamDestroy, cudaStream_t)
}
