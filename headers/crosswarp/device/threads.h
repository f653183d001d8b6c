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
// A program may define the first for itself, so these headers use the second.
static constexpr int warpSize = 32, __crosswarp_warp_size = 32;

__CROSSWARP_DEVICE void __syncthreads() { __crosswarp_sync_block(); }
__CROSSWARP_DEVICE int __syncthreads_count(int predicate) { return (int)__crosswarp_sync_block_count(predicate); }
__CROSSWARP_DEVICE int __syncthreads_or(int predicate) { return __crosswarp_sync_block_count(predicate) != 0; }
__CROSSWARP_DEVICE int __syncthreads_and(int predicate) { return __crosswarp_sync_block_count(!predicate) == 0; }
__CROSSWARP_DEVICE void __barrier_sync(unsigned name) {
  __asm__ __volatile__("barrier.sync %0;" : : "r"(name) : "memory");
}
__CROSSWARP_DEVICE void __barrier_sync_count(unsigned name, unsigned threads) {
  __asm__ __volatile__("barrier.sync %0, %1;" : : "r"(name), "r"(threads) : "memory");
}
__CROSSWARP_DEVICE void __syncwarp(unsigned mask = 0xffffffffU) { __crosswarp_sync_warp(mask); }

__CROSSWARP_DEVICE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
__CROSSWARP_DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
__CROSSWARP_DEVICE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }

// A kernel never starts before the one ahead of it in its stream has ended.
__CROSSWARP_DEVICE void cudaGridDependencySynchronize() {}
__CROSSWARP_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {}

#define __CROSSWARP_OF_CLUSTERS __device__ __attribute__((unavailable(__CROSSWARP_NO_CLUSTERS)))
__CROSSWARP_OF_CLUSTERS void __threadfence_cluster();
__CROSSWARP_OF_CLUSTERS void __cluster_barrier_arrive();
__CROSSWARP_OF_CLUSTERS void __cluster_barrier_arrive_relaxed();
__CROSSWARP_OF_CLUSTERS void __cluster_barrier_wait();
__CROSSWARP_OF_CLUSTERS dim3 __clusterDim();
__CROSSWARP_OF_CLUSTERS dim3 __clusterIdx();
__CROSSWARP_OF_CLUSTERS dim3 __clusterGridDimInClusters();
__CROSSWARP_OF_CLUSTERS dim3 __clusterRelativeBlockIdx();
__CROSSWARP_OF_CLUSTERS unsigned __clusterDimIsSpecified();
__CROSSWARP_OF_CLUSTERS unsigned __clusterRelativeBlockRank();
__CROSSWARP_OF_CLUSTERS unsigned __clusterSizeInBlocks();
__CROSSWARP_OF_CLUSTERS unsigned __isCtaShared(const void *);
__CROSSWARP_OF_CLUSTERS unsigned __isClusterShared(const void *);
__CROSSWARP_OF_CLUSTERS unsigned __cluster_query_shared_rank(const void *);
__CROSSWARP_OF_CLUSTERS void *__cluster_map_shared_rank(const void *, unsigned);
__CROSSWARP_OF_CLUSTERS uint2 __cluster_map_shared_multicast(const void *, unsigned);
#undef __CROSSWARP_OF_CLUSTERS
