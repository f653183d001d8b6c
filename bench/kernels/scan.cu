// An inclusive prefix sum of each block's elements: a scan of each warp, then of the warps' totals.
// group: warp
#include "bench/kernels/support/harness.h"

__device__ int warp_scan(int value, int lane) {
#pragma unroll
  for (int offset = 1; offset < WARP; offset *= 2) {
    int below = __shfl_up_sync(FULL, value, offset);
    if (lane >= offset) value += below;
  }
  return value;
}

__global__ void scan(const int *in, int *out, int n) {
  __shared__ int totals[WARP];
  int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
  int value = warp_scan(i < n ? in[i] : 0, lane);
  if (lane == WARP - 1) totals[warp] = value;
  __syncthreads();
  if (warp == 0) totals[lane] = warp_scan(lane < (int)blockDim.x / WARP ? totals[lane] : 0, lane);
  __syncthreads();
  if (warp > 0) value += totals[warp - 1];
  if (i < n) out[i] = value;
}

int main() {
  int n = scaled(8192);
  Array<int> in(n, [](size_t) { return random_bits() % 1000; }), out(n);
  return benchmark([&] { scan<<<n / 256, 256>>>(in.device, out.device, n); },
                   [&] {
                     out.fetch();
                     for (int i = 0; i < n; i++) expect(out[i], in[i] + (i % 256 ? out[i - 1] : 0));
                   });
}
