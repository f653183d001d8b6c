// With relocatable code, a named barrier works in a function from another file than its kernel.
// RUN: flags="--offload-arch=gfx942 -O2 -fgpu-rdc"; \
// RUN:   %cuda $flags -DHELPER -c %s -o %t-helper.o && %cuda $flags -c %s -o %t-main.o && \
// RUN:   clang++ --config=%prefix/share/crosswarp/link.cfg $flags --hip-link %t-helper.o %t-main.o -o %t
// RUN: crosswarp-sim --arch gfx942 -- %t
#ifdef HELPER
__device__ void wait_for_producer() { asm volatile("bar.sync 5, 96;" ::: "memory"); }
#else
#include "tests/support/check.h"

__device__ void wait_for_producer();

__global__ void relay(int *out) {
  __shared__ int message;
  if (threadIdx.x < 64) {
    wait_for_producer();
    out[threadIdx.x] = message;
  } else {
    message = 42;
    asm volatile("bar.arrive 5, 96;" ::: "memory");
  }
}

int main() {
  int *out = zeroed<int>(64);
  relay<<<1, 96>>>(out);
  finish();
  for (int t = 0; t < 64; t++) EQ(out[t], 42);
  return verdict();
}
#endif
