// Bessel functions of any order, which ocml lacks, by recurrence from orders 0 and 1. A negative order gives NaN.
#include "intrinsics/math/numbers.h"

double __nv_j0(double);
double __nv_j1(double);
double __nv_y0(double);
double __nv_y1(double);

// Stable for Y at every order, and for J up to order x.
static double climb(int order, double x, double zeroth, double first) {
  double below = zeroth;
  double value = order ? first : zeroth;
  for (int k = 1; k < order && __builtin_isfinite(value); k++) {
    const double above = __builtin_fma(2.0 * k / x, value, -below);
    below = value;
    value = above;
  }
  return value;
}

// Past order x, J(k) / J(k - 1) is a continued fraction, which forgets its start on the way down.
static double fall_off(int from, int order, double x) {
  double ratio = 0;
  double product = 1;
  for (int64_t k = order + 12L + (int)__builtin_sqrt(40.0 * order); k > from; k--) {
    ratio = x / __builtin_fma(-x, ratio, 2.0 * (double)k);
    if (k <= order) product *= ratio;
  }
  return product;
}

double __nv_jn(int order, double x) {
  if (order < 0 || __builtin_isnan(x)) return __builtin_nan("");
  const double size = __builtin_fabs(x);
  const int stable = size < order ? (int)size : order;
  double value = climb(stable, size, __nv_j0(size), __nv_j1(size));
  if (stable < order) value *= fall_off(stable, order, size);
  return order & 1 && __builtin_signbit(x) ? -value : value;
}

double __nv_yn(int order, double x) { return order < 0 ? __builtin_nan("") : climb(order, x, __nv_y0(x), __nv_y1(x)); }

float __nv_jnf(int order, float x) { return (float)__nv_jn(order, x); }
float __nv_ynf(int order, float x) { return (float)__nv_yn(order, x); }
