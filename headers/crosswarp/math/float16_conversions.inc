// The named conversions of a 16-bit float, and the ways to take a pair apart. See float16.inc.

#define __CROSSWARP_FUNCTION(result, before, after) __CROSSWARP_FORMAT_INLINE result __CROSSWARP_NAMED(before, after)

__CROSSWARP_FUNCTION(__Scalar, __ushort_as_, )(unsigned short __bits) { return __ScalarRaw{__bits}; }
__CROSSWARP_FUNCTION(__Scalar, __short_as_, )(short __bits) { return __ScalarRaw{(unsigned short)__bits}; }
__CROSSWARP_FUNCTION(unsigned short, __, _as_ushort)(__Scalar __a) { return __a.__x; }
__CROSSWARP_FUNCTION(short, __, _as_short)(__Scalar __a) { return (short)__a.__x; }

// The same names for both formats, for the code below. An operation whose first operand is written as the first of
// these keeps its subnormals under -ftz: see plugin/lower/lower_subnormals.c.
#define __CROSSWARP_WIDEN(value) __CROSSWARP_CODED(, _to_f32)((value).__x)
#define __CROSSWARP_NARROW(value) __Scalar(__ScalarRaw{__CROSSWARP_CODED(f32_to_, )(value, __crosswarp_rn)})

__CROSSWARP_FORMAT_INLINE float __crosswarp_widen(__Scalar __a) { return __CROSSWARP_WIDEN(__a); }
__CROSSWARP_FUNCTION(float, __, 2float)(__Scalar __a) { return __CROSSWARP_WIDEN(__a); }
__CROSSWARP_FUNCTION(__Scalar, __float2, )(float __a) { return __CROSSWARP_NARROW(__a); }

__CROSSWARP_FUNCTION(__Scalar, __double2, )(double __a) {
  return __ScalarRaw{__CROSSWARP_CODED(f64_to_, )(__a, __crosswarp_rn)};
}

#define __CROSSWARP_FROM(before, Type, coded, suffix)                                                                  \
  __CROSSWARP_FUNCTION(__Scalar, before, suffix)(Type __a) {                                                           \
    return __ScalarRaw{__CROSSWARP_CODED(coded, )(__a, __crosswarp##suffix)};                                          \
  }
#define __CROSSWARP_TO(after, Integer, round)                                                                          \
  __CROSSWARP_FUNCTION(Integer, __, after)(__Scalar __a) {                                                             \
    return __crosswarp_saturate<Integer>(round(__CROSSWARP_WIDEN(__a)));                                               \
  }
// Pastes its words at once, since programs define macros such as `ll` and `u64`.
#define __CROSSWARP_INTEGER(name, Integer, wide, suffix, round)                                                        \
  __CROSSWARP_FROM(__##name##2, Integer, wide##_to_, suffix)                                                           \
  __CROSSWARP_TO(2##name##suffix, Integer, round)
#define __CROSSWARP_ROUNDING(suffix, round)                                                                            \
  __CROSSWARP_FROM(__float2, float, f32_to_, suffix)                                                                   \
  __CROSSWARP_INTEGER(short, short, s64, suffix, round)                                                                \
  __CROSSWARP_INTEGER(int, int, s64, suffix, round)                                                                    \
  __CROSSWARP_INTEGER(ll, long long, s64, suffix, round)                                                               \
  __CROSSWARP_INTEGER(ushort, unsigned short, u64, suffix, round)                                                      \
  __CROSSWARP_INTEGER(uint, unsigned, u64, suffix, round)                                                              \
  __CROSSWARP_INTEGER(ull, unsigned long long, u64, suffix, round)

__CROSSWARP_ROUNDING(_rn, __builtin_rintf)
__CROSSWARP_ROUNDING(_rz, )
__CROSSWARP_ROUNDING(_ru, __builtin_ceilf)
__CROSSWARP_ROUNDING(_rd, __builtin_floorf)
__CROSSWARP_TO(2char_rz, signed char, )
__CROSSWARP_TO(2uchar_rz, unsigned char, )

#undef __CROSSWARP_FROM
#undef __CROSSWARP_TO
#undef __CROSSWARP_INTEGER
#undef __CROSSWARP_ROUNDING

__CROSSWARP_FUNCTION(__Pair, make_, 2)(__Scalar __low, __Scalar __high) { return {__low, __high}; }
__CROSSWARP_FUNCTION(__Pair, __halves2, 2)(__Scalar __low, __Scalar __high) { return {__low, __high}; }
__CROSSWARP_FUNCTION(__Scalar, __low2, )(__Pair __a) { return __a.x; }
__CROSSWARP_FUNCTION(__Scalar, __high2, )(__Pair __a) { return __a.y; }
__CROSSWARP_FUNCTION(__Pair, __low2, 2)(__Pair __a) { return {__a.x, __a.x}; }
__CROSSWARP_FUNCTION(__Pair, __high2, 2)(__Pair __a) { return {__a.y, __a.y}; }
__CROSSWARP_FUNCTION(__Pair, __lows2, 2)(__Pair __a, __Pair __b) { return {__a.x, __b.x}; }
__CROSSWARP_FUNCTION(__Pair, __highs2, 2)(__Pair __a, __Pair __b) { return {__a.y, __b.y}; }
__CROSSWARP_FORMAT_INLINE __Pair __lowhigh2highlow(__Pair __a) { return {__a.y, __a.x}; }
__CROSSWARP_FORMAT_INLINE float __low2float(__Pair __a) { return __CROSSWARP_WIDEN(__a.x); }
__CROSSWARP_FORMAT_INLINE float __high2float(__Pair __a) { return __CROSSWARP_WIDEN(__a.y); }
__CROSSWARP_FUNCTION(float2, __, 22float2)(__Pair __a) { return make_float2(__low2float(__a), __high2float(__a)); }

__CROSSWARP_FUNCTION(__Pair, __floats2, 2_rn)(float __low, float __high) {
  return {__CROSSWARP_NARROW(__low), __CROSSWARP_NARROW(__high)};
}

__CROSSWARP_FUNCTION(__Pair, __float2, 2_rn)(float __a) { return __CROSSWARP_NAMED(__floats2, 2_rn)(__a, __a); }
__CROSSWARP_FUNCTION(__Pair, __float22, 2_rn)(float2 __a) { return __CROSSWARP_NAMED(__floats2, 2_rn)(__a.x, __a.y); }

#undef __CROSSWARP_FUNCTION
