// The sum of an array: a grid-stride loop, shuffles, shared memory, and one atomic for each block.
// group: warp
#include "bench/kernels/support/harness.h"

__device__ float sum_to_first_lane(float value) {
  for (int offset = WARP / 2; offset > 0; offset /= 2) value += __shfl_down_sync(FULL, value, offset);
  return value;
}

__global__ void reduce(const float *in, float *out, int n) {
  __shared__ float partial[1024 / WARP];
  float sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) sum += in[i];
  int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
  sum = sum_to_first_lane(sum);
  if (lane == 0) partial[warp] = sum;
  __syncthreads();
  if (warp == 0) {
    sum = sum_to_first_lane(threadIdx.x < blockDim.x / WARP ? partial[lane] : 0);
    if (lane == 0) atomicAdd(out, sum);
  }
}

int main() {
  int n = scaled(32768);
  Array<float> in = random_floats(n), out(1);
  return benchmark([&] { reduce<<<n / 2048, 256>>>(in.device, out.device, n); },
                   [&] {
                     double sum = 0;
                     for (int i = 0; i < n; i++) sum += in[i];
                     out.fetch();
                     expect(out[0], sum, 1e-3);
                   });
}
