// printf and assert reach the host, and a failed assert stops the program's work.
// RUN: %cuda --offload-arch=gfx942 --offload-arch=gfx1100 -O1 %s -o %t
// RUN: for gpu in gfx942 gfx1100; do crosswarp-sim --arch $gpu -- %t | sort | FileCheck %s; done
// RUN: for gpu in gfx942 gfx1100; do (! crosswarp-sim --arch $gpu -- %t fail) 2>&1 | FileCheck --check-prefix=FAILED %s; done
#include <cassert>
#include <cstdio>

// CHECK: thread 00: -5 ff 1099511627776 0.50 1e+10 even x
// CHECK-NEXT: thread 33: 28 120 1099511627809 33.50 1e+10 odd x
// CHECK-NEXT: thread 66: 61 141 1099511627842 66.50 1e+10 even x
__global__ void speak(int limit) {
  const int t = threadIdx.x;
  // FAILED: print_and_assert.cu:[[#@LINE+1]]: void speak(int): block: [0,0,0], thread: [69,0,0] Assertion `t < limit` failed.
  assert(t < limit);
  if (t % 33 == 0)
    std::printf("thread %02d: %d %x %lld %.2f %g %s %c\n", t, t - 5, t + 255, t + (1LL << 40), t + 0.5F, 1e10,
                t % 2 ? "odd" : "even", 'x');
}

int main(int argc, char **) {
  speak<<<1, 70>>>(argc > 1 ? 69 : 70);
  return cudaDeviceSynchronize() != cudaSuccess;
}
