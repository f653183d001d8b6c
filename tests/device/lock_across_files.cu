// With relocatable device code, a lock that another file takes is as safe as one in the kernel.
// RUN: for level in 0 2; do \
// RUN:   flags="--offload-arch=gfx942 -fgpu-rdc -O$level"; \
// RUN:   %cuda $flags -DLIBRARY -c %s -o %t.library.o; %cuda $flags -c %s -o %t.main.o; \
// RUN:   clang++ --config=%prefix/share/crosswarp/link.cfg $flags --hip-link %t.library.o %t.main.o -o %t; \
// RUN:   crosswarp-sim --arch gfx942 -- %t; \
// RUN: done
#ifdef LIBRARY
__device__ void acquire(int *lock) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
}

__device__ int warp_total(int value) { return __reduce_add_sync(0xffffffffU, value); }
#else
#include "tests/support/check.h"

__device__ void acquire(int *lock);
__device__ int warp_total(int value);

__global__ void count_under_lock(int *lock, volatile int *count) {
  const int amount = warp_total(1);
  acquire(lock);
  *count = *count + amount;
  __threadfence();
  atomicExch(lock, 0);
}

int main() {
  int *count = zeroed<int>(1);
  count_under_lock<<<2, 96>>>(zeroed<int>(1), count);
  finish();
  EQ(*count, 192 * 32);
  return verdict();
}
#endif
