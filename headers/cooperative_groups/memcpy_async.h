// A group's copy. Each thread has done its share on return, so a wait is only the group's barrier.
#pragma once
#if defined(__cplusplus) && defined(__CUDACC__)
#include <cooperative_groups.h>

namespace cooperative_groups {
namespace __v1 {
namespace details {
template <size_t Bytes, class Group>
__CROSSWARP_METHOD bool copy_if_aligned(const Group &group, void *to, const void *from, size_t size) {
  if (((size_t)to | (size_t)from | size) % Bytes != 0) return false;
  typedef typename __crosswarp::bits<Bytes>::type Piece;
  for (size_t i = group.thread_rank(); i < size / Bytes; i += group.num_threads())
    static_cast<Piece *>(to)[i] = static_cast<const Piece *>(from)[i];
  return true;
}
} // namespace details

// `bytes` is a number or a cuda::aligned_size_t.
template <class Group, class T, class Size>
__CROSSWARP_METHOD void memcpy_async(const Group &group, T *to, const T *from, const Size &bytes) {
  if (!details::copy_if_aligned<16>(group, to, from, bytes) && !details::copy_if_aligned<4>(group, to, from, bytes))
    details::copy_if_aligned<1>(group, to, from, bytes);
}

template <class Group, class T, class ToCount, class FromCount>
__CROSSWARP_METHOD auto memcpy_async(const Group &group, T *to, const ToCount &to_count, const T *from,
                                     const FromCount &from_count)
    -> decltype((void)static_cast<size_t>(to_count), (void)static_cast<size_t>(from_count)) {
  const size_t room = to_count, offered = from_count;
  memcpy_async(group, to, from, (room < offered ? room : offered) * sizeof(T));
}

template <class Group> __CROSSWARP_METHOD void wait(const Group &group) { group.sync(); }
template <unsigned Stages, class Group> __CROSSWARP_METHOD void wait_prior(const Group &group) { group.sync(); }
} // namespace __v1
} // namespace cooperative_groups
#endif
