// Barriers that pair up across a branch cost no scheduler.
// RUN: %device -O2 --offload-arch=gfx942 -DCROSSWARP_OPTIONS=whole-warps=off -Rpass=crosswarp %s 2>&1 >/dev/null | FileCheck --implicit-check-not="threads independently:" %s
// RUN: %device -O2 --offload-arch=gfx1100 -DCROSSWARP_OPTIONS=merge-barriers=off -Rpass=crosswarp %s 2>&1 >/dev/null | FileCheck --check-prefixes=OFF,CHECK %s
#include "tests/passes/merged_barriers.cu"

// OFF: remark: 'leaders_and_others(int*, int)' schedules its threads independently:
// OFF: remark: 'three_ways_twice(int*, int const*)' schedules its threads independently:
// CHECK: remark: 'out_of_step(int*)' schedules its threads independently:
