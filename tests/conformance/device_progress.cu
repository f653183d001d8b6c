// Threads that wait for each other, as Volta and later allow. A plain translation hangs on each kernel.
#include "tests/support/check.h"

__global__ void lock_per_thread(int *lock, volatile int *count) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *count = *count + 1;
  __threadfence();
  atomicExch(lock, 0);
}

__global__ void first_warp_waits_for_second(int *out) {
  __shared__ volatile int ready, message;
  if (threadIdx.x == 0) ready = 0;
  __syncthreads();
  if (threadIdx.x < 32) {
    while (!ready) {
    }
    __threadfence_block();
    out[threadIdx.x] = message;
  } else if (threadIdx.x == 32) {
    message = 42;
    __threadfence_block();
    ready = 1;
  }
}

int main() {
  int *lock = zeroed<int>(1), *count = zeroed<int>(1), *out = zeroed<int>(32);
  lock_per_thread<<<2, 96>>>(lock, count);
  first_warp_waits_for_second<<<1, 64>>>(out);
  finish();
  EQ(*count, 192);
  for (int t = 0; t < 32; t++) EQ(out[t], 42);
  return verdict();
}
