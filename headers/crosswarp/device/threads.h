// A thread's place in the grid, and the barriers and fences between threads.
#pragma once
#include <crosswarp/primitives.h>
#include <crosswarp/qualifiers.h>
#include <vector_types.h>

// The plugin replaces every use of these.
extern "C" {
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
}
static constexpr int warpSize = 32;

__CROSSWARP_DEVICE void __syncthreads() { __crosswarp_sync_block(); }
__CROSSWARP_DEVICE int __syncthreads_count(int predicate) { return (int)__crosswarp_sync_block_count(predicate); }
__CROSSWARP_DEVICE int __syncthreads_or(int predicate) { return __crosswarp_sync_block_count(predicate) != 0; }
__CROSSWARP_DEVICE int __syncthreads_and(int predicate) { return __crosswarp_sync_block_count(!predicate) == 0; }
__CROSSWARP_DEVICE void __syncwarp(unsigned mask = 0xffffffffU) { __crosswarp_sync_warp(mask); }

__CROSSWARP_DEVICE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
__CROSSWARP_DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
__CROSSWARP_DEVICE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }
__device__ void __threadfence_cluster() __attribute__((unavailable(__CROSSWARP_NO_CLUSTERS)));
