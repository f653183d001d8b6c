// A discrete distribution as a table of cumulative probabilities, which turns one word into one number.
#pragma once
#include <crosswarp/random/common.h>
#include <math.h>
#include <stdlib.h>

// `count` doubles follow: for each number from `first` on, how many of the 2^32 words give it or less.
struct curandDiscreteDistribution_st {
  unsigned first, count;
};

__CROSSWARP_RANDOM unsigned __crosswarp_discrete_of(const struct curandDiscreteDistribution_st *table, unsigned word) {
  const double *bounds = (const double *)(const void *)(table + 1);
  unsigned low = 0, high = table->count - 1;
  while (low < high) {
    const unsigned middle = (low + high) / 2;
    if (word + 0.5 < bounds[middle])
      high = middle;
    else
      low = middle + 1;
  }
  return table->first + low;
}

static __inline__ size_t __crosswarp_discrete_size(unsigned count) {
  return sizeof(struct curandDiscreteDistribution_st) + count * sizeof(double);
}

// Gives null if there is no memory. What the table leaves out on either side is far rarer than one word.
static __inline__ struct curandDiscreteDistribution_st *__crosswarp_poisson_table(double lambda) {
  const double reach = 8 * sqrt(lambda) + 16;
  const unsigned first = lambda > reach ? (unsigned)(lambda - reach) : 0, count = (unsigned)(lambda + reach) - first;
  struct curandDiscreteDistribution_st *table =
      (struct curandDiscreteDistribution_st *)malloc(__crosswarp_discrete_size(count));
  if (!table) return NULL;
  table->first = first, table->count = count;
  double *bounds = (double *)(void *)(table + 1), weight = 1, total = 0;
  for (unsigned i = 0; i < count; i++) {
    bounds[i] = total += weight;
    weight *= lambda / (first + i + 1);
  }
  for (unsigned i = 0; i < count; i++) bounds[i] *= 4294967296. / total;
  return table;
}
