// The sparse factor of mma.sp (PTX ISA, "Sparse matrix storage" and "Matrix fragments for multiply-accumulate operation
// with sparse matrix A"). All here is about 32 bytes of a dense row, of which lane t of a quad keeps half of the t-th
// eight. The metadata has two bits for each unit that is kept: its place among four. A unit has 8 or 16 bits, so it is
// a pair of 4-bit elements, or half a tf32.
#include "intrinsics/device/wave.h"

typedef uint32_t Pair __attribute__((ext_vector_type(2)));
typedef uint32_t Dense __attribute__((ext_vector_type(4)));
typedef float Sums __attribute__((ext_vector_type(4)));

enum { QUAD = 4, TF32_IGNORED_BITS = 0x1fff };

static inline unsigned read_in_quad(unsigned value, unsigned in_quad) {
  return read_lane(value, (__crosswarp_lane() & -QUAD) | in_quad);
}

static inline uint64_t spread(unsigned two_units, unsigned places, unsigned unit_bits) {
  const uint64_t mask = (1U << unit_bits) - 1;
  return (two_units & mask) << unit_bits * (places & 3) | (two_units >> unit_bits & mask)
                                                              << unit_bits * (places >> 2 & 3);
}

// The dense fragment of A. `kept` has a word for each block of rows. `group` counts such stretches of the metadata.
__attribute__((always_inline)) Dense __crosswarp_expand_sparse(Pair kept, unsigned metadata, unsigned group,
                                                               unsigned unit_bits) {
  const unsigned t = __crosswarp_lane() % QUAD;
  Dense dense;
#pragma unroll
  for (unsigned word = 0; word < 4; word++) {
    const unsigned rows = word % 2, holder = word / 2 * 2 + t / 2, units = read_in_quad(kept[rows], holder);
    if (unit_bits == 16)
      dense[word] = spread(units, read_in_quad(metadata, group) >> (16 * rows + 4 * holder), 16) >> t % 2 * 32;
    else
      dense[word] = spread(units >> t % 2 * 16, read_in_quad(metadata, 2 * group + rows) >> (word / 2 * 16 + 4 * t), 8);
  }
  return dense;
}

// A dense product multiplies all of B, and the zeros of A would turn an infinity that A leaves out into NaN. So B is
// made finite, and its other elements are added apart. `top` stands for a format: its least code that is not finite.
static inline unsigned bits_of(unsigned top) { return 33 - __builtin_clz(top); }
static inline unsigned sign_of(unsigned top) { return 1U << (bits_of(top) - 1); }

static inline unsigned magnitude(unsigned code, unsigned top) {
  return code & (sign_of(top) - 1) & (bits_of(top) == 32 ? ~TF32_IGNORED_BITS : FULL_MASK);
}

// e4m3 has no infinity: its top is its last code.
static inline bool is_nan(unsigned code, unsigned top) {
  return magnitude(code, top) > top || magnitude(code, top) == sign_of(top) - 1;
}

// What is not finite becomes about 1, and keeps its sign.
__attribute__((always_inline)) unsigned __crosswarp_make_finite(unsigned word, unsigned top) {
#pragma unroll
  for (unsigned shift = 0; shift < 32; shift += 8)
    if (shift % bits_of(top) == 0 && magnitude(word >> shift, top) >= top) word &= ~(sign_of(top) / 2 << shift);
  return word;
}

static float non_finite_products(unsigned a, unsigned is_kept, unsigned b, unsigned a_top, unsigned b_top) {
  float sum = 0;
  for (unsigned shift = 0; shift < 32; shift += bits_of(b_top)) {
    const unsigned left = a >> shift, right = b >> shift;
    if (!(is_kept >> shift & 1) || magnitude(right, b_top) < b_top) continue;
    if (is_nan(left, a_top) || is_nan(right, b_top) || !magnitude(left, a_top)) return __builtin_nanf("");
    sum += (left ^ right) & sign_of(b_top) ? -__builtin_inff() : __builtin_inff();
  }
  return sum;
}

// For each of the lane's four sums, its products with elements of B that are not finite, or else zero.
__attribute__((always_inline)) Sums __crosswarp_non_finite_terms(Dense a, Pair b, unsigned metadata, unsigned group,
                                                                 unsigned unit_bits, unsigned a_top, unsigned b_top) {
  Sums sums = 0;
  const bool is_finite = __crosswarp_make_finite(b.x, b_top) == b.x && __crosswarp_make_finite(b.y, b_top) == b.y;
  if (__builtin_expect(!__crosswarp_ballot(FULL_MASK, !is_finite), true)) return sums;
  const Dense is_kept = __crosswarp_expand_sparse(FULL_MASK, metadata, group, unit_bits);
#pragma nounroll
  for (unsigned step = 0; step < 4 * 2 * QUAD; step++) {
    const unsigned sum = step % 4, depth = step / 4 % 2, holder = step / 8;
    const unsigned word = sum / 2 + 2 * depth, column = __crosswarp_lane() % QUAD * 2 + sum % 2;
    const unsigned left = read_in_quad(a[word], holder), kept = read_in_quad(is_kept[word], holder);
    sums[sum] += non_finite_products(left, kept, read_lane(b[depth], column * QUAD + holder), a_top, b_top);
  }
  return sums;
}
