// No fence invalidates the scalar cache. A load that an acquire orders must not use it, and the others still do.
// RUN: for gpu in gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1151 gfx1201; do %device -O2 --offload-arch=$gpu %s | FileCheck %s; done
// RUN: for level in 1 3 s; do %device -O$level --offload-arch=gfx942 %s | FileCheck %s; done
#include <cooperative_groups.h>

// Tell the loads apart by their offsets: 0x190 or 400 before the acquire, and 0x320 or 800 after it.
#define KERNEL(name, qualifier, acquire)                                                                               \
  extern "C" __global__ void name(int *out, int *flag, qualifier box) {                                                \
    const int ticket = box[100];                                                                                       \
    acquire;                                                                                                           \
    out[threadIdx.x] = box[200] + ticket;                                                                              \
  }

__device__ inline int load_acquire(int *flag) {
  int value;
  asm volatile("ld.acquire.gpu.b32 %0, [%1];" : "=r"(value) : "l"(flag) : "memory");
  return value;
}

__device__ __noinline__ void fence_in_call() { __threadfence(); }

// CHECK-LABEL: {{^}}no_fence:
// CHECK-DAG: s_load{{.*}}0x190
// CHECK-DAG: s_load{{.*}}0x320
KERNEL(no_fence, int *, )

// CHECK-LABEL: {{^}}barrier_with_nothing_to_hand_over:
// CHECK: s_load{{.*}}0x320
KERNEL(barrier_with_nothing_to_hand_over, int *, __syncthreads())

// CHECK-LABEL: {{^}}device_fence:
// CHECK: s_load{{.*}}0x190
// CHECK: global_load{{.*}}offset:800
KERNEL(device_fence, int *, while (*(volatile int *)flag != ticket) {} __threadfence())

// CHECK-LABEL: {{^}}system_fence:
// CHECK: global_load{{.*}}offset:800
KERNEL(system_fence, int *, __threadfence_system())

// CHECK-LABEL: {{^}}restricted:
// CHECK: global_load{{.*}}offset:800
KERNEL(restricted, int *__restrict__, while (*(volatile int *)flag != ticket) {} __threadfence())

// CHECK-LABEL: {{^}}acquiring_load:
// CHECK: global_load{{.*}}offset:800
KERNEL(acquiring_load, int *__restrict__, while (load_acquire(flag) != ticket){})

// CHECK-LABEL: {{^}}one_thread_acquires:
// CHECK: global_load{{.*}}offset:800
KERNEL(one_thread_acquires, int *__restrict__, if (threadIdx.x == 0) load_acquire(flag); __syncthreads())

// CHECK-LABEL: {{^}}called_fence:
// CHECK: global_load{{.*}}offset:800
KERNEL(called_fence, int *__restrict__, fence_in_call())

// CHECK-LABEL: {{^}}grid_sync:
// CHECK: global_load{{.*}}offset:800
KERNEL(grid_sync, int *__restrict__, cooperative_groups::this_grid().sync())
