// The classes of cuda_fp8.h, cuda_fp6.h and cuda_fp4.h: one, two or four values of a format, packed from the low end.
// All conversions are explicit, and saturate.
#pragma once

struct __crosswarp_byte_format {
  typedef __nv_fp8x2_storage_t __Two;
  typedef __nv_fp8x4_storage_t __Four;
};

template <__nv_fp8_interpretation_t __format> struct __crosswarp_signed_fp8 : __crosswarp_byte_format {
  static __CROSSWARP_FORMAT_INLINE unsigned char __encode(float __x) {
    return __crosswarp_to_fp8(__x, __NV_SATFINITE, __format);
  }
  static __CROSSWARP_FORMAT_INLINE __half __as_half(unsigned char __x) {
    return __nv_cvt_fp8_to_halfraw(__x, __format);
  }
  static __CROSSWARP_FORMAT_INLINE float __as_float(unsigned char __x) { return __half2float(__as_half(__x)); }
};

struct __crosswarp_exponent_fp8 : __crosswarp_byte_format {
  static __CROSSWARP_FORMAT_INLINE unsigned char __encode(float __x) {
    return __crosswarp_to_e8m0(__x, __NV_SATFINITE, cudaRoundPosInf);
  }
  static __CROSSWARP_FORMAT_INLINE __half __as_half(unsigned char __x) { return __float2half(__as_float(__x)); }
  static __CROSSWARP_FORMAT_INLINE float __as_float(unsigned char __x) {
    return __bfloat162float(__nv_cvt_e8m0_to_bf16raw(__x));
  }
};

// The bits from one packed value to the next.
#define __CROSSWARP_STRIDE (4 * sizeof(typename __Format::__Two))

template <class __Format, class __Two> __CROSSWARP_FORMAT_INLINE unsigned __crosswarp_encode_two(const __Two &__two) {
  return __Format::__encode(__crosswarp_widen(__two.x)) | (unsigned)__Format::__encode(__crosswarp_widen(__two.y))
                                                              << __CROSSWARP_STRIDE;
}

#define __CROSSWARP_FROM(Source, Wide)                                                                                 \
  __CROSSWARP_FORMAT_INLINE explicit __crosswarp_tiny(Source __value)                                                  \
      : __x(__Format::__encode(__crosswarp_widen((Wide)__value))) {}
#define __CROSSWARP_TO(Integer)                                                                                        \
  __CROSSWARP_FORMAT_INLINE explicit operator Integer() const {                                                        \
    return __crosswarp_saturate<Integer>(operator float());                                                            \
  }

template <class __Format> struct __crosswarp_tiny {
  __nv_fp8_storage_t __x;

  __crosswarp_tiny() = default;
#ifndef __CUDA_NO_FP8_CONVERSIONS__
  __CROSSWARP_FROM(__half, __half)
  __CROSSWARP_FROM(__nv_bfloat16, __nv_bfloat16)
  __CROSSWARP_FROM(float, float)
  __CROSSWARP_FROM(double, double)
  __CROSSWARP_FROM(short, float)
  __CROSSWARP_FROM(unsigned short, float)
  __CROSSWARP_FROM(int, long long)
  __CROSSWARP_FROM(unsigned, long long)
  __CROSSWARP_FROM(long, long long)
  __CROSSWARP_FROM(unsigned long, unsigned long long)
  __CROSSWARP_FROM(long long, long long)
  __CROSSWARP_FROM(unsigned long long, unsigned long long)
#ifndef __CUDA_NO_FP8_CONVERSION_OPERATORS__
  __CROSSWARP_FORMAT_INLINE explicit operator float() const { return __Format::__as_float(__x); }
  __CROSSWARP_FORMAT_INLINE explicit operator double() const { return operator float(); }
  __CROSSWARP_FORMAT_INLINE explicit operator __half() const { return __Format::__as_half(__x); }
  __CROSSWARP_FORMAT_INLINE explicit operator __nv_bfloat16() const { return __float2bfloat16_rz(operator float()); }
  __CROSSWARP_FORMAT_INLINE explicit operator bool() const {
    return __crosswarp_float_bits(operator float()) << 1 != 0;
  }
  __CROSSWARP_TO(char)
  __CROSSWARP_TO(signed char)
  __CROSSWARP_TO(unsigned char)
  __CROSSWARP_TO(short)
  __CROSSWARP_TO(unsigned short)
  __CROSSWARP_TO(int)
  __CROSSWARP_TO(unsigned)
  __CROSSWARP_TO(long)
  __CROSSWARP_TO(unsigned long)
  __CROSSWARP_TO(long long)
  __CROSSWARP_TO(unsigned long long)
#endif
#endif
};

#undef __CROSSWARP_FROM
#undef __CROSSWARP_TO

#define __CROSSWARP_FROM(Two)                                                                                          \
  __CROSSWARP_FORMAT_INLINE explicit __crosswarp_tinyx2(Two __two)                                                     \
      : __x((typename __Format::__Two)__crosswarp_encode_two<__Format>(__two)) {}

template <class __Format> struct __crosswarp_tinyx2 {
  typename __Format::__Two __x;

  __crosswarp_tinyx2() = default;
#ifndef __CUDA_NO_FP8_CONVERSIONS__
  __CROSSWARP_FROM(__half2)
  __CROSSWARP_FROM(__nv_bfloat162)
  __CROSSWARP_FROM(float2)
  __CROSSWARP_FROM(double2)
#ifndef __CUDA_NO_FP8_CONVERSION_OPERATORS__
  __CROSSWARP_FORMAT_INLINE explicit operator __half2() const {
    return {__Format::__as_half((unsigned char)__x), __Format::__as_half((unsigned char)(__x >> __CROSSWARP_STRIDE))};
  }
  __CROSSWARP_FORMAT_INLINE explicit operator float2() const {
    return {__Format::__as_float((unsigned char)__x), __Format::__as_float((unsigned char)(__x >> __CROSSWARP_STRIDE))};
  }
  __CROSSWARP_FORMAT_INLINE explicit operator __nv_bfloat162() const {
    return __float22bfloat162_rn(operator float2());
  }
#endif
#endif
};

#undef __CROSSWARP_FROM

#define __CROSSWARP_FROM_PAIRS(Two)                                                                                    \
  __CROSSWARP_FORMAT_INLINE explicit __crosswarp_tinyx4(Two __low, Two __high) : __x(__pack(__low, __high)) {}
#define __CROSSWARP_FROM(Four, Two)                                                                                    \
  __CROSSWARP_FORMAT_INLINE explicit __crosswarp_tinyx4(Four __four)                                                   \
      : __x(__pack(Two{__four.x, __four.y}, Two{__four.z, __four.w})) {}

template <class __Format> struct __crosswarp_tinyx4 {
  typename __Format::__Four __x;

  __crosswarp_tinyx4() = default;
#ifndef __CUDA_NO_FP8_CONVERSIONS__
  __CROSSWARP_FROM_PAIRS(__half2)
  __CROSSWARP_FROM_PAIRS(__nv_bfloat162)
  __CROSSWARP_FROM(float4, float2)
  __CROSSWARP_FROM(double4, double2)
#ifndef __CUDA_NO_FP8_CONVERSION_OPERATORS__
  __CROSSWARP_FORMAT_INLINE explicit operator float4() const { return {__at(0), __at(1), __at(2), __at(3)}; }
#endif
#endif

private:
  template <class __Two> static __CROSSWARP_FORMAT_INLINE typename __Format::__Four __pack(__Two __low, __Two __high) {
    return (typename __Format::__Four)(__crosswarp_encode_two<__Format>(__low) |
                                       __crosswarp_encode_two<__Format>(__high) << 2 * __CROSSWARP_STRIDE);
  }
  __CROSSWARP_FORMAT_INLINE float __at(int __index) const {
    return __Format::__as_float((unsigned char)(__x >> __CROSSWARP_STRIDE * __index));
  }
};

#undef __CROSSWARP_STRIDE
#undef __CROSSWARP_FROM_PAIRS
#undef __CROSSWARP_FROM

// Real classes, since libraries declare them ahead.
#define __CROSSWARP_TINY_CLASS(Class, Base, Format)                                                                    \
  struct Class : Base<Format> {                                                                                        \
    using Base<Format>::Base;                                                                                          \
  };
#define __CROSSWARP_TINY_CLASSES(family, format, Format)                                                               \
  __CROSSWARP_TINY_CLASS(__nv_##family##_##format, __crosswarp_tiny, Format)                                           \
  __CROSSWARP_TINY_CLASS(__nv_##family##x2_##format, __crosswarp_tinyx2, Format)                                       \
  __CROSSWARP_TINY_CLASS(__nv_##family##x4_##format, __crosswarp_tinyx4, Format)

__CROSSWARP_TINY_CLASSES(fp8, e4m3, __crosswarp_signed_fp8<__NV_E4M3>)
__CROSSWARP_TINY_CLASSES(fp8, e5m2, __crosswarp_signed_fp8<__NV_E5M2>)
__CROSSWARP_TINY_CLASSES(fp8, e8m0, __crosswarp_exponent_fp8)
