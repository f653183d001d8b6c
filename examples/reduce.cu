// Sums an array as CUDA programs do: shuffles within a warp, shared memory within a block, an atomic across the grid.
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <vector>

constexpr int BLOCK = 256;

__device__ float warp_sum(float value) {
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_down_sync(0xffffffffU, value, offset);
  return value;
}

__global__ void reduce(const float *values, int count, float *total) {
  __shared__ float warp_sums[BLOCK / 32];
  float sum = 0;
  for (int i = blockIdx.x * BLOCK + threadIdx.x; i < count; i += gridDim.x * BLOCK) sum += values[i];
  sum = warp_sum(sum);
  if (threadIdx.x % 32 == 0) warp_sums[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x < 32) {
    sum = warp_sum(threadIdx.x < BLOCK / 32 ? warp_sums[threadIdx.x] : 0);
    if (threadIdx.x == 0) atomicAdd(total, sum);
  }
}

static void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "reduce: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

int main(int argc, char **argv) {
  const int count = argc > 1 ? std::atoi(argv[1]) : 1 << 20;
  // Small whole numbers add exactly in any order, while the sum stays under 2^24.
  if (count < 1 || count > 1 << 22) {
    std::fputs("usage: reduce [COUNT], from 1 to 4194304\n", stderr);
    return 2;
  }
  std::vector<float> values(count);
  float expected = 0, total = 0, *device_values, *device_total;
  for (int i = 0; i < count; i++) expected += values[i] = i % 7;

  check(cudaMalloc(&device_values, count * sizeof(float)));
  check(cudaMalloc(&device_total, sizeof(float)));
  check(cudaMemcpy(device_values, values.data(), count * sizeof(float), cudaMemcpyHostToDevice));
  check(cudaMemset(device_total, 0, sizeof(float)));
  reduce<<<64, BLOCK>>>(device_values, count, device_total);
  check(cudaGetLastError());
  check(cudaMemcpy(&total, device_total, sizeof(float), cudaMemcpyDeviceToHost));
  check(cudaFree(device_values));
  check(cudaFree(device_total));

  std::printf("sum of %d values: %.0f, expected %.0f\n%s\n", count, total, expected,
              total == expected ? "PASS" : "FAIL");
  return total != expected;
}
