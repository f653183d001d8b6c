// The number types of the instruction set, and conversions of the floats that C lacks.
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uint8_t U8;
typedef uint16_t U16;
typedef uint32_t U32;
typedef uint64_t U64;
typedef int16_t I16;
typedef int32_t I32;
typedef int64_t I64;
typedef float F32;
typedef double F64;

#define INLINE static inline __attribute__((always_inline, unused))

// Compiles a function for AVX-512, AVX2 and plain x86-64; the dynamic loader picks the one that the host can run.
#if defined(__x86_64__) && !defined(SIM_ONE_TARGET)
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define VECTORISED
#endif

// clang-format off
INLINE U32 f32_bits(F32 x) { return (union { F32 real; U32 bits; }){x}.bits; }
INLINE U64 f64_bits(F64 x) { return (union { F64 real; U64 bits; }){x}.bits; }
INLINE F32 bits_f32(U32 x) { return (union { U32 bits; F32 real; }){x}.real; }
INLINE F64 bits_f64(U64 x) { return (union { U64 bits; F64 real; }){x}.real; }
// clang-format on

INLINE U64 low_bits(unsigned count) { return count >= 64 ? ~0ULL : (1ULL << count) - 1; }
INLINE I64 sign_extend(U64 value, unsigned bits) { return bits ? (I64)(value << (64 - bits)) >> (64 - bits) : 0; }
INLINE I64 clamp_integer(I64 x, I64 low, I64 high) { return x < low ? low : x > high ? high : x; }
INLINE U32 lowest_set(U64 x) { return x ? (U32)__builtin_ctzll(x) : ~0U; }
INLINE U32 leading_zeros(U64 x, unsigned bits) { return x ? (U32)__builtin_clzll(x) - (64 - bits) : ~0U; }
INLINE U32 leading_sign_bits(I64 x, unsigned bits) { return leading_zeros(x < 0 ? ~x : x, bits); }
INLINE F32 flush_f32(F32 x) { return bits_f32(f32_bits(x) & (f32_bits(x) & 0x7f800000 ? ~0U : 0x80000000)); }

// In the order of the MODE register.
typedef enum { ROUND_NEAREST, ROUND_UP, ROUND_DOWN, ROUND_TO_ZERO } Rounding;

typedef enum {
  SPECIALS_IEEE,
  SPECIALS_ONE_NAN,       // No infinity; all ones is NaN.
  SPECIALS_UNSIGNED_ZERO, // No infinity; the code of -0 is NaN.
  SPECIALS_NONE,
} Specials;

typedef struct {
  int exponent_bits, mantissa_bits, bias;
  Specials specials;
} Format;

static const Format SINGLE = {8, 23, 127, SPECIALS_IEEE}, HALF = {5, 10, 15, SPECIALS_IEEE},
                    BFLOAT = {8, 7, 127, SPECIALS_IEEE};
static const Format FP8 = {4, 3, 7, SPECIALS_ONE_NAN}, BF8 = {5, 2, 15, SPECIALS_IEEE};
static const Format FP8_FNUZ = {4, 3, 8, SPECIALS_UNSIGNED_ZERO}, BF8_FNUZ = {5, 2, 16, SPECIALS_UNSIGNED_ZERO};
static const Format FP6 = {2, 3, 1, SPECIALS_NONE}, BF6 = {3, 2, 3, SPECIALS_NONE}, FP4 = {2, 1, 1, SPECIALS_NONE};

INLINE unsigned format_bits(Format format) { return 1 + format.exponent_bits + format.mantissa_bits; }

// The exact value of the float in the low bits of `code`. A signalling NaN stays one.
INLINE F64 widen(U32 code, Format format) {
  U32 sign_bit = 1U << (format_bits(format) - 1), magnitude = code & (sign_bit - 1);
  U64 sign = code & sign_bit ? 1ULL << 63 : 0, exponent = magnitude >> format.mantissa_bits;
  U64 mantissa = magnitude & low_bits(format.mantissa_bits), fraction = mantissa << (52 - format.mantissa_bits);
  if (format.specials == SPECIALS_IEEE && exponent == low_bits(format.exponent_bits))
    return bits_f64(sign | 0x7ffULL << 52 | fraction);
  if (format.specials == SPECIALS_ONE_NAN && magnitude == sign_bit - 1) return bits_f64(sign | 0xfffULL << 51);
  if (format.specials == SPECIALS_UNSIGNED_ZERO && sign && !magnitude) return bits_f64(0xfffULL << 51);
  if (exponent) return bits_f64(sign | (exponent + 1023 - format.bias) << 52 | fraction);
  F64 least = bits_f64((U64)(1024 - format.bias - format.mantissa_bits) << 52);
  return bits_f64(sign | f64_bits((I32)mantissa * least));
}

// Rounds once. What overflows becomes infinity, or NaN in a format without it, or the largest value if it has neither.
INLINE U32 narrow(F64 x, Format format, Rounding rounding) {
  U64 bits = f64_bits(x), fraction = bits & low_bits(52);
  U32 sign_bit = 1U << (format_bits(format) - 1), sign = bits >> 63 ? sign_bit : 0;
  U32 infinity = low_bits(format.exponent_bits) << format.mantissa_bits;
  U32 beyond = format.specials == SPECIALS_IEEE ? infinity : sign_bit - (format.specials != SPECIALS_UNSIGNED_ZERO);
  U32 largest = beyond - (format.specials != SPECIALS_NONE);
  int biased = (int)(bits >> 52 & 0x7ff), exponent = biased - 1023 + format.bias, dropped = 52 - format.mantissa_bits;
  if (biased == 0x7ff)
    return sign | beyond | (format.specials == SPECIALS_IEEE && fraction ? (fraction | 1ULL << 51) >> dropped : 0);

  if (exponent < 1) dropped = (int)clamp_integer(dropped + 1 - exponent, 0, 63), exponent = 1;
  U64 mantissa = fraction | (U64)(biased != 0) << 52, kept = mantissa >> dropped, rest = mantissa & low_bits(dropped);
  bool outward = rounding == (sign ? ROUND_DOWN : ROUND_UP);
  bool up = rounding == ROUND_NEAREST ? rest + (kept & 1) > 1ULL << (dropped - 1) : outward && rest;
  U64 magnitude = ((U64)(exponent - 1) << format.mantissa_bits) + kept + up;
  if (magnitude > largest) return sign | (rounding == ROUND_NEAREST || outward ? beyond : largest);
  return format.specials == SPECIALS_UNSIGNED_ZERO && !magnitude ? 0 : sign | (U32)magnitude;
}

// Stochastic rounding: the top bits of `random` are added to the bits that get dropped.
static inline U32 narrow_randomly(F64 x, U32 random, Format format) {
  if (!__builtin_isfinite(x) || x == 0) return narrow(x, format, ROUND_NEAREST);
  int exponent = __builtin_ilogb(x) < 1 - format.bias ? 1 - format.bias : __builtin_ilogb(x);
  F64 unit = __builtin_ldexp(1, exponent - format.mantissa_bits);
  return narrow(__builtin_copysign(__builtin_floor(__builtin_fabs(x) / unit + random * 0x1p-32) * unit, x), format,
                ROUND_NEAREST);
}

// The hardware's generator of such bits.
INLINE U32 next_seed(U32 seed) { return seed << 1 ^ (seed >> 31 ? 197 : 0); }

INLINE U32 add_with_carry(U32 a, U32 b, bool *carry) {
  U32 partial = a + b, sum = partial + *carry;
  *carry = (partial < a) | (sum < partial);
  return sum;
}

INLINE U32 subtract_with_borrow(U32 a, U32 b, bool *borrow) {
  U32 partial = a - b, difference = partial - *borrow;
  *borrow = (b > a) | (difference > partial);
  return difference;
}
