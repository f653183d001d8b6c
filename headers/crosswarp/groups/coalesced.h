// Groups of any lanes of one warp.
#pragma once
#include <crosswarp/groups/block_and_grid.h>

// Each kind of group hides thread_group's methods with direct ones, as in CUDA.
// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
namespace cooperative_groups {
namespace __v1 {
class coalesced_group : public thread_group {
  __CROSSWARP_METHOD unsigned mask() const { return __shape.members; }

  // A mask of lanes, as a mask of ranks.
  __CROSSWARP_METHOD unsigned by_rank(unsigned lanes) const {
    if (mask() == 0xffffffffU) return lanes;
    unsigned ranks = 0;
    for (; lanes; lanes &= lanes - 1) ranks |= 1U << __builtin_popcount(mask() & ((lanes & -lanes) - 1));
    return ranks;
  }

  template <class T> __CROSSWARP_METHOD T from_rank(const T &value, unsigned rank) const {
    return from_lane(value, __fns(mask(), 0, (int)rank + 1));
  }

  template <class T> __CROSSWARP_METHOD T from_lane(const T &value, unsigned lane) const {
    const unsigned members = mask();
    return details::move_words(value, [=](unsigned word) { return __shfl_sync(members, word, (int)lane); });
  }

public:
  __CROSSWARP_METHOD explicit coalesced_group(unsigned lanes, unsigned meta_rank = 0, unsigned meta_size = 1)
      : thread_group({details::kind::lanes, lanes, meta_rank, meta_size, nullptr}) {}

  __CROSSWARP_METHOD void sync() const { __syncwarp(mask()); }
  __CROSSWARP_METHOD unsigned num_threads() const { return __builtin_popcount(mask()); }
  __CROSSWARP_METHOD unsigned size() const { return num_threads(); }
  __CROSSWARP_METHOD unsigned thread_rank() const { return __builtin_popcount(mask() & details::lanes_below()); }
  __CROSSWARP_METHOD unsigned meta_group_rank() const { return __shape.meta_rank; }
  __CROSSWARP_METHOD unsigned meta_group_size() const { return __shape.meta_size; }

  template <class T> __CROSSWARP_METHOD T shfl(T value, int rank) const {
    if (__builtin_constant_p(rank) && rank == 0) return from_lane(value, __builtin_ctz(mask()));
    return from_rank(value, (unsigned)rank % size());
  }
  template <class T> __CROSSWARP_METHOD T shfl_up(T value, unsigned delta) const {
    return from_rank(value, delta <= thread_rank() ? thread_rank() - delta : thread_rank());
  }
  template <class T> __CROSSWARP_METHOD T shfl_down(T value, unsigned delta) const {
    return from_rank(value, delta < size() - thread_rank() ? thread_rank() + delta : thread_rank());
  }

  __CROSSWARP_METHOD int any(int predicate) const { return __any_sync(mask(), predicate); }
  __CROSSWARP_METHOD int all(int predicate) const { return __all_sync(mask(), predicate); }
  __CROSSWARP_METHOD unsigned ballot(int predicate) const { return by_rank(__ballot_sync(mask(), predicate)); }
  template <class T> __CROSSWARP_METHOD unsigned match_any(T value) const {
    return by_rank(__match_any_sync(mask(), value));
  }
  template <class T> __CROSSWARP_METHOD unsigned match_all(T value, int &all_equal) const {
    return by_rank(__match_all_sync(mask(), value, &all_equal));
  }
};

__CROSSWARP_METHOD coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

// Tiles whose size is known only at run time: a power of two up to 32.
__CROSSWARP_METHOD coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
  if (size == 0 || size > __crosswarp_warp_size || (size & (size - 1))) __trap();
  const unsigned tile = parent.thread_rank() / size;
  return coalesced_group(__match_any_sync(parent.__shape.members, tile), tile, (parent.size() + size - 1) / size);
}

__CROSSWARP_METHOD thread_group tiled_partition(const thread_group &parent, unsigned size) {
  if (parent.__shape.kind == details::kind::lanes)
    return tiled_partition(coalesced_group(parent.__shape.members), size);
  if (size == 0 || size > __crosswarp_warp_size || (size & (size - 1))) __trap();
  const unsigned first = details::rank_in_block() & -size, left = details::block_threads() - first;
  const unsigned lanes = 0xffffffffU >> (__crosswarp_warp_size - (left < size ? left : size))
                                            << first % __crosswarp_warp_size;
  return coalesced_group(lanes, (unsigned)(parent.thread_rank() / size), (unsigned)((parent.size() + size - 1) / size));
}

template <class Group, class Label>
__CROSSWARP_METHOD coalesced_group labeled_partition(const Group &parent, Label label) {
  typedef typename __crosswarp_traits::conditional<(sizeof(Label) > 4), unsigned long long, unsigned>::type Key;
  const unsigned members = coalesced_group(parent).__shape.members, peers = __match_any_sync(members, (Key)label);
  const unsigned first_peer = peers & -peers;
  const unsigned leaders = __ballot_sync(members, first_peer == 1U << __crosswarp_lane());
  return coalesced_group(peers, __builtin_popcount(leaders & (first_peer - 1)), __builtin_popcount(leaders));
}

template <class Group> __CROSSWARP_METHOD coalesced_group binary_partition(const Group &parent, bool predicate) {
  const unsigned members = coalesced_group(parent).__shape.members, chosen = __ballot_sync(members, predicate);
  if (chosen == 0 || chosen == members) return coalesced_group(members);
  return coalesced_group(predicate ? chosen : members & ~chosen, predicate, 2);
}
} // namespace __v1
} // namespace cooperative_groups
// NOLINTEND(bugprone-derived-method-shadowing-base-method)
