// Parses only with the plugin. Device templates see operators that come after them, but not other functions.
#include "tests/support/check.h"

struct Number {
  __device__ operator int() const { return 50; }
};
struct Plain {};

namespace library {
template <class T> __device__ int rank(T) { return 1; }
template <class T> __device__ int operator-(T, Plain) { return 1; }

template <class T> __device__ int ranked(T a) { return rank(a); }
template <class T> __device__ int difference(T a) { return a - a; }
template <class T> __device__ int sum(T a) { return a + a; }
template <class T> __device__ int nested(T a) { return (a / a) / -a; }
template <class T> struct Holder {
  __device__ int stepped(T a) {
    const auto step = [&] { return a++; };
    return step() + (a += a);
  }
};
template <class T> __global__ void kernel(T a, int *out) { *out = a * a; }

__device__ int rank(Plain) { return 2; }
__device__ int operator-(Plain, Plain) { return 3; }
__device__ int operator+(Number, Number) { return 4; }
__device__ int operator-(Plain) { return 5; }
__device__ int operator++(Plain, int) { return 6; }
__device__ int operator+=(Plain, Plain) { return 10; }
} // namespace library

static __global__ void use(int *out) {
  out[0] = library::ranked(Plain{});
  out[1] = library::difference(Plain{});
  out[2] = library::sum(Number{});
  out[3] = library::nested(Plain{});
  out[4] = library::Holder<Plain>().stepped(Plain{});
  out[5] = library::sum(21);
}

int main() {
  int *out = zeroed<int>(7);
  use<<<1, 1>>>(out);
  library::kernel<<<1, 1>>>(Plain{}, out + 6);
  finish();
  const int expected[] = {1, 3, 4, 7, 16, 42, 8};
  for (int i = 0; i < 7; i++) EQ(out[i], expected[i]);
  return verdict();
}

namespace library {
__device__ int operator/(Plain, Plain) { return 35; }
__device__ int operator*(Plain, Plain) { return 8; }
} // namespace library
