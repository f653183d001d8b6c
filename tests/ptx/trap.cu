// trap stops the program, in the one thread that reaches it.
// RUN: %cuda --offload-arch=gfx942 -O2 %s -o %t
// RUN: (crosswarp-sim --arch gfx942 -- %t 2>&1 || true) | FileCheck %s
// RUN: %device --offload-arch=gfx1100 -O2 %s | FileCheck %s --check-prefix=CODE
#include <stdio.h>

// CHECK: trap
// CHECK: in kernel stop{{.*}} thread (37, 0, 0)
// CHECK-NOT: went on
__global__ void stop() { asm volatile("{ .reg .pred p; setp.eq.u32 p, %0, 37; @p trap; }" ::"r"(threadIdx.x)); }

// CODE-LABEL: breakpoint:
// CODE: s_trap 3
extern "C" __global__ void breakpoint() { asm volatile("brkpt;"); }

int main() {
  stop<<<1, 64>>>();
  if (cudaDeviceSynchronize() == cudaSuccess) puts("went on");
}
