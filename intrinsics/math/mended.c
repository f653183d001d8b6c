// The functions where ocml misses CUDA's error bound or a special case, as tests/device/math/accuracy finds.
#include "intrinsics/math/numbers.h"

float __ocml_expm1_f32(float);
double __ocml_erfcx_f64(double);
double __ocml_i1_f64(double);
double __ocml_log1p_f64(double);
double __ocml_rsqrt_f64(double);
double __ocml_tgamma_f64(double);

// Horner's rule, over an array with the highest power first.
#define POLYNOMIAL(coefficients, x) polynomial_of(coefficients, sizeof(coefficients) / sizeof *(coefficients), x)
#define DEFINE_POLYNOMIAL(Type)                                                                                        \
  INLINE __attribute__((overloadable)) Type polynomial_of(const Type *coefficients, int count, Type x) {               \
    Type sum = coefficients[0];                                                                                        \
    _Pragma("unroll") for (int i = 1; i < count; i++) sum = __builtin_elementwise_fma(sum, x, coefficients[i]);        \
    return sum;                                                                                                        \
  }

DEFINE_POLYNOMIAL(float)
DEFINE_POLYNOMIAL(double)

// The signs of zeros. Adding 0 makes a zero positive.
#define ZEROS(Type, f, type)                                                                                           \
  Type __ocml_sinpi_##type(Type);                                                                                      \
  Type __ocml_cospi_##type(Type);                                                                                      \
  Type __ocml_sincospi_##type(Type, PRIVATE Type *);                                                                   \
  Type __ocml_ncdfinv_##type(Type);                                                                                    \
  Type __ocml_j1_##type(Type);                                                                                         \
  INLINE Type zero_like##f(Type x, Type result) { return result == 0 ? __builtin_copysign##f(0, x) : result; }         \
  Type __nv_sinpi##f(Type x) { return zero_like##f(x, __ocml_sinpi_##type(x)); }                                       \
  Type __nv_cospi##f(Type x) { return __ocml_cospi_##type(x) + 0; }                                                    \
  Type __nv_normcdfinv##f(Type x) { return __ocml_ncdfinv_##type(x) + 0; }                                             \
  Type __nv_j1##f(Type x) { return zero_like##f(x, __ocml_j1_##type(x)); }                                             \
  void __nv_sincospi##f(Type x, Type sine[], Type cosine[]) {                                                          \
    Type second;                                                                                                       \
    *sine = zero_like##f(x, __ocml_sincospi_##type(x, (PRIVATE Type *)&second));                                       \
    *cosine = second + 0;                                                                                              \
  }

ZEROS(float, f, f32)
ZEROS(double, , f64)

float __nv_expm1f(float x) { return __builtin_copysignf(__ocml_expm1_f32(x), x); }
double __nv_log1p(double x) { return __builtin_fabs(x) < 0x1p-54 ? x : __ocml_log1p_f64(x); }

// ocml gives NaN below -8.
double __nv_cyl_bessel_i1(double x) { return __builtin_copysign(__ocml_i1_f64(__builtin_fabs(x)), x); }

// In float, ocml is over 100 ulp out for negative operands, and 11 for positive ones.
float __nv_tgammaf(float x) { return (float)__ocml_tgamma_f64(x); }

// From about 27 on, ocml stops this asymptotic series a term too soon.
double __nv_erfcx(double x) {
  static const double SERIES[] = {10395, -945, 105, -15, 3, -1};
  if (!(x > 27)) return __ocml_erfcx_f64(x);
  const double leading = 0x1.20dd750429b6dp-1 / x;
  const double u = 0.5 / (x * x);
  return __builtin_fma(leading * u, POLYNOMIAL(SERIES, u), leading);
}

// With x = n ln 2 + t, this is (2^n - 1) + 2^n t + 2^n (e^t - 1 - t). The first two terms may cancel, so the rounding
// errors of t and of their sum are kept. Everything is halved if 2^n would overflow.
double __nv_expm1(double x) {
  static const double TAYLOR[] = {1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800,
                                  1.0 / 362880,     1.0 / 40320,     1.0 / 5040,     1.0 / 720,
                                  1.0 / 120,        1.0 / 24,        1.0 / 6,        1.0 / 2};
  const double n = __builtin_rint(x * 0x1.71547652b82fep0);
  const double t = __builtin_fma(n, -0x1.62e42fefa39efp-1, x);
  const double t_error = n * -0x1.abc9e3b39803fp-56;
  const double curve = t * t * POLYNOMIAL(TAYLOR, t);
  const double tail = __builtin_fma(t_error, 1 + t + curve, curve);
  if (x > 0x1.62e42fefa39efp9) return __builtin_inf();
  if (x < -38) return -1;
  if (__builtin_isnan(x)) return x;
  const int halved = n > 1023;
  const double scale = __builtin_ldexp(1, (int)n - halved);
  const double head = __builtin_fma(scale, t, scale - 1);
  const double head_error = __builtin_fma(scale, t, (scale - 1) - head);
  return __builtin_copysign(__builtin_ldexp(head + __builtin_fma(scale, tail, head_error), halved), x);
}

// Least-squares fits in w = -log2(1 - x^2), as M. Giles proposed in "Approximating the erfinv function".
float __nv_erfinvf(float x) {
  static const float CENTRE[] = {-0x1.7dff68p-32F, 0x1.ad44bep-27F,  -0x1.5a940cp-23F, 0x1.11a26ep-21F, 0x1.cb276ep-18F,
                                 -0x1.e1584cp-16F, -0x1.982526p-11F, 0x1.6bb082p-8F,   0x1.495bbp-3F};
  static const float TAIL[] = {0x1.3f2366p-22F, -0x1.05bbf8p-18F, 0x1.5b92a8p-17F, -0x1.962fb8p-23F, -0x1.88d244p-14F,
                               0x1.f95616p-12F, -0x1.b9dcf8p-10F, 0x1.0204b8p-8F,  -0x1.3f2754p-5F,  -0x1.4dc51cp-2F};
  const float w = __builtin_fabsf(__builtin_amdgcn_logf(__builtin_fmaf(-x, x, 1)));
  if (w < 7) return __builtin_fmaf(x, 0x1.c5bf8ap-1F, x * w * POLYNOMIAL(CENTRE, w));
  const float root = __builtin_amdgcn_sqrtf(w);
  const float size = __builtin_isinf(w) ? w : __builtin_fmaf(root, 0.875F, POLYNOMIAL(TAIL, root - 3.75F));
  return __builtin_copysignf(size, x);
}

// ocml's reciprocal lengths can be 1.5 ulp out. One step of Newton's method on the exact sum of squares mends that.
INLINE double reciprocal_length(const double *elements, int count) {
  double largest = 0;
  for (int i = 0; i < count; i++) largest = __builtin_fmax(largest, __builtin_fabs(elements[i]));
  int exponent;
  (void)__builtin_frexp(largest, &exponent);
  DoubleDouble squares = {0, 0};
  for (int i = 0; i < count; i++) {
    const double scaled = __builtin_ldexp(elements[i], -exponent);
    const DoubleDouble square = exact_product(scaled, scaled);
    const DoubleDouble sum = exact_sum(squares.high, square.high);
    squares = i ? (DoubleDouble){sum.high, squares.low + square.low + sum.low} : square;
  }
  if (__builtin_isinf(largest)) return 0;
  if (squares.high == 0) return __builtin_inf();
  const double guess = __ocml_rsqrt_f64(squares.high);
  const DoubleDouble root = exact_product(squares.high, guess);
  const double error = __builtin_fma(-root.high, guess, 1) - __builtin_fma(squares.low, guess, root.low) * guess;
  return __builtin_ldexp(__builtin_fma(guess / 2, error, guess), -exponent);
}

double __nv_rhypot(double x, double y) { return reciprocal_length((double[]){x, y}, 2); }
double __nv_rnorm3d(double x, double y, double z) { return reciprocal_length((double[]){x, y, z}, 3); }
double __nv_rnorm4d(double x, double y, double z, double w) { return reciprocal_length((double[]){x, y, z, w}, 4); }
