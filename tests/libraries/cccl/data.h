// Seeded inputs in managed memory, and comparison with what the host's standard library gives.
#pragma once
#include "tests/support/check.h"
#include <algorithm>
#include <numeric>
#include <vector>

// Values from `least`, below `least + range`.
template <class T> static T *random_values(size_t count, unsigned range, int least = 0) {
  static uint64_t state = 1;
  T *values = zeroed<T>(count);
  for (size_t i = 0; i < count; i++) {
    state = state * 6364136223846793005 + 1442695040888963407;
    values[i] = (T)((long long)((state >> 33) % range) + least);
  }
  return values;
}

#define SAME(got, want)                                                                                                \
  for (size_t i_ = 0; i_ < (want).size(); i_++) EQ((got)[i_], (want)[i_])
