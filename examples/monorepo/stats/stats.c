// Statistics in plain C.
#include "stats/stats.h"

double stats_mean(const float *values, size_t count) {
  double sum = 0;
  for (size_t i = 0; i < count; i++) sum += values[i];
  return count ? sum / (double)count : 0;
}
