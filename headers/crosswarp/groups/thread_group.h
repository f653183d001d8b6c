// The group whose kind is known only at run time. Every other group converts to it.
#pragma once
#include <crosswarp/device/threads.h>
#include <crosswarp/device/warp.h>
#include <crosswarp/traits.h>

#define __CROSSWARP_METHOD __device__ __inline__ __attribute__((always_inline, nodebug))

extern "C" __device__ __attribute__((const)) int __ockl_grid_is_valid();

namespace cooperative_groups {
namespace __v1 {
namespace details {
template <class T> using plain = typename __crosswarp_traits::of<T>::decayed;

// Any value that can be copied bit by bit, as the words that a shuffle moves.
template <class T> struct words {
  unsigned word[(sizeof(T) + 3) / 4];
};

template <class T> __CROSSWARP_METHOD words<T> to_words(const T &value) {
  words<T> result = {};
  __builtin_memcpy(&result, (const void *)&value, sizeof(T));
  return result;
}

template <class T> __CROSSWARP_METHOD T from_words(const words<T> &value) {
  alignas(T) unsigned char bytes[sizeof(T)];
  __builtin_memcpy(bytes, &value, sizeof(T));
  return *reinterpret_cast<T *>(bytes);
}

template <class T, class Move> __CROSSWARP_METHOD T move_words(const T &value, Move move) {
  words<T> moved = to_words(value);
#pragma unroll
  for (unsigned &word : moved.word) word = move(word);
  return from_words(moved);
}

__CROSSWARP_METHOD unsigned lanes_below() { return (1U << __crosswarp_lane()) - 1; }
__CROSSWARP_METHOD unsigned block_threads() { return blockDim.x * blockDim.y * blockDim.z; }
__CROSSWARP_METHOD unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__CROSSWARP_METHOD unsigned long long grid_blocks() { return (unsigned long long)gridDim.x * gridDim.y * gridDim.z; }
__CROSSWARP_METHOD unsigned long long block_rank() {
  return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

// A barrier among whole warps. `arrivals` only ever grows, so it needs no reset between uses.
__CROSSWARP_METHOD void sync_warps(unsigned *arrivals, unsigned warps) {
  __syncwarp();
  if (__crosswarp_lane() == 0) {
    const unsigned ticket = __scoped_atomic_fetch_add(arrivals, 1, __ATOMIC_RELEASE, __MEMORY_SCOPE_WRKGRP);
    const unsigned goal = (ticket / warps + 1) * warps;
    while ((int)(__scoped_atomic_load_n(arrivals, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_WRKGRP) - goal) < 0) {
    }
  }
  __syncwarp();
}

enum class kind { lanes, warps, block, grid };

// What the free functions need of a group, and users don't.
struct shape {
  details::kind kind;
  unsigned members; // A mask of lanes, or a count of warps.
  unsigned meta_rank, meta_size;
  unsigned *arrivals;
};
} // namespace details

class thread_group {
public:
  details::shape __shape;

  __CROSSWARP_METHOD explicit thread_group(details::shape shape) : __shape(shape) {}

  __CROSSWARP_METHOD unsigned long long num_threads() const {
    switch (__shape.kind) {
    case details::kind::lanes: return __builtin_popcount(__shape.members);
    case details::kind::warps: return __shape.members * __crosswarp_warp_size;
    case details::kind::block: return details::block_threads();
    default: return details::grid_blocks() * details::block_threads();
    }
  }
  __CROSSWARP_METHOD unsigned long long size() const { return num_threads(); }

  __CROSSWARP_METHOD unsigned long long thread_rank() const {
    switch (__shape.kind) {
    case details::kind::lanes: return __builtin_popcount(__shape.members & details::lanes_below());
    case details::kind::warps: return details::rank_in_block() % (__shape.members * __crosswarp_warp_size);
    case details::kind::block: return details::rank_in_block();
    default: return details::block_rank() * details::block_threads() + details::rank_in_block();
    }
  }

  __CROSSWARP_METHOD void sync() const {
    switch (__shape.kind) {
    case details::kind::lanes: return __syncwarp(__shape.members);
    case details::kind::warps: return details::sync_warps(__shape.arrivals, __shape.members);
    case details::kind::block: return __syncthreads();
    default: return __crosswarp_sync_grid();
    }
  }
};
} // namespace __v1
// CCCL declares some groups ahead, in this namespace.
using namespace __v1;
} // namespace cooperative_groups
