// Code of any size, to see how the plugin's time grows: KERNELS kernels of STEPS steps each.
#include "bench/kernels/support/reductions.h"
#ifndef KERNELS
#define KERNELS 1
#endif
#ifndef STEPS
#define STEPS 1
#endif

template <int STEP> __device__ __forceinline__ float steps(const float *in, int *counts, int n, float value) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) value += __expf(in[i + STEP]);
  if (__ballot_sync(FULL, value > STEP) >> threadIdx.x % WARP & 1) atomicAdd(&counts[STEP], 1);
  value = block_sum(value);
  if constexpr (STEP > 1) return steps<STEP - 1>(in, counts, n, value);
  return value;
}

template <int ID> __global__ void kernel(const float *in, float *out, int *counts, int n) {
  out[threadIdx.x] = steps<STEPS>(in, counts, n, ID);
}

template <int COUNT> void launch_all() {
  kernel<COUNT><<<1, WARP>>>(nullptr, nullptr, nullptr, 0);
  if constexpr (COUNT > 1) launch_all<COUNT - 1>();
}
template void launch_all<KERNELS>();
