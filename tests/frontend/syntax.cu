// Statements and expressions that nvcc takes and clang, left alone, refuses.
// Parses only with the plugin.
#include "tests/support/check.h"
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#pragma clang diagnostic error "-Wunknown-pragmas"
#pragma nv_diagnostic push
#pragma nv_diag_suppress 177
#pragma nv_diagnostic pop

__global__ void add(int *out, int amount) { atomicAdd(out, amount); }

template <class T> struct Number {
  int value;
};
template <class T> static int operator<<(Number<T> number, int shift) { return number.value << shift; }

// clang-format off
#define LAUNCH(amount) add << <1, 1 >> > (out, amount)
#define ONCE(statement) statement

struct Launcher {
  void in_class(int *out) { add << < 1, 2 >> > (out, 1000); }
};

static void split_launches() {
  int *out = zeroed<int>(1), four = 4;
  add << <1, (four >> 1) >> > (out, 1);
  add<<<1, four >> 1>> >(out, 10);
  add << <four < 5 ? 1 : 2, 2>>>(out, 100);
  Launcher().in_class(out);
  LAUNCH(20000);
  ONCE((add << <1, 1 >> > (out, 200000)));
  (add) << <1, 1 >> > (out, 2000000);
  finish();
  EQ(*out, 2222222);
  EQ(operator<< <int>(Number<int>{1}, 3), 8);
}
// clang-format on

#pragma clang diagnostic error "-Wreturn-type"
__device__ int device_arch() {
#ifdef __CUDA_ARCH__
  return __CUDA_ARCH__;
#endif
}

template <class T> struct Base {
  __device__ T twice(T x) { return 2 * x; }
};
template <class T> struct Derived : Base<T> {
  __device__ T four_times(T x) { return twice(twice(x)); }
};

// nvcc hands the body of a constexpr function to the host's compiler too.
#if defined(__CROSSWARP__) || defined(__CUDA_ARCH__)
constexpr __device__ float never_constant() { return __int_as_float(0x40400000); }
#else
__device__ float never_constant() { return __int_as_float(0x40400000); }
#endif

__global__ void statements(int *out, long wide) {
  out[0] = Derived<int>().four_times((int)never_constant());

  const int narrowed[] = {wide, 0xffffffff};
  register int sum = narrowed[0] + narrowed[1];
#pragma unroll
  out[1] = sum;
#pragma unroll
#pragma unroll 2
  for (int i = 0; i < 4; i++) out[2] += i;

  switch (wide) {
  case 0:
    int passed = 1;
    out[3] = passed;
    break;
  case 7: passed = 2; out[3] = passed;
  }

  __half2 pair = __float2half2_rn(1);
  __nv_bfloat162 brain = __float2bfloat162_rn(1);
  pair = {}, brain = {};
  out[4] = 5 + (int)pair.y + (int)brain.x;
}

int main() {
  split_launches();
  const int expected[] = {12, 6, 6, 2, 5};
  int *out = zeroed<int>(5);
  statements<<<1, 1>>>(out, 7);
  finish();
  for (int i = 0; i < 5; i++) EQ(out[i], expected[i]);
  EQ(tolower('A'), 'a'); // nvcc includes <ctype.h>.
  return verdict();
}
