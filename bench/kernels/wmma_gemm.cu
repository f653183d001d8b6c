// A product of halves with nvcuda::wmma. Its peer has the same tiling, in AMD's built-ins.
// group: matrix
// gpus: gfx90a gfx942 gfx950 gfx1100 gfx1151 gfx1201
#include "bench/kernels/support/gemm.h"

#ifndef BENCH_HIP
#include <mma.h>
using namespace nvcuda::wmma;

__global__ void __launch_bounds__(THREADS) gemm(const __half *a, const __half *b, float *c, int n, int k) {
  fragment<accumulator, 16, 16, 16, float> sums[ROWS / 16][COLUMNS / 16];
  for (auto &row : sums)
    for (auto &sum : row) fill_fragment(sum, 0.0f);
  for_each_tile(a, b, k, [&](const Tile &tile_a, const Tile &tile_b) {
#pragma unroll
    for (int step = 0; step < DEPTH; step += 16) {
      fragment<matrix_a, 16, 16, 16, __half, row_major> rows[ROWS / 16];
      fragment<matrix_b, 16, 16, 16, __half, col_major> columns;
#pragma unroll
      for (int i = 0; i < ROWS / 16; i++) load_matrix_sync(rows[i], &tile_a.at[own_top() + i * 16][step], DEPTH + 8);
#pragma unroll
      for (int j = 0; j < COLUMNS / 16; j++) {
        load_matrix_sync(columns, &tile_b.at[own_left() + j * 16][step], DEPTH + 8);
#pragma unroll
        for (int i = 0; i < ROWS / 16; i++) mma_sync(sums[i][j], rows[i], columns, sums[i][j]);
      }
    }
  });
#pragma unroll
  for (int i = 0; i < ROWS / 16; i++)
#pragma unroll
    for (int j = 0; j < COLUMNS / 16; j++)
      store_matrix_sync(own_corner(c, n) + i * 16 * n + j * 16, sums[i][j], n, mem_row_major);
}
#endif

int main() { return run_gemm(gemm); }
