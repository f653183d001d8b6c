// Reductions over a tile or a coalesced group.
#pragma once
#if defined(__cplusplus) && defined(__CUDACC__)
#include <crosswarp/groups/combine.h>

namespace cooperative_groups {
namespace __v1 {
template <class Group, class T, class Operator>
__CROSSWARP_METHOD auto reduce(const Group &group, T &&value, Operator &&combine)
    -> details::plain<decltype(combine(value, value))> {
  return details::total(group, details::plain<decltype(combine(value, value))>(value), combine);
}

template <class Group, class Atomic, class T, class Operator>
__CROSSWARP_METHOD void reduce_update_async(const Group &group, Atomic &&atomic, T &&value, Operator &&combine) {
  const auto result = reduce(group, value, combine);
  if (group.thread_rank() == 0) details::update(atomic, result, combine, 0);
}

template <class Group, class Atomic, class T, class Operator>
__CROSSWARP_METHOD auto reduce_store_async(const Group &group, Atomic &&atomic, T &&value, Operator &&combine)
    -> decltype(atomic.store(value)) {
  const auto result = reduce(group, value, combine);
  if (group.thread_rank() == 0) atomic.store(result);
}

template <class Group, class Result, class T, class Operator>
__CROSSWARP_METHOD void reduce_store_async(const Group &group, Result *destination, T &&value, Operator &&combine) {
  const auto result = reduce(group, value, combine);
  if (group.thread_rank() == 0) *destination = result;
}
} // namespace __v1
} // namespace cooperative_groups
#endif
