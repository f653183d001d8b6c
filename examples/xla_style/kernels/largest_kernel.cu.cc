#include "kernels/largest_kernel.h"
#include <cub/block/block_reduce.cuh>

constexpr int THREADS = 128;

static __global__ void largest_kernel(const float *values, int count, float *largest) {
  using Reduce = cub::BlockReduce<float, THREADS>;
  __shared__ Reduce::TempStorage storage;
  float own = -INFINITY;
  for (int i = static_cast<int>(threadIdx.x); i < count; i += THREADS) own = fmaxf(own, values[i]);
  own = Reduce(storage).Reduce(own, [](float a, float b) { return fmaxf(a, b); });
  if (threadIdx.x == 0) *largest = own;
}

cudaError_t launch_largest(const float *values, int count, float *largest) {
  largest_kernel<<<1, THREADS>>>(values, count, largest);
  return cudaGetLastError();
}
