// A race that GPUs let pass: each wave reads a word right after a barrier, and the first overwrites it much later.
#include "tests/support/check.h"

__global__ void read_then_overwrite(int *out, const volatile int *slow) {
  __shared__ volatile int word;
  if (threadIdx.x == 0) word = 7;
  __syncthreads();
  int seen = word, sum = 0;
  for (int i = 0; i < 64; i++) sum += slow[i];
  if (threadIdx.x == 0) word = sum;
  out[threadIdx.x] = seen;
}

int main() {
  int *out = zeroed<int>(256);
  read_then_overwrite<<<1, 256>>>(out, zeroed<int>(64));
  finish();
  for (int i = 0; i < 256; i++) EQ(out[i], 7);
  return verdict();
}
