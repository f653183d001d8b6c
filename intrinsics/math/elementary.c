// The libdevice functions for which ocml, or one instruction, already meets CUDA's special cases and error bound.
#include "intrinsics/math/numbers.h"

#define UNARY(Type, name, body)                                                                                        \
  Type body(Type);                                                                                                     \
  Type name(Type x) { return body(x); }
#define BINARY(Type, name, body)                                                                                       \
  Type body(Type, Type);                                                                                               \
  Type name(Type x, Type y) { return body(x, y); }
#define TERNARY(Type, name, body)                                                                                      \
  Type body(Type, Type, Type);                                                                                         \
  Type name(Type x, Type y, Type z) { return body(x, y, z); }
#define QUATERNARY(Type, name, body)                                                                                   \
  Type body(Type, Type, Type, Type);                                                                                   \
  Type name(Type x, Type y, Type z, Type w) { return body(x, y, z, w); }
#define WITH_INTEGER(Type, name, body)                                                                                 \
  Type body(Type, int);                                                                                                \
  Type name(Type x, int n) { return body(x, n); }
#define SINE_AND_COSINE(Type, name, body)                                                                              \
  Type body(Type, PRIVATE Type *);                                                                                     \
  void name(Type x, Type sine[], Type cosine[]) {                                                                      \
    Type second;                                                                                                       \
    *sine = body(x, (PRIVATE Type *)&second);                                                                          \
    *cosine = second;                                                                                                  \
  }

#define FLOAT(SHAPE, name, ocml) SHAPE(float, __nv_##name##f, __ocml_##ocml##_f32)
#define DOUBLE(SHAPE, name, ocml) SHAPE(double, __nv_##name, __ocml_##ocml##_f64)
#define BOTH(SHAPE, name, ocml) FLOAT(SHAPE, name, ocml) DOUBLE(SHAPE, name, ocml)

BOTH(UNARY, acos, acos)
BOTH(UNARY, acosh, acosh)
BOTH(UNARY, asin, asin)
BOTH(UNARY, asinh, asinh)
BOTH(UNARY, atan, atan)
BOTH(UNARY, atanh, atanh)
BOTH(UNARY, cbrt, cbrt)
BOTH(UNARY, ceil, ceil)
BOTH(UNARY, cos, cos)
BOTH(UNARY, cosh, cosh)
BOTH(UNARY, cyl_bessel_i0, i0)
FLOAT(UNARY, cyl_bessel_i1, i1)
BOTH(UNARY, erf, erf)
BOTH(UNARY, erfc, erfc)
BOTH(UNARY, erfcinv, erfcinv)
FLOAT(UNARY, erfcx, erfcx)
DOUBLE(UNARY, erfinv, erfinv)
BOTH(UNARY, exp, exp)
BOTH(UNARY, exp10, exp10)
BOTH(UNARY, exp2, exp2)
BOTH(UNARY, fabs, fabs)
BOTH(UNARY, floor, floor)
BOTH(UNARY, j0, j0)
BOTH(UNARY, lgamma, lgamma)
BOTH(UNARY, log, log)
BOTH(UNARY, log10, log10)
FLOAT(UNARY, log1p, log1p)
BOTH(UNARY, log2, log2)
BOTH(UNARY, logb, logb)
BOTH(UNARY, nearbyint, nearbyint)
BOTH(UNARY, normcdf, ncdf)
BOTH(UNARY, rcbrt, rcbrt)
BOTH(UNARY, rint, rint)
BOTH(UNARY, round, round)
BOTH(UNARY, rsqrt, rsqrt)
BOTH(UNARY, sin, sin)
BOTH(UNARY, sinh, sinh)
BOTH(UNARY, tan, tan)
BOTH(UNARY, tanh, tanh)
DOUBLE(UNARY, tgamma, tgamma)
BOTH(UNARY, trunc, trunc)
BOTH(UNARY, y0, y0)
BOTH(UNARY, y1, y1)
BOTH(BINARY, atan2, atan2)
BOTH(BINARY, copysign, copysign)
BOTH(BINARY, fdim, fdim)
BOTH(BINARY, fmax, fmax)
BOTH(BINARY, fmin, fmin)
BOTH(BINARY, fmod, fmod)
BOTH(BINARY, hypot, hypot)
BOTH(BINARY, nextafter, nextafter)
BOTH(BINARY, pow, pow)
BOTH(BINARY, remainder, remainder)
FLOAT(BINARY, rhypot, rhypot)
BOTH(TERNARY, fma, fma)
BOTH(TERNARY, norm3d, len3)
FLOAT(TERNARY, rnorm3d, rlen3)
BOTH(QUATERNARY, norm4d, len4)
FLOAT(QUATERNARY, rnorm4d, rlen4)
BOTH(WITH_INTEGER, ldexp, ldexp)
BOTH(WITH_INTEGER, powi, pown)
BOTH(WITH_INTEGER, scalbn, scalbn)
BOTH(SINE_AND_COSINE, sincos, sincos)
