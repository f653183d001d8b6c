// A release waits for its write-back of the L2 cache before anything is published, though nothing else is pending.
// RUN: for gpu in gfx942 gfx950; do for level in 0 1 2; do %device -O$level --offload-arch=$gpu %s >%t.s; \
// RUN:   awk -f %S/write_back.awk %t.s; done; FileCheck --check-prefixes=CHECK,DEVICE %s <%t.s; done
// RUN: for level in 0 1 2; do %device -O$level --offload-arch=gfx90a %s >%t.s; awk -f %S/write_back.awk %t.s; done
// RUN: FileCheck %s <%t.s
#include <cooperative_groups.h>

// The load leaves no access pending.
#define KERNEL(name, release)                                                                                          \
  extern "C" __global__ void name(int *data, const int *enabled, int *flag) {                                          \
    data[threadIdx.x] = 1;                                                                                             \
    if (!enabled[threadIdx.x]) return;                                                                                 \
    release;                                                                                                           \
  }
#define PTX(text) asm volatile(text : : "l"(flag) : "memory")

// DEVICE-LABEL: {{^}}device_fence:
// DEVICE: buffer_wbl2
KERNEL(device_fence, __threadfence(); atomicExch(flag, 1))
// CHECK-LABEL: {{^}}system_fence:
// CHECK: buffer_wbl2
KERNEL(system_fence, __threadfence_system(); *(volatile int *)flag = 1)
// DEVICE-LABEL: {{^}}device_store:
// DEVICE: buffer_wbl2
KERNEL(device_store, PTX("st.release.gpu.b32 [%0], 1;"))
// CHECK-LABEL: {{^}}system_store:
// CHECK: buffer_wbl2
KERNEL(system_store, PTX("st.release.sys.b32 [%0], 1;"))
// DEVICE-LABEL: {{^}}device_update:
// DEVICE: buffer_wbl2
KERNEL(device_update, PTX("red.release.gpu.add.s32 [%0], 1;"))
// CHECK-LABEL: {{^}}system_swap:
// CHECK: buffer_wbl2
KERNEL(system_swap, PTX("{ .reg .b32 old; atom.acq_rel.sys.cas.b32 old, [%0], 0, 1; }"))
// DEVICE-LABEL: {{^}}grid_sync:
// DEVICE: buffer_wbl2
KERNEL(grid_sync, cooperative_groups::this_grid().sync())
