// Zeros whose sign the back end has lost, and a value that only its source lane has set.
#include "tests/support/check.h"
#include <cuda_fp16.h>

__global__ void from_zero(float *out, const float *zero) { *out = 1 / (0 - zero[threadIdx.x]); }

__global__ void round_product(__half *out, const float *zero, float factor) {
  *out = __float2half(zero[threadIdx.x] * factor);
}

__global__ void broadcast(float *out, const float *zero) {
  float shared;
  if (threadIdx.x == 3) shared = *zero + 7;
  // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage,clang-diagnostic-sometimes-uninitialized): CUDA allows it.
  out[threadIdx.x] = __shfl_sync(FULL, shared, 3);
}

int main() {
  float *zero = zeroed<float>(1), *inverse = zeroed<float>(1);
  __half *product = zeroed<__half>(1);
  float *shared = zeroed<float>(32);
  from_zero<<<1, 1>>>(inverse, zero);
  round_product<<<1, 1>>>(product, zero, -1);
  broadcast<<<1, 32>>>(shared, zero);
  finish();
  EQ(*inverse == INFINITY, true);
  EQ(__half_as_ushort(*product), 0x8000);
  for (int lane = 0; lane < 32; lane++) EQ(shared[lane], 7);
  return verdict();
}
