// The classes of a 16-bit float and its pair. See float16.inc.

// nvcc takes `pair = {}`. To clang it is ambiguous, unless one overload has a list for its parameter.
extern "C++" {
#ifndef __CUDACC_RTC__
#include <initializer_list>
#endif
}
enum class __crosswarp_no_element;
typedef std::initializer_list<__crosswarp_no_element> __crosswarp_empty_braces;

#define __CROSSWARP_INTEGER_MEMBERS(Integer, wide)                                                                     \
  __CROSSWARP_FORMAT_INLINE __Scalar(Integer __value)                                                                  \
      : __x(__CROSSWARP_CODED(wide##_to_, )(__value, __crosswarp_rn)) {}                                               \
  __CROSSWARP_FORMAT_INLINE __Scalar &operator=(Integer __value) { return *this = __Scalar(__value); }                 \
  __CROSSWARP_TO_INTEGER(Integer)
#define __CROSSWARP_TO_INTEGER(Integer)                                                                                \
  __CROSSWARP_FORMAT_INLINE operator Integer() const { return __crosswarp_saturate<Integer>(operator float()); }

struct __attribute__((__aligned__(2))) __Scalar {
  unsigned short __x;

  __Scalar() = default;
  __CROSSWARP_FORMAT_INLINE constexpr __Scalar(const __ScalarRaw &__raw) : __x(__raw.x) {}
  __CROSSWARP_FORMAT_INLINE operator __ScalarRaw() const { return __ScalarRaw{__x}; }
  __CROSSWARP_FORMAT_INLINE operator __ScalarRaw() const volatile { return __ScalarRaw{__x}; }
  __CROSSWARP_FORMAT_INLINE __Scalar &operator=(const __ScalarRaw &__raw) { return *this = __Scalar(__raw); }

  __CROSSWARP_FORMAT_INLINE volatile __Scalar &operator=(const __ScalarRaw &__raw) volatile {
    __x = __raw.x;
    return *this;
  }

  __CROSSWARP_FORMAT_INLINE volatile __Scalar &operator=(const volatile __ScalarRaw &__raw) volatile {
    __x = __raw.x;
    return *this;
  }

#ifdef __CROSSWARP_CONVERSIONS
  __CROSSWARP_FORMAT_INLINE explicit __Scalar(__Sibling __value);
  __CROSSWARP_FORMAT_INLINE __Scalar(float __value) : __x(__CROSSWARP_CODED(f32_to_, )(__value, __crosswarp_rn)) {}
  __CROSSWARP_FORMAT_INLINE __Scalar(double __value) : __x(__CROSSWARP_CODED(f64_to_, )(__value, __crosswarp_rn)) {}
  __CROSSWARP_FORMAT_INLINE __Scalar &operator=(float __value) { return *this = __Scalar(__value); }
  __CROSSWARP_FORMAT_INLINE __Scalar &operator=(double __value) { return *this = __Scalar(__value); }
  __CROSSWARP_FORMAT_INLINE operator float() const { return __CROSSWARP_CODED(, _to_f32)(__x); }

#if defined(__CROSSWARP_HOST_INTEGER_CONVERSIONS) || defined(__CUDACC__)
  __CROSSWARP_INTEGER_MEMBERS(short, s64)
  __CROSSWARP_INTEGER_MEMBERS(int, s64)
  __CROSSWARP_INTEGER_MEMBERS(long, s64)
  __CROSSWARP_INTEGER_MEMBERS(long long, s64)
  __CROSSWARP_INTEGER_MEMBERS(unsigned short, u64)
  __CROSSWARP_INTEGER_MEMBERS(unsigned, u64)
  __CROSSWARP_INTEGER_MEMBERS(unsigned long, u64)
  __CROSSWARP_INTEGER_MEMBERS(unsigned long long, u64)
  __CROSSWARP_TO_INTEGER(char)
  __CROSSWARP_TO_INTEGER(signed char)
  __CROSSWARP_TO_INTEGER(unsigned char)
  __CROSSWARP_FORMAT_INLINE constexpr operator bool() const { return (__x & 0x7fff) != 0; }
#endif
#endif
};

#undef __CROSSWARP_INTEGER_MEMBERS
#undef __CROSSWARP_TO_INTEGER

struct __attribute__((__aligned__(4))) __Pair {
  __Scalar x, y;

  __Pair() = default;
  __CROSSWARP_FORMAT_INLINE constexpr __Pair(const __Scalar &__low, const __Scalar &__high) : x(__low), y(__high) {}
  __CROSSWARP_FORMAT_INLINE __Pair(const __PairRaw &__raw) : x(__ScalarRaw{__raw.x}), y(__ScalarRaw{__raw.y}) {}
  __CROSSWARP_FORMAT_INLINE __Pair &operator=(const __PairRaw &__raw) { return *this = __Pair(__raw); }
  __CROSSWARP_FORMAT_INLINE __Pair &operator=(__crosswarp_empty_braces) { return *this = __Pair(); }
  __CROSSWARP_FORMAT_INLINE operator __PairRaw() const { return __PairRaw{x.__x, y.__x}; }
};
