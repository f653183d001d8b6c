// A histogram of bytes, gathered in shared memory.
#include "bench/kernels/support/harness.h"

constexpr int BINS = 256;

__global__ void histogram(const unsigned char *in, unsigned *bins, int n) {
  __shared__ unsigned local[BINS];
  for (int i = threadIdx.x; i < BINS; i += blockDim.x) local[i] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) atomicAdd(&local[in[i]], 1);
  __syncthreads();
  for (int i = threadIdx.x; i < BINS; i += blockDim.x) atomicAdd(&bins[i], local[i]);
}

int main() {
  int n = scaled(32768);
  Array<unsigned char> in(n, [](size_t) { return random_bits(); });
  Array<unsigned> bins(BINS);
  return benchmark([&] { histogram<<<n / 4096, 256>>>(in.device, bins.device, n); },
                   [&] {
                     bins.fetch();
                     for (int i = 0; i < n; i++) bins[in[i]]--;
                     for (int i = 0; i < BINS; i++) expect(bins[i], 0);
                   });
}
