// The longer formulas of integer.def.
#include "sim/isa/vector.h"
#include <sys/param.h>

// Clamps to the range of the type that `like` has.
#define SATURATE(like, x)                                                                                              \
  clamp_integer(x, _Generic(like, I16: INT16_MIN, I32: INT32_MIN, default: 0),                                         \
                _Generic(like, I16: INT16_MAX, U16: UINT16_MAX, I32: INT32_MAX, U32: UINT32_MAX))

INLINE I64 product_u24(U32 a, U32 b) { return (I64)(a & 0xffffff) * (b & 0xffffff); }
INLINE I64 product_i24(U32 a, U32 b) { return sign_extend(a, 24) * sign_extend(b, 24); }

INLINE U32 truth_table(U32 table, U32 a, U32 b, U32 c) {
  U32 result = 0;
#pragma unroll
  for (unsigned row = 0; row < 8; row++)
    result |= -(table >> row & 1) & (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}

INLINE U32 permute_bytes(U64 bytes, U32 selectors) {
  U32 result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    U32 selector = selectors >> shift & 0xff, byte = selector == 12 ? 0 : 0xff;
    if (selector < 8)
      byte = bytes >> selector * 8 & 0xff;
    else if (selector < 12)
      byte = bytes >> ((selector - 8) * 16 + 15) & 1 ? 0xff : 0;
    result |= byte << shift;
  }
  return result;
}

// The sum of absolute differences. The masked kind skips fields where `b` is zero.
INLINE U32 differences(U32 a, U32 b, unsigned bits, bool masked) {
  U32 sum = 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    U32 x = a >> shift & low_bits(bits), y = b >> shift & low_bits(bits);
    if (y || !masked) sum += MAX(x, y) - MIN(x, y);
  }
  return sum;
}

INLINE U64 sliding_differences(U64 a, U32 b, U64 sums, bool masked) {
  U64 result = 0;
  for (unsigned i = 0; i < 4; i++)
    result |= (U64)(U16)(differences((U32)(a >> i * 8), b, 8, masked) + (sums >> i * 16)) << i * 16;
  return result;
}

INLINE U64 two_differences(U64 a, U32 b, U64 sums) {
  return (U32)(differences((U32)a, b, 8, true) + sums) | (differences((U32)(a >> 8), b, 8, true) + (sums >> 32)) << 32;
}

INLINE U32 average_bytes(U32 a, U32 b, U32 round_up) {
  U32 result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8)
    result |= ((a >> shift & 0xff) + (b >> shift & 0xff) + (round_up >> shift & 1)) >> 1 << shift;
  return result;
}

enum { FIRST_SIGNED = 1, SECOND_SIGNED = 2, BOTH_SIGNED = 3 };

INLINE I64 dot(U32 a, U32 b, unsigned bits, unsigned signs) {
  I64 sum = 0;
  for (unsigned shift = 0; shift < 32; shift += bits)
    sum += (signs & FIRST_SIGNED ? sign_extend(a >> shift, bits) : (I64)(a >> shift & low_bits(bits))) *
           (signs & SECOND_SIGNED ? sign_extend(b >> shift, bits) : (I64)(b >> shift & low_bits(bits)));
  return sum;
}

#define TABLE INTEGER_OPERATIONS
#define ROWS "sim/isa/integer.def"
#include "sim/isa/vector_table.inc"
