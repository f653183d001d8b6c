// Draws operands: from all over a format, and more often where functions are hard to compute.
#include "tests/device/math/accuracy/accuracy.h"
#include <math.h>

// SplitMix64.
static uint64_t next(uint64_t *seed) {
  uint64_t mixed = *seed += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
  return mixed ^ mixed >> 31;
}

static int pick(uint64_t *seed, int least, int most) {
  return least + (int)(next(seed) % (uint64_t)(most - least + 1));
}
static double fraction(uint64_t *seed) { return ldexp((double)next(seed), -64); }

static double fit(const Format *format, double x) {
  int exponent;
  (void)frexp(x, &exponent);
  const int unit = (exponent > format->least_exponent ? exponent : format->least_exponent) - format->precision;
  const double fitted = ldexp(trunc(ldexp(x, -unit)), unit);
  return exponent > format->most_exponent ? copysign(INFINITY, x) : fitted;
}

static double with_exponent(uint64_t *seed, int least, int most) {
  const double significand = 0.5 + fraction(seed) / 2;
  return ldexp(significand, pick(seed, least, most));
}

static double signed_at_random(uint64_t *seed, double x) { return next(seed) & 1 ? x : -x; }

static double close_to(uint64_t *seed, const Format *format, double x) {
  return x + x * signed_at_random(seed, with_exponent(seed, -format->precision - 2, -2));
}

static double special(uint64_t *seed, const Format *format) {
  const double least = ldexp(1, format->least_exponent - format->precision);
  const double most = ldexp(1 - ldexp(1, -format->precision), format->most_exponent);
  const double values[] = {0, least, ldexp(0.5, format->least_exponent), 0.5, 1, 2, 3, most, INFINITY, NAN};
  return values[pick(seed, 0, sizeof values / sizeof *values - 1)];
}

// Zeros, poles and the ends of domains. The long numbers are zeros of the Bessel functions.
static double landmark(uint64_t *seed) {
  static const double POINTS[] = {0.5,
                                  1,
                                  1,
                                  2,
                                  0.8935769662791675,
                                  2.197141326031017,
                                  2.404825557695773,
                                  3.831705970207512,
                                  3.957678419314858,
                                  5.429681040794135,
                                  5.520078110286311,
                                  7.015586669815619,
                                  7.086051060301773};
  if (pick(seed, 0, 2)) return POINTS[pick(seed, 0, sizeof POINTS / sizeof *POINTS - 1)];
  const double step = next(seed) & 1 ? M_PI_2 : 0.5;
  return step * pick(seed, 1, 400);
}

static double draw_size(uint64_t *seed, const Format *format) {
  const int lowest = format->least_exponent - format->precision;
  switch (pick(seed, 0, 11)) {
  case 0: return special(seed, format);
  case 1: return with_exponent(seed, lowest, format->most_exponent);
  case 2:
    return next(seed) & 1 ? with_exponent(seed, lowest, format->least_exponent + 2)
                          : with_exponent(seed, format->most_exponent - 2, format->most_exponent);
  case 3: return with_exponent(seed, -format->precision - 2, format->precision + 2);
  case 4:
  case 5: return close_to(seed, format, landmark(seed));
  case 6: return pick(seed, 0, 400) / 2.0;
  case 7:
  case 8: return fraction(seed);
  default: {
    const double within = fraction(seed);
    return ldexp(within, pick(seed, 1, 10));
  }
  }
}

static double draw(uint64_t *seed, const Format *format) {
  return fit(format, signed_at_random(seed, draw_size(seed, format)));
}

static bool allows(Domain domain, double x) {
  const bool inside = x >= domain.low && x <= domain.high;
  return domain.kind == INSIDE_ONLY ? inside : domain.kind != OUTSIDE_ONLY || !inside;
}

Sample draw_sample(uint64_t *seed, const Format *format, Domain domain) {
  Sample sample = {0};
  double *operands = sample.operands;
  do operands[0] = draw(seed, format);
  while (!allows(domain, operands[0]));
  // Operands of like size cancel, and all count in a length.
  for (int i = 1; i < 4; i++)
    operands[i] = pick(seed, 0, 2) ? draw(seed, format)
                                   : fit(format, signed_at_random(seed, close_to(seed, format, operands[0])));
  if (!pick(seed, 0, 7)) operands[2] = fit(format, -operands[0] * operands[1]);
  if (domain.kind == POWERS_IN_RANGE && next(seed) & 1) {
    const double power = (2 * fraction(seed) - 1) * format->most_exponent / log2(fabs(operands[0]));
    operands[1] = fit(format, operands[0] < 0 ? rint(power) : power);
  }
  const int reach = next(seed) & 1 ? 20 : 2 * format->most_exponent;
  sample.n = pick(seed, -reach, reach);
  return sample;
}
