// pow, with short cuts for the exponents that plugin/lower/lower_powers.c finds to be constant. All stay within its
// bound.
#include "intrinsics/math/numbers.h"

#define POWER(Type, f)                                                                                                 \
  Type __nv_pow##f(Type, Type);                                                                                        \
  __attribute__((always_inline)) Type __crosswarp_pow##f(Type x, Type y, int y_is_constant) {                          \
    if (!y_is_constant) return __nv_pow##f(x, y);                                                                      \
    if (y == 1) return x;                                                                                              \
    if (y == 2) return x * x;                                                                                          \
    if (y == 3) return x * x * x;                                                                                      \
    if (y == -1) return 1 / x;                                                                                         \
    if (y == 0.5F) return __builtin_fabs##f(__builtin_isinf(x) ? x : __builtin_sqrt##f(x));                            \
    return __nv_pow##f(x, y);                                                                                          \
  }

POWER(float, f)
POWER(double, )
