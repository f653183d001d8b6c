// Euclidean lengths of vectors and their reciprocals, with no overflow or underflow on the way.
#include "intrinsics/math/numbers.h"

// The largest element sets the scale. An infinity wins over a NaN, as in hypot.
#define NORMS(Type, f)                                                                                                 \
  Type __nv_rsqrt##f(Type);                                                                                            \
  INLINE Type scaled_squares##f(int count, const Type *elements, int *exponent) {                                      \
    Type largest = 0;                                                                                                  \
    for (int i = 0; i < count; i++) largest = __builtin_fmax##f(largest, __builtin_fabs##f(elements[i]));              \
    *exponent = 0;                                                                                                     \
    if (__builtin_isinf(largest)) return largest;                                                                      \
    (void)__builtin_frexp##f(largest, exponent);                                                                       \
    Type sum = 0;                                                                                                      \
    for (int i = 0; i < count; i++) {                                                                                  \
      const Type scaled = __builtin_ldexp##f(elements[i], -*exponent);                                                 \
      sum = __builtin_fma##f(scaled, scaled, sum);                                                                     \
    }                                                                                                                  \
    return sum;                                                                                                        \
  }                                                                                                                    \
  Type __nv_norm##f(int count, const Type *elements) {                                                                 \
    int exponent;                                                                                                      \
    const Type sum = scaled_squares##f(count, elements, &exponent);                                                    \
    return __builtin_ldexp##f(__builtin_sqrt##f(sum), exponent);                                                       \
  }                                                                                                                    \
  Type __nv_rnorm##f(int count, const Type *elements) {                                                                \
    int exponent;                                                                                                      \
    const Type sum = scaled_squares##f(count, elements, &exponent);                                                    \
    return __builtin_ldexp##f(__nv_rsqrt##f(sum), -exponent);                                                          \
  }

NORMS(float, f)
NORMS(double, )
