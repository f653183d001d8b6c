// RUN: %device -O2 --offload-arch=gfx1100 -Rpass=crosswarp %s 2>%t | FileCheck %s
// RUN: FileCheck --check-prefix=REMARK %s <%t
// RUN: %device -O2 --offload-arch=gfx1100 -DCROSSWARP_OPTIONS=tune-addresses=off %s | FileCheck --check-prefix=OFF %s

// CHECK-LABEL: {{^}}any_index:
// CHECK-NOT: v_lshlrev_b64
// CHECK: v_mad_i64_i32
// OFF: v_lshlrev_b64
// REMARK: opt_addresses.cu:[[@LINE+1]]:{{.*}}address is one multiply-add
extern "C" __global__ void any_index(float *out, int start) { out[start + (int)threadIdx.x] = 1; }

// CHECK-LABEL: {{^}}unsigned_index:
// CHECK: v_mad_u64_u32
extern "C" __global__ void unsigned_index(float *out, unsigned start) { out[start + threadIdx.x] = 1; }

// CHECK-LABEL: {{^}}two_blocks:
// CHECK-NOT: v_add_co
// CHECK: s_endpgm
extern "C" __global__ void two_blocks(float *out, const float *in, int start) {
  if (in[start + (int)threadIdx.x] > 0) out[start + (int)threadIdx.x] = 1;
}

// The row's part of the address is scalar, and the thread's is a 32-bit offset.
// CHECK-LABEL: {{^}}wide_index:
// CHECK: global_store_b32 v{{[0-9]+}}, v{{[0-9]+}}, s[
extern "C" __global__ void wide_index(float *out, size_t row) { out[row + threadIdx.x] = 1; }

// CHECK-LABEL: {{^}}neighbours:
// CHECK: global_store_b128
extern "C" __global__ void neighbours(float *out, int start) {
  for (int i = 0; i < 4; i++) out[(start + (int)threadIdx.x) * 4 + i] = i;
}

// CHECK-LABEL: {{^}}same_in_all_lanes:
// CHECK-NOT: global_load
// CHECK: s_endpgm
extern "C" __global__ void same_in_all_lanes(const float *in, float *out, int index) { out[threadIdx.x] = in[index]; }
