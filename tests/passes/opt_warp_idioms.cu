// What the copy of a kernel for whole warps makes possible, and the switch of each part.
// RUN: %device -O2 --offload-arch=gfx1100 %s | FileCheck %s
// RUN: %device -O2 --offload-arch=gfx1100 -DCROSSWARP_OPTIONS=whole-warps=off %s | FileCheck --check-prefix=ONE_COPY %s
// RUN: %device -O2 --offload-arch=gfx1100 -DCROSSWARP_OPTIONS=tune-scans=off,lone-atomics=off,bare-min-max=off %s | FileCheck --check-prefix=OFF %s
const unsigned FULL = 0xffffffffU;

// Only lane 0 matters, so no step needs a second move and a select.
// CHECK-LABEL: {{^}}largest:
// CHECK: v_max_f32_dpp {{.*}} row_shl:8
// CHECK-NOT: v_cndmask
// CHECK: v_max_f32_dpp {{.*}} row_shl:4
// CHECK: .amdhsa_ieee_mode 0
// ONE_COPY-NOT: v_max_f32_dpp {{.*}} row_shl:4 row_mask:0xf bank_mask:0xf
// OFF-LABEL: {{^}}largest:
// OFF: .amdhsa_ieee_mode 1
extern "C" __global__ void largest(float *values) {
  float value = values[threadIdx.x];
  for (int distance = 16; distance > 0; distance /= 2) value = fmaxf(value, __shfl_down_sync(FULL, value, distance));
  if (threadIdx.x == 0) values[0] = value;
}

// CHECK-LABEL: {{^}}scan:
// CHECK: v_add_nc_u32_dpp {{.*}} row_shr:1
// CHECK: v_add_nc_u32_dpp {{.*}} row_shr:2
// CHECK: v_add_nc_u32_dpp {{.*}} row_shr:4
// CHECK: v_add_nc_u32_dpp {{.*}} row_shr:8
// CHECK-NOT: v_readlane
// CHECK: global_atomic_add
// OFF-LABEL: {{^}}scan:
// OFF-NOT: v_add_nc_u32_dpp {{.*}} row_shr:1
// OFF: v_readlane
// OFF-NOT: v_add_nc_u32_dpp {{.*}} row_shr:1
// OFF: v_readlane
extern "C" __global__ void scan(int *values, int *total) {
  int value = values[threadIdx.x];
  for (int distance = 1; distance < 32; distance *= 2) {
    const int earlier = __shfl_up_sync(FULL, value, distance);
    if (threadIdx.x % 32 >= distance) value += earlier;
  }
  values[threadIdx.x] = value;
  if (threadIdx.x % 32 == 31) atomicAdd(total, value);
}

// The warp's number is a scalar, and so is what it loads.
// CHECK-LABEL: {{^}}by_warp:
// CHECK: v_readfirstlane_b32
// CHECK: s_load_b32
extern "C" __global__ void by_warp(int *__restrict__ values, const int *__restrict__ scales) {
  values[threadIdx.x] = __shfl_xor_sync(FULL, values[threadIdx.x], 1) * scales[threadIdx.x / 32];
}

// CHECK-LABEL: {{^}}one_wave:
// CHECK-NOT: s_barrier
extern "C" __global__ void __launch_bounds__(32) one_wave(int *values) {
  values[threadIdx.x] = 1;
  __syncthreads();
  values[32 + threadIdx.x] = values[31 - threadIdx.x];
}
