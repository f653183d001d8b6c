// Tiles whose size is known at compile time: part of a warp, a warp, or several.
#pragma once
#include <crosswarp/groups/coalesced.h>

// Each kind of group hides thread_group's methods with direct ones, as in CUDA.
// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
namespace cooperative_groups {
namespace __v1 {
namespace details {
template <unsigned Size, bool WithinWarp = (Size <= __crosswarp_warp_size)> class tile : public thread_group {
  static __CROSSWARP_METHOD unsigned first_lane() { return __crosswarp_lane() & -Size; }
  static __CROSSWARP_METHOD unsigned mask() {
    return Size == __crosswarp_warp_size ? 0xffffffffU : ((1U << Size % __crosswarp_warp_size) - 1) << first_lane();
  }

protected:
  __CROSSWARP_METHOD tile(unsigned meta_rank, unsigned meta_size)
      : thread_group({kind::lanes, mask(), meta_rank, meta_size, nullptr}) {}

public:
  template <class Parent> static __CROSSWARP_METHOD void __prepare(const Parent &) {}
  __CROSSWARP_METHOD operator coalesced_group() const {
    return coalesced_group(mask(), __shape.meta_rank, __shape.meta_size);
  }

  static __CROSSWARP_METHOD void sync() { __syncwarp(mask()); }
  static __CROSSWARP_METHOD unsigned thread_rank() { return __crosswarp_lane() % Size; }

  template <class T> __CROSSWARP_METHOD T shfl(T value, int rank) const {
    return move_words(value, [=](unsigned word) { return __shfl_sync(mask(), word, rank, Size); });
  }
  template <class T> __CROSSWARP_METHOD T shfl_up(T value, unsigned delta) const {
    return move_words(value, [=](unsigned word) { return __shfl_up_sync(mask(), word, delta, Size); });
  }
  template <class T> __CROSSWARP_METHOD T shfl_down(T value, unsigned delta) const {
    return move_words(value, [=](unsigned word) { return __shfl_down_sync(mask(), word, delta, Size); });
  }
  template <class T> __CROSSWARP_METHOD T shfl_xor(T value, unsigned bits) const {
    return move_words(value, [=](unsigned word) { return __shfl_xor_sync(mask(), word, (int)bits, Size); });
  }

  __CROSSWARP_METHOD int any(int predicate) const { return __any_sync(mask(), predicate); }
  __CROSSWARP_METHOD int all(int predicate) const { return __all_sync(mask(), predicate); }
  __CROSSWARP_METHOD unsigned ballot(int predicate) const { return __ballot_sync(mask(), predicate) >> first_lane(); }
  template <class T> __CROSSWARP_METHOD unsigned match_any(T value) const {
    return __match_any_sync(mask(), value) >> first_lane();
  }
  template <class T> __CROSSWARP_METHOD unsigned match_all(T value, int &all_equal) const {
    return __match_all_sync(mask(), value, &all_equal) >> first_lane();
  }
};

template <unsigned Size> class tile<Size, false> : public thread_group {
  enum : unsigned { LARGEST_BLOCK = 1024, WARPS = Size / __crosswarp_warp_size };

  static __CROSSWARP_METHOD unsigned *arrivals() {
    __shared__ unsigned counters[LARGEST_BLOCK / Size];
    return &counters[rank_in_block() / Size];
  }

protected:
  __CROSSWARP_METHOD tile(unsigned meta_rank, unsigned meta_size)
      : thread_group({kind::warps, WARPS, meta_rank, meta_size, arrivals()}) {}

public:
  template <class Parent> static __CROSSWARP_METHOD void __prepare(const Parent &parent) {
    parent.sync(); // An earlier tile of this size may still be using the counter.
    if (thread_rank() == 0) *arrivals() = 0;
    parent.sync();
  }

  // Each warp offers the value of its thread that `offers`. Lane n of every warp gets that of warp n, if there is one.
  template <class T> static __CROSSWARP_METHOD T __exchange(const T &value, bool offers) {
    __shared__ unsigned offered[LARGEST_BLOCK / __crosswarp_warp_size];
    const unsigned warp = rank_in_block() / __crosswarp_warp_size;
    return move_words(value, [=](unsigned word) {
      if (offers) offered[warp] = word;
      sync();
      word = offered[(warp & -WARPS) + __crosswarp_lane() % WARPS];
      sync();
      return word;
    });
  }

  static __CROSSWARP_METHOD void sync() { sync_warps(arrivals(), WARPS); }
  static __CROSSWARP_METHOD unsigned thread_rank() { return rank_in_block() % Size; }

  template <class T> __CROSSWARP_METHOD T shfl(T value, unsigned rank) const {
    const T offered = __exchange(value, __crosswarp_lane() == rank % __crosswarp_warp_size);
    return move_words(offered, [=](unsigned word) {
      return __shfl_sync(0xffffffffU, word, (int)(rank % Size / __crosswarp_warp_size));
    });
  }
  __CROSSWARP_METHOD int any(int predicate) const {
    return __any_sync(0xffffffffU, __exchange(__any_sync(0xffffffffU, predicate), __crosswarp_lane() == 0));
  }
  __CROSSWARP_METHOD int all(int predicate) const { return !any(!predicate); }
};
} // namespace details

template <unsigned Size, class Parent = void> class thread_block_tile;

template <unsigned Size> class thread_block_tile<Size, void> : public details::tile<Size> {
  static_assert(Size >= 1 && Size <= 1024 && (Size & (Size - 1)) == 0,
                "the size of a tile is a power of two up to 1024");

public:
  __CROSSWARP_METHOD thread_block_tile(unsigned meta_rank, unsigned meta_size)
      : details::tile<Size>(meta_rank, meta_size) {}

  static __host__ __device__ constexpr unsigned num_threads() { return Size; }
  static __host__ __device__ constexpr unsigned size() { return Size; }
  __CROSSWARP_METHOD unsigned meta_group_rank() const { return this->__shape.meta_rank; }
  __CROSSWARP_METHOD unsigned meta_group_size() const { return this->__shape.meta_size; }
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size, void> {
public:
  __CROSSWARP_METHOD explicit thread_block_tile(const Parent &parent)
      : thread_block_tile<Size, void>(parent.thread_rank() / Size, (parent.num_threads() + Size - 1) / Size) {
    this->__prepare(parent);
  }
};

template <unsigned Size>
__CROSSWARP_METHOD thread_block_tile<Size, thread_block> tiled_partition(const thread_block &parent) {
  return thread_block_tile<Size, thread_block>(parent);
}

template <unsigned Size, unsigned ParentSize, class Above>
__CROSSWARP_METHOD thread_block_tile<Size, thread_block_tile<ParentSize, Above>>
tiled_partition(const thread_block_tile<ParentSize, Above> &parent) {
  static_assert(Size <= ParentSize, "a tile can't be larger than its parent");
  return thread_block_tile<Size, thread_block_tile<ParentSize, Above>>(parent);
}

__CROSSWARP_METHOD thread_block_tile<1, void> this_thread() {
  return {details::rank_in_block(), details::block_threads()};
}
} // namespace __v1
} // namespace cooperative_groups
// NOLINTEND(bugprone-derived-method-shadowing-base-method)
