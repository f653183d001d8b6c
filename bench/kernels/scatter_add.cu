// Floats added to a few bins in global memory, by atomics that collide.
// group: idiom
#include "bench/kernels/support/harness.h"

constexpr int BINS = 32;

__global__ void scatter_add(float *sums, const int *bins, const float *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&sums[bins[i]], values[i]);
}

int main() {
  int n = scaled(8192);
  Array<int> bins(n, [](size_t) { return random_bits() % BINS; });
  Array<float> values(n, [](size_t) { return (float)(random_bits() % 4); }), sums(BINS);
  return benchmark([&] { scatter_add<<<n / 256, 256>>>(sums.device, bins.device, values.device, n); },
                   [&] {
                     sums.fetch();
                     for (int i = 0; i < n; i++) sums[bins[i]] -= values[i];
                     for (int i = 0; i < BINS; i++) expect(sums[i], 0);
                   });
}
