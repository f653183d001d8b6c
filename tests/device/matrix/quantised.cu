// A product of quantised blocks: B and the scales are loaded by hand, and each block's sums are scaled and added up.
// All of that may move into the matrix unit's layout.
#include "tests/support/check.h"
#include <cuda_fp16.h>
#include <initializer_list>

enum { SIDE = 16, WORDS = 8, BLOCKS = 3, MOST_WARPS = 3 };

struct __align__(16) Block {
  int a[SIDE][WORDS], b[SIDE][WORDS];
  float row_scales[SIDE];
  half column_scales[SIDE];
};

// With `overwrites`, the scales change in memory between their loads and their use.
template <bool overwrites> __global__ void multiply(float *out, const Block *in, int count) {
  __shared__ Block blocks[MOST_WARPS];
  const unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32, g = lane / 4, t = lane % 4;
  Block &block = blocks[warp];
  float sums[2][4] = {};
  for (int k = 0; k < count; k++) {
    __syncthreads();
#pragma unroll
    for (unsigned i = 0; i < sizeof block / 128; i++)
      ((int *)&block)[i * 32 + lane] = ((const int *)&in[warp * BLOCKS + k])[i * 32 + lane];
    if (lane < 24) ((int *)block.row_scales)[lane] = ((const int *)in[warp * BLOCKS + k].row_scales)[lane];
    __syncthreads();
    const int a[] = {block.a[g][t], block.a[g + 8][t], block.a[g][t + 4], block.a[g + 8][t + 4]};
    float rows[2] = {block.row_scales[g], 0};
    if (overwrites) {
      __syncwarp();
      block.row_scales[g] = 100;
      __syncwarp();
    }
    rows[1] = block.row_scales[g + 8];
#pragma unroll
    for (int j = 0; j < 2; j++) {
      int c[4] = {};
      asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, "
          "%3};"
          : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3])
          : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(block.b[8 * j + g][t]), "r"(block.b[8 * j + g][t + 4]));
#pragma unroll
      for (int i = 0; i < 4; i++)
        sums[j][i] += (float)c[i] * rows[i / 2] * __half2float(block.column_scales[8 * j + 2 * t + i % 2]);
    }
  }
  for (int j = 0; j < 2; j++)
    for (int i = 0; i < 4; i++) out[(warp * SIDE + g + i / 2 * 8) * SIDE + 8 * j + 2 * t + i % 2] = sums[j][i];
}

static float expected(const Block *blocks, int row, int column) {
  float sum = 0;
  for (const Block *block = blocks; block < blocks + BLOCKS; block++) {
    int dot = 0;
    for (int k = 0; k < 4 * WORDS; k++)
      dot += ((const int8_t *)block->a[row])[k] * ((const int8_t *)block->b[column])[k];
    sum += (float)dot * block->row_scales[row] * __half2float(block->column_scales[column]);
  }
  return sum;
}

int main() {
  Block *in = zeroed<Block>(size_t{MOST_WARPS} * BLOCKS);
  float *out = zeroed<float>(size_t{MOST_WARPS} * SIDE * SIDE);
  unsigned state = 1;
  const auto next = [&] { return state = state * 1664525 + 1013904223; };
  for (Block *block = in; block < in + size_t{MOST_WARPS} * BLOCKS; block++)
    for (int line = 0; line < SIDE; line++) {
      for (int word = 0; word < WORDS; word++) block->a[line][word] = (int)next(), block->b[line][word] = (int)next();
      block->row_scales[line] = (float)((next() >> 30) + 1),
      block->column_scales[line] = __float2half((float)(next() >> 30) - 1.5F);
    }
  for (const auto kernel : {multiply<false>, multiply<true>}) {
    kernel<<<1, 32 * MOST_WARPS>>>(out, in, BLOCKS);
    finish();
    for (int i = 0; i < MOST_WARPS * SIDE * SIDE; i++)
      NEAR(out[i], expected(&in[i / (SIDE * SIDE) * BLOCKS], i / SIDE % SIDE, i % SIDE), 0);
  }
  return verdict();
}
