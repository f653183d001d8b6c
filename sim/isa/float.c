// The longer formulas of float.def.
#include "sim/isa/vector.h"
#include "sim/support/support.h"
#include <tgmath.h>

#define OVERLOAD INLINE __attribute__((overloadable))

#define Real F32
#define Wider F64
#define BY_WIDTH(single, double) (single)
#include "sim/isa/float_rules.inc"
#undef Real
#undef Wider
#undef BY_WIDTH

#define Real F64
#define Wider __float128
#define BY_WIDTH(single, double) (double)
#include "sim/isa/float_rules.inc"

static F64 flush_half(F64 x) {
  F64 rounded = widen(narrow(x, HALF, ROUND_NEAREST), HALF);
  return fabs(rounded) < 0x1p-14 ? copysign(0.0, x) : rounded;
}

// An inexact sum gets an odd last bit, so that rounding it to a half is as if the exact sum were rounded.
static F64 sum_rounded_to_odd(F64 a, F64 b) {
  F64 sum = a + b, part = sum - a, error = (a - (sum - part)) + (b - part);
  bool exact = error == 0 || !isfinite(sum);
  return exact || f64_bits(sum) % 2 ? sum : nextafter(sum, copysign(INFINITY, error));
}

static int frexp_exponent(F64 x) {
  int exponent = 0;
  if (isfinite(x)) frexp(x, &exponent);
  return exponent;
}

// Folds the angle first, so that whole and half turns give exact zeros.
static F64 sine_of_turns(F64 turns) {
  F64 angle = turns == 0 ? turns : remainder(turns, 1.0) + 0;
  if (fabs(angle) > 0.25) angle = copysign(0.5, angle) - angle;
  return sin(2 * M_PI * angle);
}

// 53 bits of 2/pi, from a place that depends on the size of the angle.
static F64 two_over_pi_segment(F64 angle, unsigned segment) {
  static const U64 BITS[] = {0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
                             0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
                             0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
                             0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
                             0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000};
  int exponent = biased_exponent(angle);
  unsigned shift = segment * 53 + (exponent > 1077 ? exponent - 1077 : 0), word = shift / 64;
  unsigned __int128 window = word < COUNT(BITS) ? (unsigned __int128)BITS[word] << 64 : 0;
  if (word + 1 < COUNT(BITS)) window |= BITS[word + 1];
  return ldexp((F64)(U64)(window << shift % 64 >> 75), -53 - (int)shift + (exponent >= 1968 ? 128 : 0));
}

INLINE F64 dot(U32 a, Format a_format, U32 b, Format b_format) {
  F64 sum = -0.0;
  for (unsigned shift = 0; shift < 32; shift += format_bits(a_format))
    sum += widen(a >> shift, a_format) * widen(b >> shift, b_format);
  return sum;
}

static int cube_face(F32 x, F32 y, F32 z) {
  if (fabs(z) >= fabs(x) && fabs(z) >= fabs(y)) return 4 + (z < 0);
  return fabs(y) >= fabs(x) ? 2 + (y < 0) : x < 0;
}

#define TABLE FLOAT_OPERATIONS
#define ROWS "sim/isa/float.def"
#include "sim/isa/vector_table.inc"
