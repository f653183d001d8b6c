// Arithmetic with a stated rounding. None of it fuses with its neighbours or follows -prec-div and -prec-sqrt.
#include "intrinsics/math/numbers.h"

// The hardware rounds sums and products by its MODE register, which ocml sets around the one instruction.
#define BY_MODE(suffix, mode, Type, type, prefix, f)                                                                   \
  Type __ocml_add_##mode##_##type(Type, Type);                                                                         \
  Type __ocml_mul_##mode##_##type(Type, Type);                                                                         \
  Type __ocml_fma_##mode##_##type(Type, Type, Type);                                                                   \
  Type __nv_##prefix##add_##suffix(Type a, Type b) { return __ocml_add_##mode##_##type(a, b); }                        \
  Type __nv_##prefix##sub_##suffix(Type a, Type b) { return __ocml_add_##mode##_##type(a, -b); }                       \
  Type __nv_##prefix##mul_##suffix(Type a, Type b) { return __ocml_mul_##mode##_##type(a, b); }                        \
  Type __nv_fma##f##_##suffix(Type a, Type b, Type c) { return __ocml_fma_##mode##_##type(a, b, c); }

// Division and square root round to nearest, then step by the sign of the residual. Their operands are scaled to
// about 1 first, so that the residual cannot underflow. Special operands make it zero or NaN, which is no step.
#define BY_RESIDUAL(Type, type, f)                                                                                     \
  INLINE Type divide_##type(Type a, Type b, int rounding) {                                                            \
    int a_exponent;                                                                                                    \
    int b_exponent;                                                                                                    \
    const Type a_fraction = __builtin_frexp##f(a, &a_exponent);                                                        \
    const Type b_fraction = __builtin_frexp##f(b, &b_exponent);                                                        \
    const Type nearest = a / b;                                                                                        \
    const Type scaled = __builtin_ldexp##f(nearest, b_exponent - a_exponent);                                          \
    const Type error = __builtin_fma##f(-scaled, b_fraction, a_fraction) * b_fraction;                                 \
    return redirect_##type(nearest, error > 0, error < 0, rounding);                                                   \
  }                                                                                                                    \
  INLINE Type root_##type(Type x, int rounding) {                                                                      \
    const int scale = x < 1 ? 8 * sizeof(Type) : 0;                                                                    \
    const Type nearest = __builtin_sqrt##f(x);                                                                         \
    const Type scaled = __builtin_ldexp##f(nearest, scale);                                                            \
    const Type error = __builtin_fma##f(-scaled, scaled, __builtin_ldexp##f(x, 2 * scale));                            \
    return redirect_##type(nearest, error > 0, error < 0, rounding);                                                   \
  }

#define QUOTIENTS_AND_ROOTS(suffix, rounding, Type, type, prefix)                                                      \
  Type __nv_##prefix##div_##suffix(Type a, Type b) { return divide_##type(a, b, rounding); }                           \
  Type __nv_##prefix##rcp_##suffix(Type x) { return divide_##type(1, x, rounding); }                                   \
  Type __nv_##prefix##sqrt_##suffix(Type x) { return root_##type(x, rounding); }

#define ARITHMETIC(Type, type, prefix, f)                                                                              \
  Type __nv_##prefix##add_rn(Type a, Type b) { return a + b; }                                                         \
  Type __nv_##prefix##sub_rn(Type a, Type b) { return a - b; }                                                         \
  Type __nv_##prefix##mul_rn(Type a, Type b) { return a * b; }                                                         \
  Type __nv_fma##f##_rn(Type a, Type b, Type c) { return __builtin_fma##f(a, b, c); }                                  \
  Type __nv_##prefix##div_rn(Type a, Type b) { return a / b; }                                                         \
  Type __nv_##prefix##rcp_rn(Type x) { return 1 / x; }                                                                 \
  Type __nv_##prefix##sqrt_rn(Type x) { return __builtin_sqrt##f(x); }                                                 \
  Type __nv_sqrt##f(Type x) { return __builtin_sqrt##f(x); }                                                           \
  BY_MODE(rz, rtz, Type, type, prefix, f)                                                                              \
  BY_MODE(ru, rtp, Type, type, prefix, f)                                                                              \
  BY_MODE(rd, rtn, Type, type, prefix, f)                                                                              \
  BY_RESIDUAL(Type, type, f)                                                                                           \
  EACH_DIRECTED_ROUNDING(QUOTIENTS_AND_ROOTS, Type, type, prefix)

ARITHMETIC(float, f32, f, f)
ARITHMETIC(double, f64, d, )

// No float's reciprocal root is so close to a tie that the roundings in double could move it across.
float __nv_frsqrt_rn(float x) { return (float)(1 / __builtin_sqrt(x)); }

// The _ieee forms keep denormals under -ftz too. Doubles always do, so the work moves there, by way of the bits.
INLINE double widen_unflushed(float x) {
  const uint32_t size = BITS_AS(uint32_t, x) & 0x7fffffff;
  const double denormal = BITS_AS(int32_t, x) < 0 ? size * -0x1p-149 : size * 0x1p-149;
  return size < 0x800000 ? denormal : x;
}

INLINE float denormal_result(double odd, int rounding) {
  const double units = __builtin_fabs(odd) * 0x1p149;
  const bool negative = BITS_AS(int64_t, odd) < 0;
  const double directed = __crosswarp_rounds_away(negative, rounding) ? __builtin_ceil(units) : __builtin_floor(units);
  return BITS_AS(float, (uint32_t)(rounding == RN ? __builtin_rint(units) : directed) | (uint32_t)negative << 31);
}

#define UNFLUSHED_FMA(suffix, rounding, unused)                                                                        \
  float __nv_double2float_##suffix(double);                                                                            \
  float __nv_fmaf_ieee_##suffix(float a, float b, float c) {                                                           \
    if (!flushes_denormals()) return __nv_fmaf_##suffix(a, b, c);                                                      \
    const double x = widen_unflushed(a);                                                                               \
    const double y = widen_unflushed(b);                                                                               \
    const double z = widen_unflushed(c);                                                                               \
    const double odd = (rounding) == RD ? -fma_to_odd(-x, y, -z) : fma_to_odd(x, y, z);                                \
    return __builtin_fabs(odd) < 0x1p-126 ? denormal_result(odd, rounding) : __nv_double2float_##suffix(odd);          \
  }

EACH_ROUNDING(UNFLUSHED_FMA, )
