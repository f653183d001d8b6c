// Poisson's distribution as a square histogram (Marsaglia, Tsang and Wang, "Fast generation of discrete random
// variables", 2004), which turns one word into one number.
#pragma once
#include <crosswarp/libraries/rand/draws.h>

// From this lambda on, cuRAND rounds a normal number. Under it, a histogram has no more than this many columns.
enum { __CROSSWARP_NORMAL_LAMBDA = 2000, __CROSSWARP_MOST_COLUMNS = 3456 };

// The words are shared evenly among the columns. Those under `bound` give the column's own number.
struct __crosswarp_column {
  unsigned bound, alias;
};

// The columns are for the numbers from `first` on. There are none if lambda is large.
struct curandDiscreteDistribution_st {
  double lambda;
  unsigned first, count;
  struct __crosswarp_column columns[__CROSSWARP_MOST_COLUMNS];
};

__CROSSWARP_RANDOM unsigned __crosswarp_discrete_of(const struct curandDiscreteDistribution_st *table, unsigned word) {
  const unsigned share = (unsigned)(((unsigned long long)word + 1) * table->count >> 32);
  const unsigned column = share < table->count ? share : table->count - 1;
  return table->first + (word < table->columns[column].bound ? column : table->columns[column].alias);
}

__CROSSWARP_RANDOM unsigned __crosswarp_poisson_of_normal(double normal, double lambda) {
  return (unsigned)floor(__crosswarp_random_mad(sqrt(lambda), normal, lambda) + 0.5);
}
