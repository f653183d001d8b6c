// Templates that only device code uses may name what exists only under __CUDA_ARCH__.
// Parses only with the plugin.
#include "tests/support/check.h"

#ifdef __CUDA_ARCH__
__device__ int twice(int x) { return 2 * x; }
#endif
__device__ int twice(const char *) { return 0; }

template <class T> __device__ T on_device(T x) { return twice(x); }
template <class T> __host__ __device__ T on_both(T x) { return twice(x) + 1; }
template <class T> struct Holder {
  T held;
  __device__ T get() const { return twice(held); }
};

// The host needs these three.
template <class T> __host__ __device__ T next(T x) { return x + 1; }
template <class T> __device__ auto widened(T x) { return (long)x; }
template <class T> __device__ constexpr int bytes() { return sizeof(T); }

__global__ void plain(int *out) {
  int room[bytes<short>()] = {on_device(1), on_both(2)};
  out[0] = room[0] + room[1] + Holder<int>{3}.get() + (int)sizeof widened(1);
}

template <class T> __global__ void templated(T *out) {
#ifndef __CUDA_ARCH__
  static_assert(sizeof(T) == 0, "the host does not instantiate this");
#endif
  auto add = [&](int x) { out[1] += twice(next(x) + *out); };
  add(4);
}

int main() {
  int *out = zeroed<int>(2);
  plain<<<1, 1>>>(out);
  templated<<<1, 1>>>(out);
  finish();
  EQ(out[0], 21);
  EQ(out[1], 52);
  EQ(next(1), 2);
  return verdict();
}
