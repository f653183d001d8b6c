// Builds the square histogram of a Poisson distribution on the host. Its width and its aliases decide cuRAND's numbers.
#pragma once
#include <crosswarp/libraries/rand/discrete.h>
#include <crosswarp/runtime/types/config.h>
#include <stdlib.h>

__CROSSWARP_API double __crosswarp_log_poisson(double lambda, unsigned number) {
  return __crosswarp_random_mad(number, log(lambda), -lambda) - lgamma(number + 1.);
}

// A number has a column unless its probability rounds to zero as a double.
__CROSSWARP_API int __crosswarp_has_column(double lambda, unsigned number) {
  return __crosswarp_log_poisson(lambda, number) > -1075 * 0.6931471805599453;
}

// Each pass tops up the short columns, from the left, out of the rightmost column that is too tall.
__CROSSWARP_API void __crosswarp_level_columns(struct curandDiscreteDistribution_st *table, double *heights) {
  const double level = 1. / table->count;
  unsigned donor = table->count - 1;
  for (int changed = 1; changed;) {
    changed = 0;
    for (unsigned i = 0; i < table->count; i++) {
      if (heights[i] >= level) continue;
      while (donor && heights[donor] <= level) donor--;
      if (heights[donor] <= level) return;
      const double words = ceil(__crosswarp_random_mad(i, level, heights[i]) * 4294967296.);
      table->columns[i].bound = words < 1 ? 0 : (unsigned)(words - 1);
      table->columns[i].alias = donor;
      heights[donor] -= level - heights[i];
      heights[i] = level;
      changed = 1;
    }
  }
}

// Gives null if there is no memory.
__CROSSWARP_API struct curandDiscreteDistribution_st *__crosswarp_poisson_table(double lambda) {
  struct curandDiscreteDistribution_st *table = (struct curandDiscreteDistribution_st *)calloc(1, sizeof *table);
  if (table) table->lambda = lambda;
  if (!table || lambda >= (double)__CROSSWARP_NORMAL_LAMBDA) return table;
  double *heights = (double *)malloc(__CROSSWARP_MOST_COLUMNS * sizeof *heights);
  if (!heights) {
    free(table);
    return NULL;
  }
  while (!__crosswarp_has_column(lambda, table->first)) table->first++;
  for (unsigned i = 0; i < __CROSSWARP_MOST_COLUMNS && __crosswarp_has_column(lambda, table->first + i); i++) {
    heights[i] = exp(__crosswarp_log_poisson(lambda, table->first + i));
    table->columns[i].alias = i;
    table->count++;
  }
  __crosswarp_level_columns(table, heights);
  free(heights);
  return table;
}

// The bytes of a table that are in use.
__CROSSWARP_API size_t __crosswarp_table_size(const struct curandDiscreteDistribution_st *table) {
  return offsetof(struct curandDiscreteDistribution_st, columns) + table->count * sizeof *table->columns;
}
