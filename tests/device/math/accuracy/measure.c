// Measures each row of rows.def against MPFR, prints a table of the errors, and fails if one exceeds its bound.
//
// usage: accuracy SAMPLES [WORD]     Only the rows whose expression holds WORD.
#include "tests/device/math/accuracy/accuracy.h"
#include "tests/device/math/accuracy/exact.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  enum { IN_ULPS, IN_VALUE, IN_RATIO } unit;
  bool documented;
  double limit, ulps_per_x;
} Bound;

typedef struct {
  const Format *format;
  const char *expression, *side;
  mpfr_rnd_t rounding;
  Domain domain;
  Bound bound;
} Row;

static const Format F16 = {"half", 11, -13, 16};
static const Format BF16 = {"bfloat16", 8, -125, 128};
static const Format F32 = {"float", 24, -125, 128};
static const Format F64 = {"double", 53, -1021, 1024};

// Parentheses keep the commas of these whole on their way through the table's macros.
#define ALL (ANYWHERE, 0, 0)
#define POWERS (POWERS_IN_RANGE, 0, 0)
#define WITHIN(low, high) (INSIDE_ONLY, low, high)
#define OUTSIDE(low, high) (OUTSIDE_ONLY, low, high)
#define ULPS(limit) (IN_ULPS, true, limit, 0)
#define GROWING_ULPS(limit, per_x) (IN_ULPS, true, limit, per_x)
#define ABSOLUTE(limit) (IN_VALUE, true, limit, 0)
#define RELATIVE(limit) (IN_RATIO, true, limit, 0)
#define OUR_ULPS(limit) (IN_ULPS, false, limit, 0)
#define OUR_ABSOLUTE(limit) (IN_VALUE, false, limit, 0)
#define BRACED(...) {__VA_ARGS__}

static const Row ROWS[] = {
#define ROW(format, expression, reference, rounding, domain, bound)                                                    \
  {&format, #expression, "", MPFR_##rounding, BRACED domain, BRACED bound},
#define HOST_ROW(format, expression, reference, rounding, domain, bound)                                               \
  {&format, #expression, " on the host", MPFR_##rounding, BRACED domain, BRACED bound},
#include "tests/device/math/accuracy/rows.def"
#undef ROW
#undef HOST_ROW
};

// Returns the sign of r less the exact result, as MPFR does.
static int compute_reference(int row, mpfr_t r, mpfr_t *operands, int n) {
  mpfr_ptr x = operands[0], y = operands[1], z = operands[2];
  const mpfr_rnd_t mode = ROWS[row].rounding;
  switch (row) {
#define ROW(format, expression, reference, ...)                                                                        \
  case __COUNTER__: return reference;
#define HOST_ROW ROW
#include "tests/device/math/accuracy/rows.def"
  default: abort();
  }
}

// The number's place among those of its format, counted from zero. Whole for one of them; infinity follows the largest.
static void to_place(mpfr_t x, const Format *format) {
  if (mpfr_zero_p(x) || mpfr_nan_p(x)) return;
  const int sign = mpfr_sgn(x);
  if (mpfr_inf_p(x) || mpfr_get_exp(x) > format->most_exponent)
    mpfr_set_si_2exp(x, sign, format->most_exponent, MPFR_RNDN);
  const long exponent = mpfr_get_exp(x) > format->least_exponent ? mpfr_get_exp(x) : format->least_exponent;
  mpfr_mul_2si(x, x, format->precision - exponent, MPFR_RNDN);
  // Away from zero, so that a value just above a whole place stays above it.
  const double binades = ldexp((double)(sign * (exponent - format->least_exponent)), format->precision - 1);
  mpfr_add_d(x, x, binades, MPFR_RNDA);
}

typedef struct {
  double counted; // In the bound's unit. Ulps count from the correctly rounded result, as CUDA counts them.
  double from_exact;
} Error;

static Error error_in_ulps(const Row *row, const Sample *sample, mpfr_t exact) {
  MPFR_DECL_INIT(got, 2 * PRECISION);
  MPFR_DECL_INIT(want, 2 * PRECISION);
  MPFR_DECL_INIT(distance, 2 * PRECISION);
  mpfr_set_d(got, sample->result, MPFR_RNDN);
  mpfr_set(want, exact, MPFR_RNDN);
  if (mpfr_zero_p(got) && mpfr_signbit(got) != mpfr_signbit(want)) return (Error){INFINITY, INFINITY};
  // A finite result that is too large lies just below infinity, so that a directed rounding can stop short of it.
  const bool overflows = mpfr_regular_p(want) && mpfr_get_exp(want) > row->format->most_exponent;
  to_place(got, row->format);
  to_place(want, row->format);
  if (overflows) mpfr_sub_d(want, want, mpfr_sgn(want) * 0x1p-20, MPFR_RNDN);
  mpfr_sub(distance, got, want, MPFR_RNDN);
  const double from_exact = fabs(mpfr_get_d(distance, MPFR_RNDN));
  mpfr_rint(want, want, row->rounding);
  mpfr_sub(distance, got, want, MPFR_RNDN);
  const double allowance = row->bound.ulps_per_x ? floor(fabs(row->bound.ulps_per_x * sample->operands[0])) : 0;
  return (Error){fabs(mpfr_get_d(distance, MPFR_RNDN)) - allowance, from_exact};
}

static Error error_of(int index, const Sample *sample, mpfr_t *operands) {
  const Row *row = &ROWS[index];
  MPFR_DECL_INIT(exact, PRECISION);
  for (int i = 0; i < 4; i++) mpfr_set_d(operands[i], sample->operands[i], MPFR_RNDN);
  const int excess = compute_reference(index, exact, operands, sample->n);
  // An inexact result must not pass for a tie.
  if (excess && mpfr_regular_p(exact) && mpfr_min_prec(exact) < PRECISION)
    (excess > 0 ? mpfr_nextbelow : mpfr_nextabove)(exact);
  if (mpfr_nan_p(exact) && isnan(sample->result)) return (Error){0, 0};
  if (mpfr_nan_p(exact) || isnan(sample->result)) return (Error){INFINITY, INFINITY};
  if (row->bound.unit == IN_ULPS) return error_in_ulps(row, sample, exact);
  const long double want = mpfr_get_ld(exact, MPFR_RNDN);
  if (want == sample->result) return (Error){0, 0};
  const double error = (double)(fabsl(sample->result - want) / (row->bound.unit == IN_RATIO ? fabsl(want) : 1));
  return (Error){error, error};
}

static void print_row(const Row *row, Error worst) {
  static const char *const UNITS[] = {"ulp", "absolute", "relative"};
  const Bound *bound = &row->bound;
  // The table's macros leave a space after the function's name.
  const int name_length = (int)strcspn(row->expression, " (");
  const char *rest = row->expression + name_length;
  printf("| `%.*s%s`%s | %s | ", name_length, row->expression, rest + (rest[1] == '('), row->side, row->format->name);
  if (row->domain.kind == INSIDE_ONLY || row->domain.kind == OUTSIDE_ONLY)
    printf("%s[%g, %g]", row->domain.kind == OUTSIDE_ONLY ? "outside " : "", row->domain.low, row->domain.high);
  char growth[64] = "";
  if (bound->ulps_per_x) (void)snprintf(growth, sizeof growth, " + floor(%g abs(x))", bound->ulps_per_x);
  printf(" | %g%s %s%s | %.3g%s | ", bound->limit, growth, UNITS[bound->unit], bound->documented ? "" : " (ours)",
         worst.counted, growth);
  if (bound->unit == IN_ULPS) printf("%.2f", worst.from_exact);
  puts(" |");
}

static bool measure(int index, Sample *samples, int count, mpfr_t *operands) {
  const Row *row = &ROWS[index];
  uint64_t seed = 1;
  for (int i = 0; i < count; i++) samples[i] = draw_sample(&seed, row->format, row->domain);
  evaluate_row(index, samples, count);
  Error worst = {0, 0};
  const Sample *culprit = samples;
  int faults = 0;
  for (int i = 0; i < count; i++) {
    const Error error = error_of(index, &samples[i], operands);
    faults += !(error.counted <= row->bound.limit);
    if (error.counted > worst.counted) culprit = &samples[i];
    worst = (Error){fmax(worst.counted, error.counted), fmax(worst.from_exact, error.from_exact)};
  }
  print_row(row, worst);
  const double *at = culprit->operands;
  if (faults)
    fprintf(stderr,
            "FAIL: %s in %s%s exceeds %g for %d samples; by %g at (%.17g, %.17g, %.17g, %.17g, n = %d), giving %.17g\n",
            row->expression, row->format->name, row->side, row->bound.limit, faults, worst.counted, at[0], at[1], at[2],
            at[3], culprit->n, culprit->result);
  return !faults;
}

int main(int argc, char **argv) {
  const int count = argc > 1 ? atoi(argv[1]) : 0;
  Sample *samples = count > 0 ? calloc(count, sizeof *samples) : NULL;
  if (!samples) {
    fputs("usage: accuracy SAMPLES [WORD]\n", stderr);
    return 2;
  }
  mpfr_t operands[4];
  for (int i = 0; i < 4; i++) mpfr_init2(operands[i], 53);
  bool passed = true;
  for (int row = 0; row < (int)(sizeof ROWS / sizeof *ROWS); row++)
    if (argc < 3 || strstr(ROWS[row].expression, argv[2])) passed &= measure(row, samples, count, operands);
  for (int i = 0; i < 4; i++) mpfr_clear(operands[i]);
  free(samples);
  return !passed;
}
