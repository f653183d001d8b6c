// A single-precision matrix product, with tiles in shared memory and a 4 by 4 patch in each thread's registers.
#include "bench/kernels/support/harness.h"

constexpr int TILE = 64, DEPTH = 16, PATCH = 4, THREADS = TILE * TILE / (PATCH * PATCH);

__global__ void __launch_bounds__(THREADS) sgemm(const float *a, const float *b, float *c, int n, int k) {
  __shared__ float tile_a[DEPTH][TILE], tile_b[DEPTH][TILE];
  int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
  int row = threadIdx.x / (TILE / PATCH) * PATCH, column = threadIdx.x % (TILE / PATCH) * PATCH;
  float sums[PATCH][PATCH] = {};
  for (int start = 0; start < k; start += DEPTH) {
    for (int i = threadIdx.x; i < TILE * DEPTH; i += THREADS) {
      tile_a[i % DEPTH][i / DEPTH] = a[(top + i / DEPTH) * k + start + i % DEPTH];
      tile_b[i / TILE][i % TILE] = b[(start + i / TILE) * n + left + i % TILE];
    }
    __syncthreads();
#pragma unroll
    for (int step = 0; step < DEPTH; step++)
      for (int i = 0; i < PATCH; i++)
        for (int j = 0; j < PATCH; j++) sums[i][j] += tile_a[step][row + i] * tile_b[step][column + j];
    __syncthreads();
  }
  for (int i = 0; i < PATCH; i++)
    for (int j = 0; j < PATCH; j++) c[(top + row + i) * n + left + column + j] = sums[i][j];
}

int main() {
  int m = scaled(64), n = 128, k = 128;
  Array<float> a = random_floats(m * k), b = random_floats(k * n), c(m * n);
  return benchmark([&] { sgemm<<<dim3(n / TILE, m / TILE), THREADS>>>(a.device, b.device, c.device, n, k); },
                   [&] {
                     c.fetch();
                     for (int i = 0; i < m * n; i++) {
                       double sum = 0;
                       for (int j = 0; j < k; j++) sum += a[i / n * k + j] * b[j * n + i % n];
                       expect(c[i], sum, 1e-4);
                     }
                   });
}
