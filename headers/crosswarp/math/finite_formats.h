// What cuda_fp6.h and cuda_fp4.h share: formats with no infinity and no NaN. NaN converts to the largest value.
#pragma once

template <int __exponent_bits, int __fraction_bits> struct __crosswarp_finite_format : __crosswarp_byte_format {
  static const unsigned __sign = 1U << (__exponent_bits + __fraction_bits);

  static __CROSSWARP_FORMAT_INLINE unsigned char __encode(float __x, cudaRoundMode __rounding = cudaRoundNearest) {
    const unsigned __code = __crosswarp_encode(__x, __exponent_bits, __fraction_bits, __rounding);
    const bool __negative = __builtin_signbit(__x) && !__builtin_isnan(__x);
    return (unsigned char)((__negative ? __sign : 0) | (__code < __sign ? __code : __sign - 1));
  }

  // The fields, moved into a half, are off by the difference of the two biases. Bits above the sign are ignored.
  static __CROSSWARP_FORMAT_INLINE float __as_float(unsigned char __x) {
    const unsigned __moved = (__x & __sign ? 0x8000 : 0) | (__x & (__sign - 1)) << (10 - __fraction_bits);
    return __crosswarp_f16_to_f32((unsigned short)__moved) * (float)(1 << (16 - (1 << (__exponent_bits - 1))));
  }

  static __CROSSWARP_FORMAT_INLINE __half __as_half(unsigned char __x) { return __float2half(__as_float(__x)); }
};

// `Element` and `Whole` are the types that the raw ones stand for.
#define __CROSSWARP_FINITE_FROM(family, Interpretation, Pair, one, One, Element, two, Two, Whole)                      \
  __CROSSWARP_FORMAT_INLINE unsigned char __nv_cvt_##one##family(One __x, Interpretation __format,                     \
                                                                 cudaRoundMode __rounding) {                           \
    return __crosswarp##family(__crosswarp_widen(Element(__x)), __format, __rounding);                                 \
  }                                                                                                                    \
  __CROSSWARP_FORMAT_INLINE Pair __nv_cvt_##two##family##x2(Two __x, Interpretation __format,                          \
                                                            cudaRoundMode __rounding) {                                \
    const Whole __both(__x);                                                                                           \
    return (Pair)(__nv_cvt_##one##family(__both.x, __format, __rounding) |                                             \
                  __nv_cvt_##one##family(__both.y, __format, __rounding) << 4 * sizeof(Pair));                         \
  }

// The __nv_cvt_* functions of a family, whose interpretation `first` means the format `First` and any other `Second`.
#define __CROSSWARP_FINITE_CONVERSIONS(family, first, First, Second)                                                   \
  __CROSSWARP_FORMAT_INLINE unsigned char __crosswarp_to_##family(                                                     \
      float __x, __nv_##family##_interpretation_t __format, cudaRoundMode __rounding) {                                \
    return __format == (first) ? First::__encode(__x, __rounding) : Second::__encode(__x, __rounding);                 \
  }                                                                                                                    \
  __CROSSWARP_FORMAT_INLINE __half_raw __nv_cvt_##family##_to_halfraw(unsigned char __x,                               \
                                                                      __nv_##family##_interpretation_t __format) {     \
    return __format == (first) ? First::__as_half(__x) : Second::__as_half(__x);                                       \
  }                                                                                                                    \
  __CROSSWARP_FORMAT_INLINE __half2_raw __nv_cvt_##family##x2_to_halfraw2(First::__Two __x,                            \
                                                                          __nv_##family##_interpretation_t __format) { \
    return {__nv_cvt_##family##_to_halfraw((unsigned char)__x, __format).x,                                            \
            __nv_cvt_##family##_to_halfraw((unsigned char)(__x >> 4 * sizeof __x), __format).x};                       \
  }                                                                                                                    \
  __CROSSWARP_FINITE_SOURCES(_to_##family, __nv_##family##_interpretation_t, First::__Two)
#define __CROSSWARP_FINITE_SOURCES(family, Interpretation, Pair)                                                       \
  __CROSSWARP_FINITE_FROM(family, Interpretation, Pair, float, float, float, float2, float2, float2)                   \
  __CROSSWARP_FINITE_FROM(family, Interpretation, Pair, double, double, double, double2, double2, double2)             \
  __CROSSWARP_FINITE_FROM(family, Interpretation, Pair, halfraw, __half_raw, __half, halfraw2, __half2_raw, __half2)   \
  __CROSSWARP_FINITE_FROM(family, Interpretation, Pair, bfloat16raw, __nv_bfloat16_raw, __nv_bfloat16, bfloat16raw2,   \
                          __nv_bfloat162_raw, __nv_bfloat162)
