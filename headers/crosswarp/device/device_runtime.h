// The runtime's device side, which sources for NVRTC name with no include. Only a call that reaches the GPU's code is an error.
#pragma once
#include <builtin_types.h>

#define __CROSSWARP_OF_DEVICE_RUNTIME                                                                                  \
  __device__ __attribute__((error("AMD GPUs have no device runtime; make this call on the host")))

extern "C" {
__CROSSWARP_OF_DEVICE_RUNTIME cudaError_t cudaMalloc(void **, size_t);
__CROSSWARP_OF_DEVICE_RUNTIME cudaError_t cudaFree(void *);
__CROSSWARP_OF_DEVICE_RUNTIME cudaError_t cudaGetDevice(int *);
__CROSSWARP_OF_DEVICE_RUNTIME cudaError_t cudaGetDeviceCount(int *);
__CROSSWARP_OF_DEVICE_RUNTIME cudaError_t cudaGetLastError();
__CROSSWARP_OF_DEVICE_RUNTIME cudaError_t cudaPeekAtLastError();
__CROSSWARP_OF_DEVICE_RUNTIME const char *cudaGetErrorName(cudaError_t);
__CROSSWARP_OF_DEVICE_RUNTIME const char *cudaGetErrorString(cudaError_t);
__CROSSWARP_OF_DEVICE_RUNTIME cudaError_t cudaMemcpyAsync(void *, const void *, size_t, cudaMemcpyKind, cudaStream_t = 0);
__CROSSWARP_OF_DEVICE_RUNTIME cudaError_t cudaMemsetAsync(void *, int, size_t, cudaStream_t = 0);
__CROSSWARP_OF_DEVICE_RUNTIME cudaError_t cudaStreamCreateWithFlags(cudaStream_t *, unsigned);
__CROSSWARP_OF_DEVICE_RUNTIME cudaError_t cudaStreamDestroy(cudaStream_t);
}
