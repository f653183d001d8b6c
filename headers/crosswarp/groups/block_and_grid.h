// The groups that a launch makes.
#pragma once
#include <crosswarp/groups/thread_group.h>

// Each kind of group hides thread_group's methods with direct ones, as in CUDA.
// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
namespace cooperative_groups {
namespace __v1 {
// In both groups the whole of a split barrier happens in barrier_wait, which no thread passes before all arrive.
class thread_block : public thread_group {
public:
  struct arrival_token {};

  __CROSSWARP_METHOD thread_block() : thread_group({details::kind::block, 0, 0, 1, nullptr}) {}

  static __CROSSWARP_METHOD void sync() { __syncthreads(); }
  static __CROSSWARP_METHOD arrival_token barrier_arrive() { return {}; }
  static __CROSSWARP_METHOD void barrier_wait(arrival_token &&) { sync(); }
  static __CROSSWARP_METHOD unsigned num_threads() { return details::block_threads(); }
  static __CROSSWARP_METHOD unsigned size() { return num_threads(); }
  static __CROSSWARP_METHOD unsigned thread_rank() { return details::rank_in_block(); }
  static __CROSSWARP_METHOD dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  static __CROSSWARP_METHOD dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  static __CROSSWARP_METHOD dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  static __CROSSWARP_METHOD dim3 group_dim() { return dim_threads(); }
};

class grid_group : public thread_group {
public:
  struct arrival_token {};

  __CROSSWARP_METHOD grid_group() : thread_group({details::kind::grid, 0, 0, 1, nullptr}) {}

  static __CROSSWARP_METHOD bool is_valid() { return __ockl_grid_is_valid(); }
  static __CROSSWARP_METHOD void sync() { __crosswarp_sync_grid(); }
  static __CROSSWARP_METHOD arrival_token barrier_arrive() { return {}; }
  static __CROSSWARP_METHOD void barrier_wait(arrival_token &&) { sync(); }
  static __CROSSWARP_METHOD unsigned long long num_blocks() { return details::grid_blocks(); }
  static __CROSSWARP_METHOD unsigned long long num_threads() { return num_blocks() * details::block_threads(); }
  static __CROSSWARP_METHOD unsigned long long size() { return num_threads(); }
  static __CROSSWARP_METHOD unsigned long long block_rank() { return details::block_rank(); }
  static __CROSSWARP_METHOD unsigned long long thread_rank() {
    return block_rank() * details::block_threads() + details::rank_in_block();
  }
  static __CROSSWARP_METHOD dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  static __CROSSWARP_METHOD dim3 group_dim() { return dim_blocks(); }
  static __CROSSWARP_METHOD dim3 block_index() { return thread_block::group_index(); }
  static __CROSSWARP_METHOD dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
  }
  static __CROSSWARP_METHOD dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }
};

// Large tiles have their own shared memory here, as on sm_80.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

__CROSSWARP_METHOD thread_block this_thread_block() { return {}; }
template <unsigned MaxBlockSize> __CROSSWARP_METHOD thread_block this_thread_block(block_tile_memory<MaxBlockSize> &) {
  return {};
}
__CROSSWARP_METHOD grid_group this_grid() { return {}; }
} // namespace __v1
} // namespace cooperative_groups
// NOLINTEND(bugprone-derived-method-shadowing-base-method)
