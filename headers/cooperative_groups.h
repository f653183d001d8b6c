// Cooperative groups: the groups, and the ways to get and split them.
#pragma once
#define _COOPERATIVE_GROUPS_H_

#if defined(__cplusplus) && defined(__CUDACC__)
#include <crosswarp/groups/block_and_grid.h>
#include <crosswarp/groups/coalesced.h>
#include <crosswarp/groups/tile.h>

namespace cooperative_groups {
namespace __v1 {
template <class Group> __CROSSWARP_METHOD void sync(const Group &group) { group.sync(); }
template <class Group> __CROSSWARP_METHOD void synchronize(const Group &group) { group.sync(); }
template <class Group> __CROSSWARP_METHOD auto group_size(const Group &group) -> decltype(group.num_threads()) {
  return group.num_threads();
}
template <class Group> __CROSSWARP_METHOD auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}

template <class Group, class Function, class... Arguments>
__CROSSWARP_METHOD void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
  if (group.thread_rank() == 0) static_cast<Function &&>(function)(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__CROSSWARP_METHOD auto invoke_one_broadcast(const Group &group, Function &&function, Arguments &&...arguments)
    -> details::plain<decltype(function(static_cast<Arguments &&>(arguments)...))> {
  typedef details::plain<decltype(function(static_cast<Arguments &&>(arguments)...))> Result;
  details::words<Result> result = {};
  if (group.thread_rank() == 0)
    result = details::to_words<Result>(static_cast<Function &&>(function)(static_cast<Arguments &&>(arguments)...));
  return details::from_words(group.shfl(result, 0));
}

class cluster_group {};
__device__ cluster_group this_cluster() __attribute__((unavailable(__CROSSWARP_NO_CLUSTERS)));
} // namespace __v1
} // namespace cooperative_groups
#endif
