// No count means all threads of the block, so `bar.sync 0` pairs with `bar.sync 0, 128`. An H200 traps on that pair.
#include "tests/support/check.h"
__global__ void k(int *out) {
  __shared__ int value;
  if (threadIdx.x < 64) {
    if (threadIdx.x == 0) value = 42;
    asm volatile("bar.sync 0, 128;" ::: "memory");
  } else {
    asm volatile("bar.sync 0;" ::: "memory");
  }
  out[threadIdx.x] = value;
}
int main() {
  int *out = zeroed<int>(128);
  k<<<1, 128>>>(out);
  finish();
  for (int i = 0; i < 128; i++) EQ(out[i], 42);
  return verdict();
}
