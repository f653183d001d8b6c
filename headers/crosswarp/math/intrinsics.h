// CUDA's arithmetic intrinsics: directed roundings, conversions, fast approximations and integer operations.
#pragma once

#define __CROSSWARP_NV(result, name, ...)                                                                              \
  extern "C" __device__ result __##name(__VA_ARGS__) noexcept __asm__("__nv_" #name);
#define __CROSSWARP_ROUNDED(result, name, ...)                                                                         \
  __CROSSWARP_NV(result, name##_rn, __VA_ARGS__)                                                                       \
  __CROSSWARP_NV(result, name##_rz, __VA_ARGS__)                                                                       \
  __CROSSWARP_NV(result, name##_ru, __VA_ARGS__)                                                                       \
  __CROSSWARP_NV(result, name##_rd, __VA_ARGS__)

__CROSSWARP_ROUNDED(float, fadd, float, float)
__CROSSWARP_ROUNDED(float, fsub, float, float)
__CROSSWARP_ROUNDED(float, fmul, float, float)
__CROSSWARP_ROUNDED(float, fdiv, float, float)
__CROSSWARP_ROUNDED(float, fmaf, float, float, float)
__CROSSWARP_ROUNDED(float, fmaf_ieee, float, float, float)
__CROSSWARP_ROUNDED(float, frcp, float)
__CROSSWARP_ROUNDED(float, fsqrt, float)
__CROSSWARP_NV(float, frsqrt_rn, float)
__CROSSWARP_ROUNDED(double, dadd, double, double)
__CROSSWARP_ROUNDED(double, dsub, double, double)
__CROSSWARP_ROUNDED(double, dmul, double, double)
__CROSSWARP_ROUNDED(double, ddiv, double, double)
__CROSSWARP_ROUNDED(double, fma, double, double, double)
__CROSSWARP_ROUNDED(double, drcp, double)
__CROSSWARP_ROUNDED(double, dsqrt, double)

__CROSSWARP_ROUNDED(int, float2int, float)
__CROSSWARP_ROUNDED(unsigned, float2uint, float)
__CROSSWARP_ROUNDED(long long, float2ll, float)
__CROSSWARP_ROUNDED(unsigned long long, float2ull, float)
__CROSSWARP_ROUNDED(int, double2int, double)
__CROSSWARP_ROUNDED(unsigned, double2uint, double)
__CROSSWARP_ROUNDED(long long, double2ll, double)
__CROSSWARP_ROUNDED(unsigned long long, double2ull, double)
__CROSSWARP_ROUNDED(float, double2float, double)
__CROSSWARP_ROUNDED(float, int2float, int)
__CROSSWARP_ROUNDED(float, uint2float, unsigned)
__CROSSWARP_ROUNDED(float, ll2float, long long)
__CROSSWARP_ROUNDED(float, ull2float, unsigned long long)
__CROSSWARP_ROUNDED(double, ll2double, long long)
__CROSSWARP_ROUNDED(double, ull2double, unsigned long long)
__CROSSWARP_NV(double, int2double_rn, int)
__CROSSWARP_NV(double, uint2double_rn, unsigned)
__CROSSWARP_NV(float, saturatef, float)

__CROSSWARP_NV(int, float_as_int, float)
__CROSSWARP_NV(unsigned, float_as_uint, float)
__CROSSWARP_NV(float, int_as_float, int)
__CROSSWARP_NV(float, uint_as_float, unsigned)
__CROSSWARP_NV(long long, double_as_longlong, double)
__CROSSWARP_NV(double, longlong_as_double, long long)
__CROSSWARP_NV(int, double2hiint, double)
__CROSSWARP_NV(int, double2loint, double)
__CROSSWARP_NV(double, hiloint2double, int, int)

__CROSSWARP_NV(unsigned, brev, unsigned)
__CROSSWARP_NV(unsigned long long, brevll, unsigned long long)
__CROSSWARP_NV(unsigned, byte_perm, unsigned, unsigned, unsigned)
__CROSSWARP_NV(int, clz, int)
__CROSSWARP_NV(int, clzll, long long)
__CROSSWARP_NV(int, ffs, int)
__CROSSWARP_NV(int, ffsll, long long)
__CROSSWARP_NV(int, popc, unsigned)
__CROSSWARP_NV(int, popcll, unsigned long long)
__CROSSWARP_NV(int, hadd, int, int)
__CROSSWARP_NV(int, rhadd, int, int)
__CROSSWARP_NV(unsigned, uhadd, unsigned, unsigned)
__CROSSWARP_NV(unsigned, urhadd, unsigned, unsigned)
__CROSSWARP_NV(int, mul24, int, int)
__CROSSWARP_NV(unsigned, umul24, unsigned, unsigned)
__CROSSWARP_NV(int, mulhi, int, int)
__CROSSWARP_NV(unsigned, umulhi, unsigned, unsigned)
__CROSSWARP_NV(long long, mul64hi, long long, long long)
__CROSSWARP_NV(unsigned long long, umul64hi, unsigned long long, unsigned long long)
__CROSSWARP_NV(unsigned, sad, int, int, unsigned)
__CROSSWARP_NV(unsigned, usad, unsigned, unsigned, unsigned)

#undef __CROSSWARP_NV
#undef __CROSSWARP_ROUNDED

extern "C" {
__device__ float __cosf(float) noexcept __asm__("__nv_fast_cosf");
__device__ float __exp10f(float) noexcept __asm__("__nv_fast_exp10f");
__device__ float __expf(float) noexcept __asm__("__nv_fast_expf");
__device__ float __fdividef(float, float) noexcept __asm__("__nv_fast_fdividef");
__device__ float __log10f(float) noexcept __asm__("__nv_fast_log10f");
__device__ float __log2f(float) noexcept __asm__("__nv_fast_log2f");
__device__ float __logf(float) noexcept __asm__("__nv_fast_logf");
__device__ float __powf(float, float) noexcept __asm__("__nv_fast_powf");
__device__ void __sincosf(float, float *, float *) noexcept __asm__("__nv_fast_sincosf");
__device__ float __sinf(float) noexcept __asm__("__nv_fast_sinf");
__device__ float __tanf(float) noexcept __asm__("__nv_fast_tanf");
__device__ float __tanhf(float) noexcept __asm__("__nv_fast_tanhf");

__device__ unsigned __fns(unsigned, unsigned, int) noexcept __asm__("__crosswarp_fns");
__device__ unsigned __funnelshift_l(unsigned, unsigned, unsigned) noexcept __asm__("__crosswarp_funnelshift_l");
__device__ unsigned __funnelshift_lc(unsigned, unsigned, unsigned) noexcept __asm__("__crosswarp_funnelshift_lc");
__device__ unsigned __funnelshift_r(unsigned, unsigned, unsigned) noexcept __asm__("__crosswarp_funnelshift_r");
__device__ unsigned __funnelshift_rc(unsigned, unsigned, unsigned) noexcept __asm__("__crosswarp_funnelshift_rc");
}

// A plain division, so that it follows the float modes.
inline __attribute__((__always_inline__)) __device__ float fdividef(float __x, float __y) { return __x / __y; }
inline __attribute__((__always_inline__)) __device__ double fdivide(double __x, double __y) { return __x / __y; }

__CROSSWARP_MATH_INLINE unsigned short __nv_bswap16(unsigned short __x) { return __builtin_bswap16(__x); }
__CROSSWARP_MATH_INLINE unsigned __nv_bswap32(unsigned __x) { return __builtin_bswap32(__x); }
__CROSSWARP_MATH_INLINE unsigned long long __nv_bswap64(unsigned long long __x) { return __builtin_bswap64(__x); }
