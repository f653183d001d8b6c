// The __nv_cvt_* functions of cuda_fp8.h. Every source becomes a float first, exactly or by rounding to odd.
#pragma once

__CROSSWARP_FORMAT_INLINE float __crosswarp_widen(float __x) { return __x; }
__CROSSWARP_FORMAT_INLINE float __crosswarp_widen(double __x) { return __crosswarp_f64_to_odd(__x); }
__CROSSWARP_FORMAT_INLINE float __crosswarp_widen(long long __x) { return __crosswarp_s64_to_odd(__x); }
__CROSSWARP_FORMAT_INLINE float __crosswarp_widen(unsigned long long __x) { return __crosswarp_u64_to_odd(__x); }

__CROSSWARP_FORMAT_INLINE unsigned char __crosswarp_to_fp8(float __x, __nv_saturation_t __saturation,
                                                           __nv_fp8_interpretation_t __format) {
  const int __saturate = __saturation == __NV_SATFINITE;
  return __format == __NV_E4M3 ? __crosswarp_f32_to_e4m3(__x, __saturate) : __crosswarp_f32_to_e5m2(__x, __saturate);
}

// E8M0 is a float's exponent field alone, with no sign and no zero: code 0 is 2^-127.
__CROSSWARP_FORMAT_INLINE unsigned char __crosswarp_to_e8m0(float __x, __nv_saturation_t __saturation,
                                                            cudaRoundMode __rounding) {
  const unsigned __size = __crosswarp_float_bits(__x) & 0x7fffffffU;
  const unsigned __code = (__size + (__rounding == cudaRoundPosInf && __size > 0x400000U ? 0x7fffffU : 0)) >> 23;
  if (__size > 0x7f800000U) return 0xff;
  return (unsigned char)(__code == 0xff && __saturation == __NV_SATFINITE ? 0xfe : __code);
}

// `Element` and `Whole` are the types that the raw ones stand for.
#define __CROSSWARP_CVT(to, Choice, one, One, Element, two, Two, Whole)                                                \
  __CROSSWARP_FORMAT_INLINE __nv_fp8_storage_t __nv_cvt_##one##_to_##to(One __x, __nv_saturation_t __saturation,       \
                                                                        Choice __choice) {                             \
    return __crosswarp_to_##to(__crosswarp_widen(Element(__x)), __saturation, __choice);                               \
  }                                                                                                                    \
  __CROSSWARP_FORMAT_INLINE __nv_fp8x2_storage_t __nv_cvt_##two##_to_##to##x2(Two __x, __nv_saturation_t __saturation, \
                                                                              Choice __choice) {                       \
    const Whole __both(__x);                                                                                           \
    return (__nv_fp8x2_storage_t)(__nv_cvt_##one##_to_##to(__both.x, __saturation, __choice) |                         \
                                  __nv_cvt_##one##_to_##to(__both.y, __saturation, __choice) << 8);                    \
  }

__CROSSWARP_CVT(fp8, __nv_fp8_interpretation_t, float, float, float, float2, float2, float2)
__CROSSWARP_CVT(fp8, __nv_fp8_interpretation_t, double, double, double, double2, double2, double2)
__CROSSWARP_CVT(fp8, __nv_fp8_interpretation_t, halfraw, __half_raw, __half, halfraw2, __half2_raw, __half2)
__CROSSWARP_CVT(fp8, __nv_fp8_interpretation_t, bfloat16raw, __nv_bfloat16_raw, __nv_bfloat16, bfloat16raw2,
                __nv_bfloat162_raw, __nv_bfloat162)
__CROSSWARP_CVT(e8m0, cudaRoundMode, float, float, float, float2, float2, float2)
__CROSSWARP_CVT(e8m0, cudaRoundMode, double, double, double, double2, double2, double2)
__CROSSWARP_CVT(e8m0, cudaRoundMode, bfloat16raw, __nv_bfloat16_raw, __nv_bfloat16, bfloat162raw, __nv_bfloat162_raw,
                __nv_bfloat162)

#undef __CROSSWARP_CVT

__CROSSWARP_FORMAT_INLINE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t __x,
                                                             __nv_fp8_interpretation_t __format) {
  return {__format == __NV_E4M3 ? __crosswarp_e4m3_to_f16(__x) : __crosswarp_e5m2_to_f16(__x)};
}

__CROSSWARP_FORMAT_INLINE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t __x,
                                                                 __nv_fp8_interpretation_t __format) {
  return {__nv_cvt_fp8_to_halfraw((__nv_fp8_storage_t)__x, __format).x,
          __nv_cvt_fp8_to_halfraw((__nv_fp8_storage_t)(__x >> 8), __format).x};
}

__CROSSWARP_FORMAT_INLINE __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t __x) {
  if (__x == 0) return {0x0040};
  return {(unsigned short)(__x == 0xff ? 0x7fff : __x << 7)};
}

__CROSSWARP_FORMAT_INLINE __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t __x) {
  return {__nv_cvt_e8m0_to_bf16raw((__nv_fp8_storage_t)__x).x,
          __nv_cvt_e8m0_to_bf16raw((__nv_fp8_storage_t)(__x >> 8)).x};
}
