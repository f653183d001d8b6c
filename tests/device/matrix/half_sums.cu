// When a sum of halves is rounded. Halves above 2048 are even, so 2048 + 1 + 1 grows only if it is rounded once.
#include "tests/support/check.h"
#include <mma.h>

using namespace nvcuda;

// Each eight products add up to 1.
__device__ void add_twice(float *sums) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, half> c;
  wmma::fill_fragment(a, 0.125F);
  wmma::fill_fragment(b, 1.0F);
  wmma::fill_fragment(c, 2048.0F);
  wmma::mma_sync(c, a, b, c);
  sums[0] = c.x[0];

  const unsigned eighths = 0x30003000, ones = 0x3c003c00;
  unsigned upper = 0x68006800, lower = upper;
  asm("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %2, %2, %2}, {%3, %3}, {%0, %1};"
      : "+r"(upper), "+r"(lower)
      : "r"(eighths), "r"(ones));
  sums[1] = __ushort_as_half(lower >> 16);
}

__global__ void as_hopper(float *sums) { add_twice(sums); }
__global__ __attribute__((annotate("crosswarp:round-as-ampere=on"))) void as_ampere(float *sums) { add_twice(sums); }

int main() {
  float *sums = zeroed<float>(4);
  as_hopper<<<1, 64>>>(sums);
  as_ampere<<<1, 64>>>(sums + 2);
  finish();
  for (int i = 0; i < 4; i++) EQ(sums[i], i < 2 ? 2050 : 2048);
  return verdict();
}
