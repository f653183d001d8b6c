// Asynchronous copies to shared memory. They are PTX's cp.async.
#pragma once
#pragma clang system_header
#include <cuda_awbarrier_primitives.h>
#ifndef __CUDACC_RTC__
#include <stddef.h>
#endif

#ifdef __CUDACC__
template <int _Size>
__device__ __forceinline__ void __crosswarp_copy_async(void *__shared, const void *__global, unsigned __present) {
  asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;"
               :
               : "r"((unsigned)__cvta_generic_to_shared(__shared)), "l"(__global), "n"(_Size), "r"(__present)
               : "memory");
}

// The size is 4, 8 or 16. The last `__zeros` bytes are not read, and become 0.
static __device__ __forceinline__ void __pipeline_memcpy_async(void *__restrict__ __shared,
                                                               const void *__restrict__ __global, size_t __size,
                                                               size_t __zeros = 0) {
  switch (__size) {
  case 4: return __crosswarp_copy_async<4>(__shared, __global, __size - __zeros);
  case 8: return __crosswarp_copy_async<8>(__shared, __global, __size - __zeros);
  case 16: return __crosswarp_copy_async<16>(__shared, __global, __size - __zeros);
  default: __builtin_trap();
  }
}

// It is cp.async.wait_group, whose count need not be a constant.
extern "C" __device__ __attribute__((__nothrow__)) void __crosswarp_wait_for_copies(unsigned __left_pending);

static __device__ __forceinline__ void __pipeline_commit() { asm volatile("cp.async.commit_group;" : : : "memory"); }
static __device__ __forceinline__ void __pipeline_wait_prior(size_t __left_pending) {
  __crosswarp_wait_for_copies((unsigned)__left_pending);
}

static __device__ __forceinline__ void __pipeline_arrive_on(__mbarrier_t *__barrier) {
  asm volatile("cp.async.mbarrier.arrive.b64 [%0];" : : "l"(__barrier) : "memory");
}
#endif
