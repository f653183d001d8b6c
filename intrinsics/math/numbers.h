// What the math intrinsics share: the bits of floats, the directed roundings, and ocml's declarations.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "headers/crosswarp/math/formats.h"

#define INLINE static inline __attribute__((always_inline))
#define PRIVATE __attribute__((address_space(5)))

extern const __attribute__((address_space(4))) int __oclc_ISA_version;
extern const __attribute__((address_space(4))) bool __oclc_daz_opt;

enum { RN = __crosswarp_rn, RZ = __crosswarp_rz, RU = __crosswarp_ru, RD = __crosswarp_rd };

// Expands a row of a table once for each rounding, with the suffix of its name and its value in front.
#define EACH_DIRECTED_ROUNDING(ROW, ...) ROW(rz, RZ, __VA_ARGS__) ROW(ru, RU, __VA_ARGS__) ROW(rd, RD, __VA_ARGS__)
#define EACH_ROUNDING(ROW, ...) ROW(rn, RN, __VA_ARGS__) EACH_DIRECTED_ROUNDING(ROW, __VA_ARGS__)

#define BITS_AS(Type, value) __builtin_bit_cast(Type, value)

INLINE bool flushes_denormals(void) { return __oclc_daz_opt; }

// How many codes a directed rounding lies from the nearest value, given the sign of exact - nearest.
INLINE int rounding_step(bool negative, bool exact_is_above, bool exact_is_below, int rounding) {
  const bool exact_is_larger = negative ? exact_is_below : exact_is_above;
  const bool exact_is_smaller = negative ? exact_is_above : exact_is_below;
  return __crosswarp_rounds_away(negative, rounding) ? exact_is_larger : -exact_is_smaller;
}

INLINE float redirect_f32(float nearest, bool exact_is_above, bool exact_is_below, int rounding) {
  const int32_t bits = BITS_AS(int32_t, nearest);
  const float directed = BITS_AS(float, bits + rounding_step(bits < 0, exact_is_above, exact_is_below, rounding));
  return flushes_denormals() ? __builtin_canonicalizef(directed) : directed;
}

INLINE double redirect_f64(double nearest, bool exact_is_above, bool exact_is_below, int rounding) {
  const int64_t bits = BITS_AS(int64_t, nearest);
  return BITS_AS(double, bits + rounding_step(bits < 0, exact_is_above, exact_is_below, rounding));
}

// A value held as an unevaluated sum, for about twice the precision.
typedef struct {
  double high, low;
} DoubleDouble;

INLINE DoubleDouble exact_sum(double a, double b) {
  const double sum = a + b;
  const double b_taken = sum - a;
  return (DoubleDouble){sum, (a - (sum - b_taken)) + (b - b_taken)};
}

INLINE DoubleDouble exact_product(double a, double b) { return (DoubleDouble){a * b, __builtin_fma(a, b, -(a * b))}; }

// a * b + c, rounded to odd, for factors whose product is exact.
INLINE double fma_to_odd(double a, double b, double c) {
  const DoubleDouble sum = exact_sum(a * b, c);
  const bool above = sum.low > 0;
  const bool below = sum.low < 0;
  return BITS_AS(double, BITS_AS(int64_t, redirect_f64(sum.high, above, below, RZ)) | (above || below));
}
