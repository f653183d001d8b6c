// What the two products of halves share: their tiling, their peer and their check. A is by rows, and B by columns.
#pragma once
#include "bench/kernels/support/matrix.h"

// A block has 128 by 128 sums. Each 32 of its threads have 32 by 64.
constexpr int TILE = 128, DEPTH = 32, THREADS = 256, ROWS = WARP, COLUMNS = 64;
using Tile = SharedTile<TILE, DEPTH, THREADS>;

__device__ inline unsigned own_top() { return threadIdx.x / WARP % (TILE / ROWS) * ROWS; }
__device__ inline unsigned own_left() { return threadIdx.x / WARP / (TILE / ROWS) * COLUMNS; }

template <class Multiply> __device__ void for_each_tile(const __half *a, const __half *b, int k, Multiply multiply) {
  __shared__ Tile tile_a, tile_b;
  for (int start = 0; start < k; start += DEPTH) {
    tile_a.fill(a + (size_t)blockIdx.y * TILE * k + start, k);
    tile_b.fill(b + (size_t)blockIdx.x * TILE * k + start, k);
    __syncthreads();
    multiply(tile_a, tile_b);
    __syncthreads();
  }
}

__device__ inline float *own_corner(float *c, int n) {
  return c + (size_t)(blockIdx.y * TILE + own_top()) * n + blockIdx.x * TILE + own_left();
}

#ifdef BENCH_HIP
__global__ void __launch_bounds__(THREADS) gemm(const __half *a, const __half *b, float *c, int n, int k) {
  Sums sums[ROWS / 16][COLUMNS / 16] = {};
  for_each_tile(a, b, k, [&](const Tile &tile_a, const Tile &tile_b) {
#pragma unroll
    for (int step = 0; step < DEPTH; step += STEP)
#pragma unroll
      for (int i = 0; i < ROWS / 16; i++)
#pragma unroll
        for (int j = 0; j < COLUMNS / 16; j++)
          sums[i][j] =
              MULTIPLY(load_factor(&tile_b.at[own_left() + j * 16 + own_line()][step + own_depth()]),
                       load_factor(&tile_a.at[own_top() + i * 16 + own_line()][step + own_depth()]), sums[i][j]);
  });
#pragma unroll
  for (int i = 0; i < ROWS / 16; i++) {
    float *row = own_corner(c, n) + (i * 16 + own_line()) * n + line_of_sum(0);
#pragma unroll
    for (int j = 0; j < COLUMNS / 16; j++)
#pragma unroll
      for (int sum = 0; sum < SUMS; sum++) row[j * 16 + line_of_sum(sum) - line_of_sum(0)] = sums[i][j][sum];
  }
}
#endif

inline int run_gemm(void (*kernel)(const __half *, const __half *, float *, int, int)) {
  int m = is_timed() ? 2048 : TILE, n = m, k = 2048;
  Array<__half> a = random_halves(m * k), b = random_halves(k * n);
  Array<float> c(m * n);
  return benchmark([&] { kernel<<<dim3(n / TILE, m / TILE), THREADS>>>(a.device, b.device, c.device, n, k); },
                   [&] {
                     c.fetch();
                     for (int i = 0; i < m * n; i += m / 16 + 1) {
                       double sum = 0;
                       for (int j = 0; j < k; j++)
                         sum += __half2float(a[i / n * k + j]) * __half2float(b[i % n * k + j]);
                       expect(c[i], sum, 1e-3);
                     }
                   });
}
