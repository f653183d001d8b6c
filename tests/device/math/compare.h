// Compares expressions on the device with models on the host, bit for bit, over edge values and seeded random ones.
//
// A test defines `cases`. The device's pass over it records each expression, and the host's compares with each model.
#pragma once
#include "tests/support/check.h"
#include <math.h>
#include <random>
#include <type_traits>

struct Case {
  uint64_t a, b, c;
  uint64_t *results;
};

template <class To, class From> __host__ __device__ static To as(From from) {
  static_assert(sizeof(To) <= sizeof(From));
  To to;
  memcpy((void *)&to, &from, sizeof to);
  return to;
}

// All NaNs count as one. Integers of different types are equal if their values are.
template <class T> __host__ __device__ static uint64_t bits_of(T value) {
  if constexpr (std::is_integral_v<T>)
    return (uint64_t)value;
  else if constexpr (std::is_floating_point_v<T>)
    return isnan(value) ? ~0ULL : as<uint64_t>((double)value);
  else
    return bits_of((float)value);
}

static inline void compare(const Case &c, const char *side, const char *text, uint64_t got, uint64_t want) {
  if (got != want && failures++ < 20)
    printf("%s on the %s is %#lx, not %#lx, for a = %#lx, b = %#lx, c = %#lx\n", text, side, got, want, c.a, c.b, c.c);
}

#ifdef __CUDA_ARCH__
#define CHECK(expression, model) (*c.results++ = bits_of(expression))
#define CHECK_BOTH CHECK
#else
#define CHECK(expression, model) compare(c, "device", #expression, *c.results++, bits_of(model))
#define CHECK_BOTH(expression, model)                                                                                  \
  (CHECK(expression, model), compare(c, "host", #expression, bits_of(expression), bits_of(model)))
#endif

__host__ __device__ static void cases(Case &c);

static __global__ void __launch_bounds__(64) record(const Case *all) {
  Case c = all[blockIdx.x * blockDim.x + threadIdx.x];
  cases(c);
}

// `draw` makes one operand from a generator.
template <class Draw> static void compare_cases(int count, Draw draw) {
  const int most_checks = 512;
  Case *all = zeroed<Case>(count);
  uint64_t *results = zeroed<uint64_t>((size_t)count * most_checks);
  std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed): the test must repeat.
  for (int i = 0; i < count; i++) all[i] = {draw(random), draw(random), draw(random), results + i * most_checks};
  record<<<count / 64, 64>>>(all);
  finish();
  for (int i = 0; i < count; i++) cases(all[i]);
  EQ(all[0].results > results && all[0].results <= results + most_checks, true);
}
