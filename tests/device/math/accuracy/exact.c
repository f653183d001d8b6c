// See exact.h.
#include "tests/device/math/accuracy/exact.h"
#include <math.h>
#include <stdbool.h>

#define NUMBER(name) MPFR_DECL_INIT(name, PRECISION)

int exact_rsqrt(mpfr_t r, mpfr_t x, mpfr_rnd_t mode) {
  return mpfr_zero_p(x) ? mpfr_ui_div(r, 1, x, mode) : mpfr_rec_sqrt(r, x, mode);
}

int exact_rcbrt(mpfr_t r, mpfr_t x, mpfr_rnd_t mode) {
  mpfr_cbrt(r, x, mode);
  return mpfr_ui_div(r, 1, r, mode);
}

int exact_lgamma(mpfr_t r, mpfr_t x, mpfr_rnd_t mode) {
  int sign;
  return mpfr_lgamma(r, &sign, x, mode);
}

// Laplace's continued fraction for erfcx, where MPFR's erfc is slow.
static bool is_far_out(mpfr_t x) { return !mpfr_nan_p(x) && mpfr_cmp_ui(x, 3) > 0; }

static void far_erfcx(mpfr_t r, mpfr_t x) {
  NUMBER(fraction);
  mpfr_set(fraction, x, MPFR_RNDN);
  for (int k = 12 + (int)(250 / mpfr_get_d(x, MPFR_RNDN)); k > 0; k--) {
    mpfr_d_div(fraction, k / 2.0, fraction, MPFR_RNDN);
    mpfr_add(fraction, fraction, x, MPFR_RNDN);
  }
  mpfr_const_pi(r, MPFR_RNDN);
  mpfr_rec_sqrt(r, r, MPFR_RNDN);
  mpfr_div(r, r, fraction, MPFR_RNDN);
}

static void exp_of_square(mpfr_t r, mpfr_t x) {
  mpfr_sqr(r, x, MPFR_RNDN);
  mpfr_exp(r, r, MPFR_RNDN);
}

int exact_erfc(mpfr_t r, mpfr_t x, mpfr_rnd_t mode) {
  if (!is_far_out(x)) return mpfr_erfc(r, x, mode);
  NUMBER(scale);
  exp_of_square(scale, x);
  far_erfcx(r, x);
  return mpfr_div(r, r, scale, mode);
}

int exact_erfcx(mpfr_t r, mpfr_t x, mpfr_rnd_t mode) {
  if (is_far_out(x)) {
    far_erfcx(r, x);
    return 0;
  }
  NUMBER(scale);
  exp_of_square(scale, x);
  mpfr_erfc(r, x, mode);
  return mpfr_mul(r, r, scale, mode);
}

int exact_normcdf(mpfr_t r, mpfr_t x, mpfr_rnd_t mode) {
  NUMBER(scaled);
  mpfr_sqrt_ui(scaled, 2, mode);
  mpfr_div(scaled, x, scaled, mode);
  mpfr_neg(scaled, scaled, mode);
  exact_erfc(r, scaled, mode);
  return mpfr_div_ui(r, r, 2, mode);
}

// Solves erf(r) = target, or erfc(r) = target in the tail: by bisection in long double, then one step of Newton's.
static void invert(mpfr_t r, mpfr_t target, bool tail) {
  const long double wanted = mpfr_get_ld(target, MPFR_RNDN);
  if (wanted < 0 || isnan(wanted) || wanted == 0) {
    mpfr_set_d(r, wanted == 0 ? (tail ? INFINITY : 0) : NAN, MPFR_RNDN);
    return;
  }
  long double low = tail ? 0 : wanted / 2;
  long double high = tail ? 32 : wanted * 2;
  for (int i = 0; i < 50; i++) {
    const long double middle = (low + high) / 2;
    *((tail ? erfcl(middle) > wanted : erfl(middle) < wanted) ? &low : &high) = middle;
  }
  mpfr_set_ld(r, low, MPFR_RNDN);
  NUMBER(step);
  (tail ? exact_erfc(step, r, MPFR_RNDN) : mpfr_erf(step, r, MPFR_RNDN));
  mpfr_sub(step, step, target, MPFR_RNDN);
  NUMBER(slope);
  mpfr_set_ld(slope, M_2_SQRTPIl * expl(-low * low) * (tail ? -1 : 1), MPFR_RNDN);
  mpfr_div(step, step, slope, MPFR_RNDN);
  mpfr_sub(r, r, step, MPFR_RNDN);
}

int exact_erfinv(mpfr_t r, mpfr_t x, mpfr_rnd_t mode) {
  NUMBER(size);
  mpfr_abs(size, x, mode);
  const bool tail = mpfr_get_d(size, mode) > 0.5;
  if (tail) mpfr_ui_sub(size, 1, size, mode);
  invert(r, size, tail);
  return mpfr_copysign(r, r, x, mode);
}

int exact_erfcinv(mpfr_t r, mpfr_t x, mpfr_rnd_t mode) {
  if (mpfr_get_d(x, mode) < 0.5) {
    invert(r, x, true);
    return 0;
  }
  NUMBER(complement);
  mpfr_ui_sub(complement, 1, x, mode);
  return exact_erfinv(r, complement, mode);
}

int exact_normcdfinv(mpfr_t r, mpfr_t x, mpfr_rnd_t mode) {
  NUMBER(factor);
  mpfr_mul_ui(factor, x, 2, mode);
  exact_erfcinv(r, factor, mode);
  mpfr_sqrt_ui(factor, 2, mode);
  mpfr_mul(r, r, factor, mode);
  if (!mpfr_zero_p(r)) mpfr_neg(r, r, mode);
  return 0;
}

int exact_power(mpfr_t r, mpfr_t x, double exponent) {
  mpfr_set_d(r, exponent, MPFR_RNDN);
  return mpfr_pow(r, x, r, MPFR_RNDN);
}

// The power series has no cancellation. Beyond 720 the result overflows every format.
int exact_bessel_i(mpfr_t r, int order, mpfr_t x) {
  const double argument = mpfr_get_d(x, MPFR_RNDN);
  if (!(fabs(argument) < 720)) return mpfr_set_d(r, (order ? argument : fabs(argument)) * INFINITY, MPFR_RNDN);
  NUMBER(term);
  mpfr_div_ui(term, x, 2, MPFR_RNDN);
  NUMBER(square);
  mpfr_sqr(square, term, MPFR_RNDN);
  if (!order) mpfr_set_ui(term, 1, MPFR_RNDN);
  mpfr_set(r, term, MPFR_RNDN);
  for (int k = 1; k < 25 + (int)fabs(argument); k++) {
    mpfr_mul(term, term, square, MPFR_RNDN);
    mpfr_div_ui(term, term, k * (k + order), MPFR_RNDN);
    mpfr_add(r, r, term, MPFR_RNDN);
  }
  return 0;
}

int exact_length(mpfr_t r, int power, int count, mpfr_t *elements) {
  mpfr_set_zero(r, 1);
  for (int i = 0; i < count; i++) mpfr_hypot(r, r, elements[i], MPFR_RNDN);
  return mpfr_pow_si(r, r, power, MPFR_RNDN);
}
