// Stack memory whose size is known only at run time overlaps neither the frame, nor other such memory, nor a callee's.
#include "tests/support/check.h"

const int THREADS = 96, FIXED = 5, ROUNDS = 40;

#define ALLOCATE(words, count, alignment)                                                                              \
  asm volatile("{ .reg .u64 own; alloca.u64 own, %1, " #alignment "; cvta.local.u64 %0, own; }"                        \
               : "=l"(words)                                                                                           \
               : "l"(4ULL * (count))                                                                                   \
               : "memory")

__device__ void fill(volatile int *words, int count, int value) {
  for (int i = 0; i < count; i++) words[i] = value;
}

__device__ int sum(const volatile int *words, int count) {
  int total = 0;
  for (int i = 0; i < count; i++) total += words[i];
  return total;
}

__device__ __noinline__ int in_callee(int count) {
  int fixed[FIXED], *words;
  fill(fixed, FIXED, 1);
  ALLOCATE(words, count, 8);
  fill(words, count, 2);
  return sum(fixed, FIXED) + sum(words, count);
}

// The rounds together would overrun the stack, if they did not give their memory back.
__global__ void allocate(int *out, int rounds) {
  const int count = 1 + threadIdx.x % 7;
  int fixed[FIXED], *first, *second, total = 0;
  fill(fixed, FIXED, 10);
  for (int round = 0; round < rounds; round++) {
    unsigned long long mark;
    asm volatile("stacksave.u64 %0;" : "=l"(mark)::"memory");
    ALLOCATE(first, count, 8);
    fill(first, count, 100);
    ALLOCATE(second, 3, 64);
    fill(second, 3, 1000);
    total += in_callee(count);
    total += sum(first, count) + sum(second, 3) + (int)((size_t)second % 64);
    asm volatile("stackrestore.u64 %0;" ::"l"(mark) : "memory");
  }
  out[threadIdx.x] = total + sum(fixed, FIXED);
}

int main() {
  int *out = zeroed<int>(THREADS);
  allocate<<<1, THREADS>>>(out, ROUNDS);
  finish();
  for (int t = 0; t < THREADS; t++) EQ(out[t], ROUNDS * (FIXED + 102 * (1 + t % 7) + 3000) + 10 * FIXED);
  return verdict();
}
