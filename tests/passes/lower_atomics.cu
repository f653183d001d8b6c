// On gfx90a a hardware float add does nothing on host memory, so it is used only where the memory is known or tested.
// RUN: %device -O2 --offload-arch=gfx90a %s | FileCheck --check-prefixes=CHECK,LOOP %s
// RUN: %device -O2 --offload-arch=gfx90a -DCROSSWARP_OPTIONS=host-memory-atomics=off %s | FileCheck --check-prefixes=CHECK,NATIVE %s
// RUN: %device -O2 --offload-arch=gfx942 %s | FileCheck --check-prefixes=CHECK,NATIVE %s

// CHECK-LABEL: {{^}}anywhere:
// LOOP-DAG: global_atomic_cmpswap
// LOOP-DAG: global_atomic_add_f32
// NATIVE: global_atomic_add_f32
extern "C" __global__ void anywhere(float *sums) { atomicAdd(&sums[threadIdx.x], 1.0F); }

// CHECK-LABEL: {{^}}through_memory:
// LOOP-NOT: atomic_add_f32
// LOOP: atomic_cmpswap
// LOOP-NOT: atomic_add_f32
extern "C" __global__ void through_memory(float **sums) { atomicAdd(&sums[0][threadIdx.x], 1.0F); }

// CHECK-LABEL: {{^}}on_device:
// CHECK: global_atomic_add_f32
__device__ float device_sums[64];
extern "C" __global__ void on_device() { atomicAdd(&device_sums[threadIdx.x], 1.0F); }

// CHECK-LABEL: {{^}}in_shared:
// CHECK: ds_add_rtn_f32
extern "C" __global__ void in_shared(float *out) {
  __shared__ float sums[64];
  *out = atomicAdd(&sums[threadIdx.x / 2], 1.0F);
}
