// Undoing the swap of a large grid costs blockIdx.x one scalar load, a compare and a select, and blockIdx.y nothing.
// RUN: %device --offload-arch=gfx942 -O2 %s | FileCheck %s

// CHECK-LABEL: along_x:
// CHECK-COUNT-2: s_load_dword
// CHECK-NOT: s_load
// CHECK: {{s_cmpk?_gt_u32}}
// CHECK-NOT: s_cmp
// CHECK: s_cselect_b32
// CHECK-NOT: {{s_cselect|branch}}
// CHECK: s_endpgm
extern "C" __global__ void along_x(unsigned *out) { *out = blockIdx.x; }

// CHECK-LABEL: along_y:
// CHECK-NOT: s_cmp
// CHECK: s_endpgm
extern "C" __global__ void along_y(unsigned *out) { *out = blockIdx.y; }
