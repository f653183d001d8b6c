// Sums that are converted, scaled and added up stay in the matrix unit's layout, and so does a B that is loaded by
// hand.
// RUN: %device -O2 --offload-arch=gfx942 -DCROSSWARP_OPTIONS=whole-warps=off %s | FileCheck %s
// RUN: %device -O2 --offload-arch=gfx1100 -DCROSSWARP_OPTIONS=whole-warps=off %s | FileCheck %s
#include "tests/device/matrix/quantised.cu"

// CHECK-LABEL: {{^}}_Z8multiplyILb0EEvPfPK5Blocki:
// CHECK: {{v_mfma|v_wmma}}
// CHECK-NOT: ds_bpermute
// CHECK: s_cbranch_scc
