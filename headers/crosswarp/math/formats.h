// Rounds to and reads the small float formats with integer arithmetic, in plain C, for the host and the device alike.
#pragma once

#if defined(__clang__) || defined(__CUDACC_RTC__)
#define __CROSSWARP_CLANG 1
#else
#define __CROSSWARP_CLANG 0
#endif

// At -O0, inlining would only pile up stack frames.
#if defined(__CUDA_ARCH__) && __CROSSWARP_CLANG && defined(__OPTIMIZE__)
#define __CROSSWARP_FORMAT_INLINE inline __attribute__((__always_inline__, host, device))
#elif defined(__CUDACC__) && __CROSSWARP_CLANG
#define __CROSSWARP_FORMAT_INLINE inline __attribute__((host, device))
#elif defined(__cplusplus)
#define __CROSSWARP_FORMAT_INLINE inline
#else
#define __CROSSWARP_FORMAT_INLINE static inline __attribute__((__always_inline__))
#endif

// In the order of cudaRoundMode.
enum { __crosswarp_rn, __crosswarp_rz, __crosswarp_ru, __crosswarp_rd };

__CROSSWARP_FORMAT_INLINE unsigned __crosswarp_float_bits(float __x) {
  const union {
    float __value;
    unsigned __bits;
  } __both = {__x};
  return __both.__bits;
}

__CROSSWARP_FORMAT_INLINE float __crosswarp_bits_float(unsigned __bits) {
  const union {
    unsigned __bits;
    float __value;
  } __both = {__bits};
  return __both.__value;
}

// Whether a directed rounding takes an inexact value of this sign away from zero.
__CROSSWARP_FORMAT_INLINE int __crosswarp_rounds_away(int __negative, int __rounding) {
  return __rounding == (__negative ? __crosswarp_rd : __crosswarp_ru);
}

// Rounding to odd keeps "inexact" in the last bit, so a second rounding to a narrower format acts as the only one.
__CROSSWARP_FORMAT_INLINE float __crosswarp_f64_to_odd(double __x) {
  const float __near = (float)__x;
  const unsigned __truncated = __crosswarp_float_bits(__near) - (__builtin_fabs((double)__near) > __builtin_fabs(__x));
  return __crosswarp_bits_float(__truncated | ((double)__near != __x));
}

__CROSSWARP_FORMAT_INLINE float __crosswarp_u64_to_odd(unsigned long long __x) {
  const unsigned long long __dropped = __x >> 24 ? ~0ULL >> (__builtin_clzll(__x) + 24) : 0;
  return __crosswarp_bits_float(__crosswarp_float_bits((float)(__x & ~__dropped)) | ((__x & __dropped) != 0));
}

__CROSSWARP_FORMAT_INLINE float __crosswarp_s64_to_odd(long long __x) {
  const float __size = __crosswarp_u64_to_odd(__x < 0 ? 0 - (unsigned long long)__x : (unsigned long long)__x);
  return __x < 0 ? -__size : __size;
}

// The code of |x| in a format with the given fields, as if its exponent had no top. The caller deals with overflow.
__CROSSWARP_FORMAT_INLINE unsigned __crosswarp_encode(float __x, int __exponent_bits, int __fraction_bits,
                                                      int __rounding) {
  const unsigned __bits = __crosswarp_float_bits(__x);
  const unsigned __size = __bits & 0x7fffffffU;
  const int __field = __size >> 23 ? (int)(__size >> 23) - 1 : 0;
  const unsigned __significand = __size - ((unsigned)__field << 23);
  const int __exponent = __field - 128 + (1 << (__exponent_bits - 1));
  const int __wanted_shift = 23 - __fraction_bits + (__exponent < 0 ? -__exponent : 0);
  const int __shift = __wanted_shift < 25 ? __wanted_shift : 25;
  const unsigned __dropped = (1U << __shift) - 1;
  unsigned __push = 0;
  if (__rounding == __crosswarp_rn) __push = (__dropped >> 1) + (__significand >> __shift & 1);
  if (__crosswarp_rounds_away(__bits != __size, __rounding)) __push = __dropped;
  return ((__significand + __push) >> __shift) + (__exponent > 0 ? (unsigned)__exponent << __fraction_bits : 0);
}

// Rounds to half (5 exponent bits) or bfloat16 (8).
__CROSSWARP_FORMAT_INLINE unsigned short __crosswarp_encode16(float __x, int __exponent_bits, int __rounding) {
  const unsigned __sign = __crosswarp_float_bits(__x) >> 16 & 0x8000U;
  const unsigned __size = __crosswarp_float_bits(__x) & 0x7fffffffU;
  const unsigned __infinity = 0x8000U - (0x8000U >> __exponent_bits);
  const int __may_overflow =
      __size == 0x7f800000U || __rounding == __crosswarp_rn || __crosswarp_rounds_away(__sign != 0, __rounding);
  const unsigned __limit = __may_overflow ? __infinity : __infinity - 1;
  const unsigned __code = __crosswarp_encode(__x, __exponent_bits, 15 - __exponent_bits, __rounding);
  return (unsigned short)(__size > 0x7f800000U ? 0x7fffU : __sign | (__code < __limit ? __code : __limit));
}

// Rounds to nearest in E4M3 (4 exponent bits, no infinity) or E5M2 (5).
__CROSSWARP_FORMAT_INLINE unsigned char __crosswarp_encode8(float __x, int __exponent_bits, int __saturate) {
  const unsigned __bits = __crosswarp_float_bits(__x);
  const unsigned __limit = (__exponent_bits == 4 ? 0x7eU : 0x7bU) + !__saturate;
  const unsigned __code = __crosswarp_encode(__x, __exponent_bits, 7 - __exponent_bits, __crosswarp_rn);
  if ((__bits & 0x7fffffffU) > 0x7f800000U) return 0x7f;
  return (unsigned char)((__bits >> 24 & 0x80U) | (__code < __limit ? __code : __limit));
}

__CROSSWARP_FORMAT_INLINE float __crosswarp_decode_f16(unsigned short __code) {
  const unsigned __size = __code & 0x7fffU;
  unsigned __bits = (__size << 13) + (112U << 23);
  if (__size < 0x400U) __bits = __crosswarp_float_bits((float)__size / 16777216);
  if (__size == 0x7c00U) __bits = 0x7f800000U;
  return __crosswarp_bits_float(__size > 0x7c00U ? 0x7fffffffU : (__code & 0x8000U) << 16 | __bits);
}

__CROSSWARP_FORMAT_INLINE float __crosswarp_decode_bf16(unsigned short __code) {
  return __crosswarp_bits_float((unsigned)__code << 16);
}

// E4M3 as half. Its fields, moved into a half, are worth 256 times too little.
__CROSSWARP_FORMAT_INLINE unsigned short __crosswarp_widen_e4m3(unsigned char __code) {
  if ((__code & 0x7f) == 0x7f) return 0x7fff;
  const float __small = __crosswarp_decode_f16((unsigned short)((__code & 0x80) << 8 | (__code & 0x7f) << 7));
  return __crosswarp_encode16(__small * 256, 5, __crosswarp_rn);
}
