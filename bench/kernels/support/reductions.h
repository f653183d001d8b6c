// The reductions that CUDA projects keep in a common header.
#pragma once
#include "bench/kernels/support/harness.h"

__device__ __forceinline__ float warp_sum(float value) {
#pragma unroll
  for (int offset = WARP / 2; offset > 0; offset /= 2) value += __shfl_xor_sync(FULL, value, offset);
  return value;
}

__device__ __forceinline__ float warp_max(float value) {
#pragma unroll
  for (int offset = WARP / 2; offset > 0; offset /= 2) value = fmaxf(value, __shfl_xor_sync(FULL, value, offset));
  return value;
}

// Every thread gets the sum.
__device__ __forceinline__ float block_sum(float value) {
  __shared__ float partial[1024 / WARP];
  int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
  value = warp_sum(value);
  __syncthreads();
  if (lane == 0) partial[warp] = value;
  __syncthreads();
  return warp_sum(lane < (int)blockDim.x / WARP ? partial[lane] : 0.0f);
}
