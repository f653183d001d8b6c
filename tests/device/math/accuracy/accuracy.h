// What the parts of the accuracy test share. Numbers of every format travel as doubles, which hold them exactly.
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  double operands[4];
  int n;
  double result;
} Sample;

typedef struct {
  const char *name;
  int precision;
  int least_exponent, most_exponent; // Of normal numbers, with the significand in [0.5, 1).
} Format;

// The first operand lies between `low` and `high`, or else anywhere but there.
typedef struct {
  enum { ANYWHERE, INSIDE_ONLY, OUTSIDE_ONLY, POWERS_IN_RANGE } kind;
  double low, high;
} Domain;

#ifdef __cplusplus
extern "C" {
#endif
// Fills in the results, by the expression of a row of rows.def.
void evaluate_row(int row, Sample *samples, int count);

// The same seed gives the same sequence of samples.
Sample draw_sample(uint64_t *seed, const Format *format, Domain domain);
#ifdef __cplusplus
}
#endif
