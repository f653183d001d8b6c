// Checks the mean.
#include "stats/stats.h"

int main(void) {
  const float values[] = {1, 2, 6};
  return stats_mean(values, 3) == 3 && stats_mean(values, 0) == 0 ? 0 : 1;
}
