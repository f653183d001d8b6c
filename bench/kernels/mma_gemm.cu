// A product of halves with ldmatrix and mma.sync. Its peer has the same tiling, in AMD's built-ins.
// group: matrix
// gpus: gfx90a gfx942 gfx950 gfx1100 gfx1151 gfx1201
#include "bench/kernels/support/gemm.h"

#ifndef BENCH_HIP
__global__ void __launch_bounds__(THREADS) gemm(const __half *a, const __half *b, float *c, int n, int k) {
  unsigned lane = threadIdx.x % WARP;
  float sums[ROWS / 16][COLUMNS / 8][4] = {};
  for_each_tile(a, b, k, [&](const Tile &tile_a, const Tile &tile_b) {
#pragma unroll
    for (int step = 0; step < DEPTH; step += 16) {
      unsigned rows[ROWS / 16][4], columns[4];
#pragma unroll
      for (int i = 0; i < ROWS / 16; i++)
        load_matrices<false>(rows[i], &tile_a.at[own_top() + i * 16 + lane % 16][step + lane / 16 * 8]);
#pragma unroll
      for (int j = 0; j < COLUMNS / 8; j++) {
        if (j % 2 == 0)
          load_matrices<false>(columns,
                               &tile_b.at[own_left() + j * 8 + lane / 16 * 8 + lane % 8][step + lane / 8 % 2 * 8]);
#pragma unroll
        for (int i = 0; i < ROWS / 16; i++) mma(sums[i][j], rows[i], &columns[j % 2 * 2]);
      }
    }
  });
#pragma unroll
  for (int i = 0; i < ROWS / 8; i++) {
    float *row = own_corner(c, n) + (i * 8 + lane / 4) * n + lane % 4 * 2;
#pragma unroll
    for (int j = 0; j < COLUMNS / 8; j++)
      *(float2 *)&row[j * 8] = make_float2(sums[i / 2][j][i % 2 * 2], sums[i / 2][j][i % 2 * 2 + 1]);
  }
}
#endif

int main() { return run_gemm(gemm); }
