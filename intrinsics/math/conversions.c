// Conversions between float, double and the integers, with the results of PTX's cvt.
#include "intrinsics/math/numbers.h"

// Values out of range saturate. NaN gives 0 from float to 32 bits, and otherwise just the top bit.
#define TO_INTEGER(From, Integer, name, intrinsic, nan)                                                                \
  Integer saturate_##name(From) __asm__("llvm." intrinsic);                                                            \
  Integer __nv_##name##_rz(From x) { return (nan) != 0 && __builtin_isnan(x) ? (nan) : saturate_##name(x); }           \
  Integer __nv_##name##_rn(From x) { return __nv_##name##_rz(__builtin_elementwise_roundeven(x)); }                    \
  Integer __nv_##name##_ru(From x) { return __nv_##name##_rz(__builtin_elementwise_ceil(x)); }                         \
  Integer __nv_##name##_rd(From x) { return __nv_##name##_rz(__builtin_elementwise_floor(x)); }

TO_INTEGER(float, int32_t, float2int, "fptosi.sat.i32.f32", 0)
TO_INTEGER(float, uint32_t, float2uint, "fptoui.sat.i32.f32", 0)
TO_INTEGER(float, int64_t, float2ll, "fptosi.sat.i64.f32", INT64_MIN)
TO_INTEGER(float, uint64_t, float2ull, "fptoui.sat.i64.f32", 1UL << 63)
TO_INTEGER(double, int32_t, double2int, "fptosi.sat.i32.f64", INT32_MIN)
TO_INTEGER(double, uint32_t, double2uint, "fptoui.sat.i32.f64", 1U << 31)
TO_INTEGER(double, int64_t, double2ll, "fptosi.sat.i64.f64", INT64_MIN)
TO_INTEGER(double, uint64_t, double2ull, "fptoui.sat.i64.f64", 1UL << 63)

int64_t __nv_llrintf(float x) { return __nv_float2ll_rn(x); }
int64_t __nv_llrint(double x) { return __nv_double2ll_rn(x); }
int64_t __nv_llroundf(float x) { return __nv_float2ll_rz(__builtin_roundf(x)); }
int64_t __nv_llround(double x) { return __nv_double2ll_rz(__builtin_round(x)); }

#define NARROW_BY_OCML(To, name, From, types)                                                                          \
  To __ocml_cvtrtz_##types(From);                                                                                      \
  To __ocml_cvtrtp_##types(From);                                                                                      \
  To __ocml_cvtrtn_##types(From);                                                                                      \
  To __nv_##name##_rn(From x) { return (To)x; }                                                                        \
  To __nv_##name##_rz(From x) { return __ocml_cvtrtz_##types(x); }                                                     \
  To __nv_##name##_ru(From x) { return __ocml_cvtrtp_##types(x); }                                                     \
  To __nv_##name##_rd(From x) { return __ocml_cvtrtn_##types(x); }

NARROW_BY_OCML(float, int2float, int32_t, f32_s32)
NARROW_BY_OCML(float, uint2float, uint32_t, f32_u32)
NARROW_BY_OCML(float, ll2float, int64_t, f32_s64)
NARROW_BY_OCML(float, ull2float, uint64_t, f32_u64)
NARROW_BY_OCML(double, ll2double, int64_t, f64_s64)
NARROW_BY_OCML(double, ull2double, uint64_t, f64_u64)

double __nv_int2double_rn(int32_t x) { return x; }
double __nv_uint2double_rn(uint32_t x) { return x; }

INLINE float narrow(double x, int rounding) {
  const float nearest = (float)x;
  return rounding == RN ? nearest : redirect_f32(nearest, x > nearest, x < nearest, rounding);
}

#define NARROW(suffix, rounding, name)                                                                                 \
  float name##suffix(double x) { return narrow(x, rounding); }

EACH_ROUNDING(NARROW, __nv_double2float_)

// The order makes NaN 0.
float __nv_saturatef(float x) { return __builtin_fminf(__builtin_fmaxf(x, 0), 1); }
