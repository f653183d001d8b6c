// Divisions and conversions that go through doubles, against the host, on values where an inexact way would show.
#include "tests/support/check.h"
#include <math.h>
#include <random>
#include <vector>

enum { THREADS = 256, USES = 3 };
static std::mt19937_64 dice(1); // NOLINT(bugprone-random-generator-seed): the test must repeat.

template <class T> static T *shared_copy(const std::vector<T> &values) {
  return (T *)memcpy(zeroed<T>(values.size()), values.data(), values.size() * sizeof(T));
}

template <class T> __global__ void divide(T *quotients, T *remainders, const T *x, const T *y, int count) {
  for (int i = threadIdx.x; i < count; i += THREADS) quotients[i] = x[i] / y[i];
  for (int i = threadIdx.x; i < count; i += THREADS) remainders[i] = x[i] % y[i];
}

template <class T> __global__ void divide_uniform(T *results, T x, T y) { results[0] = x / y, results[1] = x % y; }

// Multiples of the divisor and their neighbours. The first half fits 32 bits, so whole waves take that way.
template <class T> static void check_integers() {
  enum { COUNT = 6144 };
  std::vector<T> x, y;
  for (int i = 0; i < COUNT; i++) {
    const int drop = i < COUNT / 2 || sizeof(T) < 8 ? 32 : 0;
    const uint64_t whole = i % 5 ? dice() >> drop : (UINT64_MAX >> drop) >> i % 2;
    const uint64_t divisor = (dice() >> drop >> dice() % (64 - drop)) + (i % 7 == 0);
    const uint64_t sign = drop && sizeof(T) == 8 ? 1 : (i & 8 ? -1 : 1);
    const uint64_t bits = divisor * sign;
    y.push_back((T)bits == 0 || (T)bits == (T)-1 ? 1 : (T)bits);
    x.push_back((T)(divisor && i % 4 ? whole / divisor * divisor - (i % 4 == 1 && whole >= divisor) : whole));
  }
  T *quotients = zeroed<T>(COUNT), *remainders = zeroed<T>(COUNT), *results = zeroed<T>(2);
  divide<<<1, THREADS>>>(quotients, remainders, shared_copy(x), shared_copy(y), COUNT);
  finish();
  for (int i = 0; i < COUNT; i++) {
    EQ(quotients[i], (T)(x[i] / y[i]));
    EQ(remainders[i], (T)(x[i] % y[i]));
  }
  for (int i = 0; i < COUNT; i += COUNT / 8 + 1) {
    divide_uniform<<<1, 1>>>(results, x[i], y[i]);
    finish();
    EQ(results[0], (T)(x[i] / y[i]));
    EQ(results[1], (T)(x[i] % y[i]));
  }
}

static long long bits_of(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return isnan(value) ? -1 : (long long)bits;
}

static __host__ __device__ void quotients_of(float *out, const float *x, float y) {
  const float results[] = {x[0] / y, x[1] / y, x[2] / y, x[0] / 255.0F, x[1] / 98.0F, x[2] / -0.1F};
  for (int i = 0; i < 2 * USES; i++) out[i] = results[i];
}

__global__ void divide_floats(float *out, const float *x, const float *y) {
  const size_t i = blockIdx.x * THREADS + threadIdx.x;
  quotients_of(out + i * 2 * USES, x + i * USES, y[i]);
}

static float any_float() {
  static const float SPECIAL[] = {0, -0.0F, INFINITY, -INFINITY, NAN, 0x1p-149F, 0x1.fffffep127F, 0x1.fffffep0F, 1};
  const uint32_t bits = dice();
  float value;
  memcpy(&value, &bits, sizeof value);
  return dice() % 8 ? value : SPECIAL[dice() % (sizeof SPECIAL / sizeof *SPECIAL)];
}

// Every fourth divisor is an even integer, with dividends whose quotients lie halfway between two subnormals.
static void check_floats() {
  enum { BLOCKS = 32, COUNT = BLOCKS * THREADS };
  std::vector<float> x, y;
  for (int i = 0; i < COUNT; i++) {
    const int half = i % 8 ? (int)(dice() % 2000) + 1 : 49;
    y.push_back(i % 4 ? any_float() : 2.0F * (float)half);
    for (int use = 0; use < USES; use++)
      x.push_back(i % 4 ? any_float() : ldexpf((float)(half * (dice() % 4000 | 1)), -149));
  }
  float *out = zeroed<float>(x.size() * 2), wanted[2 * USES];
  divide_floats<<<BLOCKS, THREADS>>>(out, shared_copy(x), shared_copy(y));
  finish();
  for (size_t i = 0; i < COUNT; i++) {
    quotients_of(wanted, &x[i * USES], y[i]);
    for (int j = 0; j < 2 * USES; j++) EQ(bits_of(out[i * 2 * USES + j]), bits_of(wanted[j]));
  }
}

template <class To, class From> __global__ void convert(To *out, const From *in) {
  for (int i = 0; i < 4; i++) out[threadIdx.x * 4 + i] = (To)in[threadIdx.x * 4 + i];
}

template <class To, class From> static void check_conversions() {
  const To most = std::numeric_limits<To>::max(), least = std::numeric_limits<To>::min();
  std::vector<From> in = {INFINITY, -INFINITY, (From)most, (From)least, -0.5, -1, 0x1p32, -0x1p32};
  while (in.size() < size_t{4} * THREADS) in.push_back((From)ldexp((double)(int64_t)dice(), (int)(dice() % 72) - 68));
  To *out = zeroed<To>(in.size());
  convert<<<1, THREADS>>>(out, shared_copy(in));
  finish();
  for (size_t i = 0; i < in.size(); i++)
    EQ(out[i], in[i] >= (From)most ? most : in[i] <= (From)least ? least : (To)in[i]);
}

int main() {
  check_integers<short>(), check_integers<int>(), check_integers<unsigned>();
  check_integers<long long>(), check_integers<unsigned long long>();
  check_floats();
  check_conversions<int, float>(), check_conversions<unsigned, float>();
  check_conversions<long long, float>(), check_conversions<unsigned long long, float>();
  check_conversions<long long, double>(), check_conversions<unsigned long long, double>();
  return verdict();
}
