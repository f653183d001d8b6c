// Scans over a tile or a coalesced group. The _update forms also add the group's total to an atomic, and start from
// what it held.
#pragma once
#if defined(__cplusplus) && defined(__CUDACC__)
#include <crosswarp/groups/combine.h>

namespace cooperative_groups {
namespace __v1 {
template <class Group, class T, class Operator = plus<T>>
__CROSSWARP_METHOD T inclusive_scan(const Group &group, T value, Operator &&combine = {}) {
  return details::inclusive(group, value, combine);
}

template <class Group, class T, class Operator = plus<T>>
__CROSSWARP_METHOD T exclusive_scan(const Group &group, T value, Operator &&combine = {}) {
  const T before = details::from_previous(group, details::inclusive(group, value, combine));
  return group.thread_rank() == 0 ? T{} : before;
}

namespace details {
template <class Group, class Atomic, class T, class Operator>
__CROSSWARP_METHOD T update_by_last(const Group &group, Atomic &atomic, T scanned, Operator &combine) {
  if (group.thread_rank() == group.size() - 1) scanned = update(atomic, scanned, combine, 0);
  return group.shfl(scanned, group.size() - 1);
}
} // namespace details

template <class Group, class Atomic, class T, class Operator = plus<T>>
__CROSSWARP_METHOD T inclusive_scan_update(const Group &group, Atomic &&atomic, T value, Operator &&combine = {}) {
  const T scanned = details::inclusive(group, value, combine);
  return combine(details::update_by_last(group, atomic, scanned, combine), scanned);
}

template <class Group, class Atomic, class T, class Operator = plus<T>>
__CROSSWARP_METHOD T exclusive_scan_update(const Group &group, Atomic &&atomic, T value, Operator &&combine = {}) {
  const T scanned = details::inclusive(group, value, combine);
  const T start = details::update_by_last(group, atomic, scanned, combine);
  const T before = details::from_previous(group, scanned);
  return group.thread_rank() == 0 ? start : combine(start, before);
}
} // namespace __v1
} // namespace cooperative_groups
#endif
