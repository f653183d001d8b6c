// Shuffles with a known pattern avoid ds_bpermute, unless that is switched off.
// RUN: %device -O2 --offload-arch=gfx942 %s | FileCheck --check-prefixes=CHECK,CDNA --implicit-check-not=ds_bpermute %s
// RUN: %device -O2 --offload-arch=gfx1100 %s | FileCheck --check-prefixes=CHECK,RDNA --implicit-check-not=ds_bpermute --implicit-check-not=ds_swizzle %s
// RUN: %device -O2 --offload-arch=gfx1100 -DCROSSWARP_OPTIONS=tune-shuffles=off %s | FileCheck --check-prefix=PLAIN --implicit-check-not=_dpp %s
const unsigned FULL = 0xffffffffU;

// CHECK-LABEL: {{^}}sum_to_all:
// CDNA: ds_swizzle_b32 {{.*}}SWAP,16
// RDNA: v_permlanex16_b32
// CHECK: v_add_f32_dpp {{.*}} row_ror:8
// RDNA: v_add_f32_dpp {{.*}} row_xmask:4
// CHECK: v_add_f32_dpp {{.*}} quad_perm:[2,3,0,1]
// CHECK: v_add_f32_dpp {{.*}} quad_perm:[1,0,3,2]
// PLAIN-COUNT-5: ds_bpermute
extern "C" __global__ void sum_to_all(float *values) {
  float value = values[threadIdx.x];
  for (int bits = 16; bits > 0; bits /= 2) value += __shfl_xor_sync(FULL, value, bits);
  values[threadIdx.x] = value;
}

// CHECK-LABEL: {{^}}shifts:
// CHECK: _dpp
extern "C" __global__ void shifts(double *values) {
  double value = values[threadIdx.x];
  for (int distance = 16; distance > 0; distance /= 2) value += __shfl_down_sync(FULL, value, distance);
  for (int distance = 1; distance < 32; distance *= 2) value *= __shfl_up_sync(FULL, value, distance);
  values[threadIdx.x] = value;
}

// CHECK-LABEL: {{^}}broadcast:
// CDNA: ds_swizzle_b32 {{.*}}"00111"
// RDNA: v_readlane_b32 {{.*}}, 7
extern "C" __global__ void broadcast(int *values) { values[threadIdx.x] = __shfl_sync(FULL, values[threadIdx.x], 7); }

// CHECK-LABEL: {{^}}from_memory:
// CHECK: ds_bpermute
extern "C" __global__ void from_memory(int *values) {
  values[threadIdx.x] = __shfl_sync(FULL, values[threadIdx.x], values[threadIdx.x]);
}
