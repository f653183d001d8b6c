// C's complex functions, which std::complex calls, and the two helpers that clang calls for * and /.
#include "intrinsics/math/numbers.h"

#define FROM_OCML(Real, f, type, name)                                                                                 \
  Real##2 __ocml_##name##_##type(Real##2);                                                                             \
  _Complex Real name##f(_Complex Real z) { return BITS_AS(_Complex Real, __ocml_##name##_##type(BITS_AS(Real##2, z))); }

// An operand with an infinite part counts as a direction, and other NaNs as zeros: C11, annex G.5.1.
#define PRODUCT(Real, f, letter)                                                                                       \
  INLINE Real##2 direction##f(Real re, Real im) {                                                                      \
    const Real##2 z = {re, im};                                                                                        \
    const bool infinite = __builtin_isinf(re) || __builtin_isinf(im);                                                  \
    const Real##2 unit = {__builtin_isinf(re) ? 1 : 0, __builtin_isinf(im) ? 1 : 0};                                   \
    const Real##2 numbers = {__builtin_isnan(re) ? 0 : re, __builtin_isnan(im) ? 0 : im};                              \
    return __builtin_elementwise_copysign(infinite ? unit : numbers, z);                                               \
  }                                                                                                                    \
  _Complex Real __mul##letter##c3(Real a, Real b, Real c, Real d) {                                                    \
    const Real re = a * c - b * d;                                                                                     \
    const Real im = a * d + b * c;                                                                                     \
    const bool infinite = __builtin_isinf(a) || __builtin_isinf(b) || __builtin_isinf(c) || __builtin_isinf(d) ||      \
                          __builtin_isinf(a * c) || __builtin_isinf(b * d) || __builtin_isinf(a * d) ||                \
                          __builtin_isinf(b * c);                                                                      \
    if (!__builtin_isnan(re) || !__builtin_isnan(im) || !infinite) return __builtin_complex(re, im);                   \
    const Real##2 u = direction##f(a, b);                                                                              \
    const Real##2 v = direction##f(c, d);                                                                              \
    return __builtin_complex(__builtin_inf##f() * (u.x * v.x - u.y * v.y),                                             \
                             __builtin_inf##f() * (u.x * v.y + u.y * v.x));                                            \
  }

#define COMPLEX(Real, f, type, letter)                                                                                 \
  typedef Real Real##2 __attribute__((ext_vector_type(2)));                                                            \
  FROM_OCML(Real, f, type, cacos)                                                                                      \
  FROM_OCML(Real, f, type, cacosh)                                                                                     \
  FROM_OCML(Real, f, type, casin)                                                                                      \
  FROM_OCML(Real, f, type, casinh)                                                                                     \
  FROM_OCML(Real, f, type, catan)                                                                                      \
  FROM_OCML(Real, f, type, catanh)                                                                                     \
  FROM_OCML(Real, f, type, ccos)                                                                                       \
  FROM_OCML(Real, f, type, ccosh)                                                                                      \
  FROM_OCML(Real, f, type, cexp)                                                                                       \
  FROM_OCML(Real, f, type, clog)                                                                                       \
  FROM_OCML(Real, f, type, csin)                                                                                       \
  FROM_OCML(Real, f, type, csinh)                                                                                      \
  FROM_OCML(Real, f, type, csqrt)                                                                                      \
  FROM_OCML(Real, f, type, ctan)                                                                                       \
  FROM_OCML(Real, f, type, ctanh)                                                                                      \
  PRODUCT(Real, f, letter)                                                                                             \
  Real##2 __ocml_cdiv_##type(Real##2, Real##2);                                                                        \
  Real __nv_hypot##f(Real, Real);                                                                                      \
  Real __nv_atan2##f(Real, Real);                                                                                      \
  _Complex Real __div##letter##c3(Real a, Real b, Real c, Real d) {                                                    \
    return BITS_AS(_Complex Real, __ocml_cdiv_##type((Real##2){a, b}, (Real##2){c, d}));                               \
  }                                                                                                                    \
  Real cabs##f(_Complex Real z) { return __nv_hypot##f(__real__ z, __imag__ z); }                                      \
  Real carg##f(_Complex Real z) { return __nv_atan2##f(__imag__ z, __real__ z); }                                      \
  _Complex Real cpow##f(_Complex Real z, _Complex Real w) { return w == 0 ? 1 : cexp##f(w * clog##f(z)); }             \
  _Complex Real cproj##f(_Complex Real z) {                                                                            \
    if (!__builtin_isinf(__real__ z) && !__builtin_isinf(__imag__ z)) return z;                                        \
    return __builtin_complex(__builtin_inf##f(), __builtin_copysign##f(0, __imag__ z));                                \
  }

COMPLEX(float, f, f32, s)
COMPLEX(double, , f64, d)
