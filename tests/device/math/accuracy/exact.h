// The functions that MPFR lacks or defines otherwise, good to nearly the precision of `r`. They are shaped like MPFR's.
#pragma once
#include <mpfr.h>

int exact_rsqrt(mpfr_t r, mpfr_t x, mpfr_rnd_t mode);
int exact_rcbrt(mpfr_t r, mpfr_t x, mpfr_rnd_t mode);
int exact_lgamma(mpfr_t r, mpfr_t x, mpfr_rnd_t mode);
int exact_erfc(mpfr_t r, mpfr_t x, mpfr_rnd_t mode);
int exact_erfcx(mpfr_t r, mpfr_t x, mpfr_rnd_t mode);
int exact_normcdf(mpfr_t r, mpfr_t x, mpfr_rnd_t mode);
int exact_erfinv(mpfr_t r, mpfr_t x, mpfr_rnd_t mode);
int exact_erfcinv(mpfr_t r, mpfr_t x, mpfr_rnd_t mode);
int exact_normcdfinv(mpfr_t r, mpfr_t x, mpfr_rnd_t mode);
int exact_power(mpfr_t r, mpfr_t x, double exponent);
int exact_bessel_i(mpfr_t r, int order, mpfr_t x);
// The Euclidean length to the power of 1 or -1.
int exact_length(mpfr_t r, int power, int count, mpfr_t *elements);

enum { PRECISION = 96 };
