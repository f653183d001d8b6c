// mma.m8n8k4 for halves (PTX ISA, "Matrix Fragments for mma.m8n8k4 with .f16 floating point type"). Lanes 4q to 4q + 3
// and the four that are 16 further on hold one product. The upper four have rows 4 to 7 of A and columns 4 to 7 of B.
#include "intrinsics/device/wave.h"

typedef uint32_t Factor __attribute__((ext_vector_type(2)));
typedef _Float16 Halves __attribute__((ext_vector_type(4)));
typedef float Sums __attribute__((ext_vector_type(8)));

enum { A_BY_COLUMN = 1, B_BY_COLUMN = 2, C_IS_HALF = 4, D_IS_HALF = 8 };
enum { UPPER_LANES = 16, QUAD_BITS = 12 };

static inline unsigned read_in_pair(unsigned value, unsigned upper, unsigned in_quad) {
  return read_lane(value, (__crosswarp_lane() & QUAD_BITS) | upper * UPPER_LANES | in_quad);
}

// `line` is a row of A or a column of B. A lane holds either a whole line, or one k of four lines.
static inline float element(Factor factor, bool holds_line, unsigned line, unsigned k) {
  const unsigned in_quad = holds_line ? line % 4 : k;
  const Factor words = {read_in_pair(factor.x, line / 4, in_quad), read_in_pair(factor.y, line / 4, in_quad)};
  return __builtin_bit_cast(Halves, words)[holds_line ? k : line % 4];
}

// A sum of halves is a row in each lane. Floats are spread over two rows.
__attribute__((always_inline)) Sums __crosswarp_quad_pair_product(Factor a, Factor b, Sums c, unsigned how) {
  const unsigned lane = __crosswarp_lane(), upper = lane / UPPER_LANES;
  Sums d;
#pragma unroll
  for (unsigned i = 0; i < 8; i++) {
    const unsigned row = how & D_IS_HALF ? lane % 4 : (lane & 1) | (i & 2);
    const unsigned column = how & D_IS_HALF ? i : (i & 5) | (lane & 2);
    float sum = c[i];
    if ((how & (C_IS_HALF | D_IS_HALF)) == C_IS_HALF) {
      const unsigned low = read_in_pair(__builtin_bit_cast(unsigned, (float)c[i & 5]), upper, row);
      const unsigned high = read_in_pair(__builtin_bit_cast(unsigned, (float)c[i | 2]), upper, row);
      sum = __builtin_bit_cast(float, lane & 2 ? high : low);
    }
#pragma unroll
    for (unsigned k = 0; k < 4; k++)
      sum = __builtin_fmaf(element(a, !(how & A_BY_COLUMN), upper * 4 + row, k),
                           element(b, how & B_BY_COLUMN, column, k), sum);
    d[i] = sum;
  }
  return d;
}
