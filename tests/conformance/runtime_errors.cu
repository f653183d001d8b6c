// CUDA's error numbers, names and last-error rule, and the properties that programs branch on.
#include "tests/support/check.h"

__global__ void report_arch(int *arch) {
#ifdef __CUDA_ARCH__
  *arch = __CUDA_ARCH__;
#endif
}

int main() {
  int *arch = zeroed<int>(1);
  void *memory;
  EQ(cudaMalloc(&memory, (size_t)1 << 50), 2);
  EQ(cudaPeekAtLastError(), cudaErrorMemoryAllocation);
  EQ(cudaGetLastError(), cudaErrorMemoryAllocation);
  EQ(cudaGetLastError(), cudaSuccess);
  EQ(cudaSetDevice(999), 101);
  EQ(strcmp(cudaGetErrorName(cudaGetLastError()), "cudaErrorInvalidDevice"), 0);
  EQ(strcmp(cudaGetErrorString(cudaSuccess), "no error"), 0);
  EQ(cudaFree(nullptr), cudaSuccess);

  report_arch<<<1, 2048>>>(arch);
  EQ(cudaGetLastError() != cudaSuccess, true);
  finish();
  EQ(*arch, 0);

  report_arch<<<1, 1>>>(arch);
  finish();
  cudaDeviceProp properties;
  OK(cudaGetDeviceProperties(&properties, 0));
  EQ(properties.warpSize, 32);
  EQ(properties.maxThreadsPerBlock, 1024);
  EQ(*arch > 0 && properties.major * 100 + properties.minor * 10 >= *arch, true);
  return verdict();
}
