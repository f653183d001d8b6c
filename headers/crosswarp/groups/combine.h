// Reductions and scans over each kind of group, and the operators that they take.
#pragma once
#include <cooperative_groups.h>

namespace cooperative_groups {
namespace __v1 {
#define __CROSSWARP_OPERATOR(name, formula, fetch)                                                                     \
  template <class T> struct name {                                                                                     \
    __CROSSWARP_METHOD T operator()(T a, T b) const { return formula; }                                                \
  };                                                                                                                   \
  namespace details {                                                                                                  \
  template <class Atomic, class T, class U>                                                                            \
  __CROSSWARP_METHOD auto update(Atomic &atomic, T value, name<U>, int) -> decltype(atomic.fetch(value)) {             \
    return atomic.fetch(value);                                                                                        \
  }                                                                                                                    \
  }
__CROSSWARP_OPERATOR(plus, a + b, fetch_add)
__CROSSWARP_OPERATOR(less, b < a ? b : a, fetch_min)
__CROSSWARP_OPERATOR(greater, a < b ? b : a, fetch_max)
__CROSSWARP_OPERATOR(bit_and, (a & b), fetch_and)
__CROSSWARP_OPERATOR(bit_or, a | b, fetch_or)
__CROSSWARP_OPERATOR(bit_xor, a ^ b, fetch_xor)
#undef __CROSSWARP_OPERATOR

namespace details {
// Combines `value` into a cuda::atomic or cuda::atomic_ref, and returns what it held.
template <class Atomic, class T, class Operator>
__CROSSWARP_METHOD T update(Atomic &atomic, T value, Operator &combine, long) {
  T seen = atomic.load();
  while (!atomic.compare_exchange_weak(seen, combine(seen, value))) {
  }
  return seen;
}

__CROSSWARP_METHOD thread_block_tile<__crosswarp_warp_size> own_warp() { return {0, 1}; }

template <class Group, class T, class Operator>
__CROSSWARP_METHOD T scan_lanes(const Group &group, T value, Operator &combine) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const T earlier = group.shfl_up(value, distance);
    if (distance <= group.thread_rank()) value = combine(earlier, value);
  }
  return value;
}

// Each thread knows the lane that is `distance` ranks below it, and that one knows the next, so no lane is searched
// for.
template <class T, class Operator>
__CROSSWARP_METHOD T scan_lanes(const coalesced_group &group, T value, Operator &combine) {
  const unsigned members = group.__shape.members;
  int lane = 31 - __builtin_clz(members & lanes_below() ? members & lanes_below() : members & -members);
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const T earlier = move_words(value, [=](unsigned word) { return __shfl_sync(members, word, lane); });
    lane = __shfl_sync(members, lane, lane);
    if (distance <= group.thread_rank()) value = combine(earlier, value);
  }
  return value;
}

template <unsigned Size>
using within_warp = typename __crosswarp_traits::enable_if<(Size <= __crosswarp_warp_size), int>::type;
template <unsigned Size>
using across_warps = typename __crosswarp_traits::enable_if<(Size > __crosswarp_warp_size), int>::type;

template <class T, class Operator>
__CROSSWARP_METHOD T inclusive(const coalesced_group &group, T value, Operator &combine) {
  return scan_lanes(group, value, combine);
}

template <unsigned Size, class T, class Operator, within_warp<Size> = 0>
__CROSSWARP_METHOD T inclusive(const thread_block_tile<Size> &group, T value, Operator &combine) {
  return scan_lanes(group, value, combine);
}

template <unsigned Size, class T, class Operator, across_warps<Size> = 0>
__CROSSWARP_METHOD T inclusive(const thread_block_tile<Size> &group, T value, Operator &combine) {
  value = scan_lanes(own_warp(), value, combine);
  const T totals = scan_lanes(thread_block_tile<Size / __crosswarp_warp_size>(0, 1),
                              group.__exchange(value, __crosswarp_lane() == __crosswarp_warp_size - 1), combine);
  const unsigned warp = group.thread_rank() / __crosswarp_warp_size;
  const T before = own_warp().shfl(totals, (int)warp - 1);
  return warp ? combine(before, value) : value;
}

// The value of the thread one rank lower. The first thread keeps its own.
template <class T> __CROSSWARP_METHOD T from_previous(const coalesced_group &group, T value) {
  return group.shfl_up(value, 1);
}

template <unsigned Size, class T, within_warp<Size> = 0>
__CROSSWARP_METHOD T from_previous(const thread_block_tile<Size> &group, T value) {
  return group.shfl_up(value, 1);
}

template <unsigned Size, class T, across_warps<Size> = 0>
__CROSSWARP_METHOD T from_previous(const thread_block_tile<Size> &group, T value) {
  const unsigned warp = group.thread_rank() / __crosswarp_warp_size;
  const T across =
      own_warp().shfl(group.__exchange(value, __crosswarp_lane() == __crosswarp_warp_size - 1), (int)warp - 1);
  const T within = own_warp().shfl_up(value, 1);
  return warp && __crosswarp_lane() == 0 ? across : within;
}

template <class T, class Operator>
__CROSSWARP_METHOD T total(const coalesced_group &group, T value, Operator &combine) {
  const unsigned members = group.__shape.members;
  return move_words(scan_lanes(group, value, combine),
                    [=](unsigned word) { return __shfl_sync(members, word, 31 - __builtin_clz(members)); });
}

template <unsigned Size, class T, class Operator, within_warp<Size> = 0>
__CROSSWARP_METHOD T total(const thread_block_tile<Size> &group, T value, Operator &combine) {
#pragma unroll
  for (unsigned distance = Size / 2; distance > 0; distance /= 2)
    value = combine(value, group.shfl_xor(value, distance));
  return value;
}

template <unsigned Size, class T, class Operator, across_warps<Size> = 0>
__CROSSWARP_METHOD T total(const thread_block_tile<Size> &group, T value, Operator &combine) {
  const T of_warp = total(own_warp(), value, combine);
  return total(thread_block_tile<Size / __crosswarp_warp_size>(0, 1),
               group.__exchange(of_warp, __crosswarp_lane() == 0), combine);
}
} // namespace details
} // namespace __v1
} // namespace cooperative_groups
