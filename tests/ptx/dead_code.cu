// PTX that is never reached is no error, at any level. Assembly for AMD's own assembler passes through.
// RUN: %device --offload-arch=gfx942 -O0 -Wall -Werror %s | FileCheck %s
// RUN: %device --offload-arch=gfx1100 -O2 -g -Wall -Werror %s | FileCheck %s

__device__ inline void never_called() { asm volatile("wgmma.fence.sync.aligned;"); }
__device__ void external_and_never_called() { asm volatile("not even ( PTX"); }

template <int Arch> __device__ int by_template(int x) {
  if (Arch >= 900) asm("frobnicate.b32 %0, %0;" : "+r"(x));
  return x;
}

__device__ int by_argument(int x, bool is_hopper) {
  if (is_hopper) asm volatile("barrier.cluster.arrive;");
  return x + 1;
}

// CHECK-LABEL: kernel:
// CHECK: v_bfrev_b32 v{{[0-9]+}}, v{{[0-9]+}}
// CHECK: s_nop 7
extern "C" __global__ void kernel(int *out) {
  int x = by_argument(by_template<800>(*out), false);
  asm("v_bfrev_b32 %0, %1" : "=v"(*out) : "v"(x));
  asm volatile("s_nop 7");
}
