// Classifies floats and takes them apart.
#include "intrinsics/math/numbers.h"

int __nv_finitef(float x) { return __builtin_isfinite(x); }
int __nv_isfinited(double x) { return __builtin_isfinite(x); }
int __nv_isinff(float x) { return __builtin_isinf(x); }
int __nv_isinfd(double x) { return __builtin_isinf(x); }
int __nv_isnanf(float x) { return __builtin_isnan(x); }
int __nv_isnand(double x) { return __builtin_isnan(x); }
int __nv_signbitf(float x) { return BITS_AS(int32_t, x) < 0; }
int __nv_signbitd(double x) { return BITS_AS(int64_t, x) < 0; }

// CUDA's NaNs ignore the tag.
float __nv_nanf(const char *tag __attribute__((unused))) { return BITS_AS(float, 0x7fffffff); }
double __nv_nan(const char *tag __attribute__((unused))) { return BITS_AS(double, 0xfff8000000000000); }

int __nv_float_as_int(float x) { return BITS_AS(int, x); }
uint32_t __nv_float_as_uint(float x) { return BITS_AS(uint32_t, x); }
float __nv_int_as_float(int x) { return BITS_AS(float, x); }
float __nv_uint_as_float(uint32_t x) { return BITS_AS(float, x); }
int64_t __nv_double_as_longlong(double x) { return BITS_AS(int64_t, x); }
double __nv_longlong_as_double(int64_t x) { return BITS_AS(double, x); }
uint32_t __nv_double2hiint(double x) { return (uint32_t)(BITS_AS(uint64_t, x) >> 32); }
uint32_t __nv_double2loint(double x) { return (uint32_t)BITS_AS(uint64_t, x); }
double __nv_hiloint2double(uint32_t high, uint32_t low) { return BITS_AS(double, (uint64_t)high << 32 | low); }

INLINE int narrow_exponent(long n) {
  return (int)__builtin_elementwise_max(-9999L, __builtin_elementwise_min(n, 9999L));
}

// ocml writes second results to private memory only, and gives ilogb(NaN) the other extreme.
#define PARTS(Type, f, ocml)                                                                                           \
  Type __ocml_frexp_##ocml(Type, PRIVATE int *);                                                                       \
  Type __nv_frexp##f(Type x, int *exponent) {                                                                          \
    int second;                                                                                                        \
    const Type fraction = __ocml_frexp_##ocml(x, (PRIVATE int *)&second);                                              \
    *exponent = second;                                                                                                \
    return fraction;                                                                                                   \
  }                                                                                                                    \
  Type __ocml_modf_##ocml(Type, PRIVATE Type *);                                                                       \
  Type __nv_modf##f(Type x, Type whole[]) {                                                                            \
    Type second;                                                                                                       \
    const Type fraction = __ocml_modf_##ocml(x, (PRIVATE Type *)&second);                                              \
    *whole = second;                                                                                                   \
    return fraction;                                                                                                   \
  }                                                                                                                    \
  Type __crosswarp_fraction##f(Type x) {                                                                               \
    Type whole;                                                                                                        \
    return __nv_modf##f(x, &whole);                                                                                    \
  }                                                                                                                    \
  Type __ocml_remquo_##ocml(Type, Type, PRIVATE int *);                                                                \
  Type __nv_remquo##f(Type x, Type y, int *quotient) {                                                                 \
    int second;                                                                                                        \
    const Type remainder = __ocml_remquo_##ocml(x, y, (PRIVATE int *)&second);                                         \
    *quotient = second;                                                                                                \
    return remainder;                                                                                                  \
  }                                                                                                                    \
  int __ocml_ilogb_##ocml(Type);                                                                                       \
  int __nv_ilogb##f(Type x) { return __builtin_isnan(x) ? INT32_MIN : __ocml_ilogb_##ocml(x); }                        \
  Type __nv_scalbln##f(Type x, long n) { return __builtin_ldexp##f(x, narrow_exponent(n)); }

PARTS(float, f, f32)
PARTS(double, , f64)
