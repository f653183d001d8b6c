// RUN: %device -O2 --offload-arch=gfx942 -Rpass=crosswarp %s 2>%t | FileCheck %s
// RUN: FileCheck --check-prefix=REMARK %s <%t
// RUN: %device -O2 --offload-arch=gfx942 -DCROSSWARP_OPTIONS=value-ranges=off -emit-llvm %s \
// RUN:   | FileCheck --check-prefix=OFF %s

// CHECK-LABEL: {{^}}softened:
// CHECK-NOT: v_cmp
// CHECK: s_endpgm
// OFF-LABEL: @softened(
// OFF: fcmp
// REMARK-DAG: removed a test of a value that is at least 0.5
extern "C" __global__ void softened(float *x) { x[threadIdx.x] = rsqrtf(x[threadIdx.x] * x[threadIdx.x] + 0.5F); }

// CHECK-LABEL: {{^}}any_sign:
// CHECK: v_cmp
extern "C" __global__ void any_sign(float *x, float y) { x[threadIdx.x] = rsqrtf(x[threadIdx.x] * y + 0.5F); }

// CHECK-LABEL: {{^}}tiny_epsilon:
// CHECK: v_cmp
extern "C" __global__ void tiny_epsilon(float *x) { x[threadIdx.x] = rsqrtf(fabsf(x[threadIdx.x]) + 1e-40F); }

// CHECK-LABEL: {{^}}bounded:
// CHECK-NOT: v_cmp
// CHECK: s_endpgm
// OFF-LABEL: @bounded(
// OFF: icmp
// REMARK-DAG: threadIdx is below 96
extern "C" __global__ void __launch_bounds__(96) bounded(float *x) {
  if (threadIdx.x < 96) x[threadIdx.x] = 0;
}
