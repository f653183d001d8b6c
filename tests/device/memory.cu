// The memory spaces, their addresses, cache hints, and the liberties that real CUDA takes with them.
#include "tests/support/check.h"

__constant__ int table[4] = {10, 20, 30, 40};
__device__ int counter = 5;
__managed__ int shared_with_host = 1;

__device__ __noinline__ int space_of(const void *pointer) {
  return __isGlobal(pointer) * 1000 + __isShared(pointer) * 100 + __isConstant(pointer) * 10 + __isLocal(pointer);
}

__global__ void spaces(int *out, int index) {
  extern __shared__ int dynamic[];
  __shared__ int fixed[64];
  int local[4] = {index};
  const int t = threadIdx.x;
  fixed[t] = t;
  dynamic[t] = -t;
  __syncthreads();
  if (t) return;
  out[0] = space_of(out) + space_of(&counter);
  out[1] = space_of(fixed) + space_of(dynamic + 3);
  out[2] = space_of(&table[index]);
  out[3] = space_of(local);
  // A shared address is 32 bits, and the first variable's may be 0 without being null.
  const unsigned address = (unsigned)__cvta_generic_to_shared(fixed),
                 other = (unsigned)__cvta_generic_to_shared(dynamic);
  out[4] = *(int *)__cvta_shared_to_generic(address + 4 * index) + *(int *)__cvta_shared_to_generic(other + 4 * 63);
  out[5] = __cvta_shared_to_generic(address) == fixed && __cvta_shared_to_generic(address) != nullptr;
  out[6] = *(int *)__cvta_constant_to_generic(__cvta_generic_to_constant(table) + 4 * index);
  out[7] = *(int *)__cvta_local_to_generic(__cvta_generic_to_local(local)) +
           *(int *)__cvta_global_to_generic(__cvta_generic_to_global(&counter));
  atomicAdd(&shared_with_host, 41);
}

static void test_spaces() {
  int *out = zeroed<int>(8);
  const int want[] = {2000, 200, 10, 1, 2 - 63, 1, 30, 7};
  spaces<<<1, 64, 64 * sizeof(int)>>>(out, 2);
  finish();
  for (int i = 0; i < 8; i++) EQ(out[i], want[i]);
  EQ(shared_with_host, 42);
}

template <class T> __global__ void hinted_copies(const T *in, T *out) {
  __stwb(out, __ldg(in));
  __stcg(out + 1, __ldca(in + 1));
  __stcs(out + 2, __ldcg(in + 2));
  __stwt(out + 3, __ldcs(in + 3));
  out[4] = __ldlu(in + 4);
  out[5] = __ldcv(in + 5);
}

template <class T> void test_hints() {
  T *in = zeroed<T>(6), *out = zeroed<T>(6);
  for (size_t i = 0; i < 6 * sizeof(T); i++) ((unsigned char *)in)[i] = i + 1;
  hinted_copies<<<1, 1>>>(in, out);
  finish();
  EQ(memcmp((char *)in, (char *)out, 6 * sizeof(T)), 0);
}

// The classic end of a reduction, which relies on a warp moving as one.
__global__ void warp_synchronous(int *out) {
  __shared__ int cells[128];
  volatile int *mine = cells + threadIdx.x / 32 * 64 + threadIdx.x % 32;
  mine[0] = threadIdx.x;
  mine[32] = 0;
  __syncwarp();
  for (int distance = 16; distance > 0; distance /= 2)
    if (threadIdx.x % 32 < distance) mine[0] = mine[0] + mine[distance];
  if (threadIdx.x % 32 == 0) out[threadIdx.x / 32] = mine[0];
}

// Breaks C++'s aliasing rule, as vectorised loads and type puns in CUDA do.
__global__ void punned(int *words, float *floats, int *out) {
  *words = 1;
  *floats = 2.0F;
  *out = *words;
}

static void test_liberties() {
  int *out = zeroed<int>(4);
  warp_synchronous<<<1, 64>>>(out);
  punned<<<1, 1>>>(out + 2, (float *)(out + 2), out + 3);
  finish();
  EQ(out[0], 31 * 32 / 2);
  EQ(out[1], 31 * 32 / 2 + 32 * 32);
  EQ(out[3], 0x40000000);
}

int main() {
  test_spaces();
  test_hints<signed char>();
  test_hints<uchar2>();
  test_hints<float>();
  test_hints<short4>();
  test_hints<double>();
  test_hints<float4>();
  test_liberties();
  return verdict();
}
