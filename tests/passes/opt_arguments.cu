// RUN: %device -O2 --offload-arch=gfx942 -Rpass=crosswarp %s 2>%t | FileCheck %s
// RUN: grep -q 'arguments and sizes are loaded together' %t
// RUN: %device -O2 --offload-arch=gfx942 -DCROSSWARP_OPTIONS=gather-arguments=off %s | FileCheck --check-prefix=OFF %s

// CHECK: s_cbranch
// CHECK-NOT: s_load
// OFF: s_cbranch
// OFF: s_load
extern "C" __global__ void guarded(float *out, float value, unsigned n) {
  if (threadIdx.x < n) out[threadIdx.x] = value * blockDim.y;
}
