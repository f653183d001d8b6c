// RUN: %device -O2 --offload-arch=gfx942 -Rpass=crosswarp -Rpass-missed=crosswarp %s 2>%t | FileCheck %s
// RUN: FileCheck --check-prefix=REMARK %s <%t
// RUN: %device -O2 --offload-arch=gfx942 -DCROSSWARP_OPTIONS=unroll-loops=off %s | FileCheck --check-prefix=OFF %s

// With the launch bounds, no test of the index is left either.
// CHECK-LABEL: {{^}}tile:
// CHECK-NOT: s_cbranch
// CHECK: s_endpgm
// OFF-LABEL: {{^}}tile:
// OFF: s_cbranch_execnz
// REMARK-DAG: threadIdx is below 128
// REMARK-DAG: unrolling a loop of at most 4 trips
extern "C" __global__ void __launch_bounds__(128) tile(float *out, const float *in) {
  for (int i = threadIdx.x; i < 512; i += 128) out[i] = in[i];
}

// CHECK-LABEL: {{^}}counted:
// CHECK: s_cbranch
// CHECK-COUNT-4: global_load_dword
// REMARK-DAG: unrolled a loop 4 times
extern "C" __global__ void counted(float *out, const float *in, const float *weights, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) sum += in[i * 64 + threadIdx.x] * weights[i];
  out[threadIdx.x] = sum;
}

// CHECK-LABEL: {{^}}pragma:
// CHECK: v_add_f32
// CHECK-NOT: v_add_f32
extern "C" __global__ void pragma(float *out, const float *in, int n) {
  float sum = 0;
#pragma unroll 1
  for (int i = 0; i < n; i++) sum += in[i];
  *out = sum;
}

// CHECK-LABEL: {{^}}ragged:
// REMARK-DAG: loop not unrolled: its trips differ between threads
extern "C" __global__ void ragged(float *out, const float *in, int n) {
  float sum = 0;
  for (int i = threadIdx.x; i < n; i++) sum += in[i];
  out[threadIdx.x] = sum;
}
