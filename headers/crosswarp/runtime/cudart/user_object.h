// User objects, which live as long as a graph needs them.
#pragma once
#include <crosswarp/runtime/cudart/graph_watch.h>

__CROSSWARP_API int __crosswarp_is_count(unsigned count) { return count - 1 < 0x7fffffff; }

__CROSSWARP_API cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, void *data, cudaHostFn_t destroy,
                                                 unsigned int references, unsigned int flags) {
  if (!object || !destroy || !__crosswarp_is_count(references) || flags != cudaUserObjectNoDestructorSync)
    return __crosswarp_invalid();
  *object = __crosswarp_new_object(data, destroy, references);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned int count __CROSSWARP_DEFAULT(1)) {
  if (!__crosswarp_find(__CROSSWARP_USER_OBJECT, object) || !__crosswarp_is_count(count)) return __crosswarp_invalid();
  __crosswarp_add_references(object, count);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned int count __CROSSWARP_DEFAULT(1)) {
  if (!__crosswarp_find(__CROSSWARP_USER_OBJECT, object) || !count ||
      count > __atomic_load_n(&object->references, __ATOMIC_RELAXED))
    return __crosswarp_invalid();
  __crosswarp_drop_references(object, count);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object,
                                                      unsigned int count __CROSSWARP_DEFAULT(1),
                                                      unsigned int flags __CROSSWARP_DEFAULT(0)) {
  if (!graph || !__crosswarp_find(__CROSSWARP_USER_OBJECT, object) || !__crosswarp_is_count(count) ||
      flags > cudaGraphUserObjectMove)
    return __crosswarp_invalid();
  __crosswarp_watch_graph(graph);
  struct __crosswarp_hold **holds = &__crosswarp_graph_record(graph)->holds;
  struct __crosswarp_hold *hold = __crosswarp_find_hold(*holds, object);
  if (hold)
    hold->count += count, __crosswarp_add_references(object, flags ? 0 : count);
  else
    __crosswarp_add_hold(holds, object, count, flags != 0);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object,
                                                       unsigned int count __CROSSWARP_DEFAULT(1)) {
  struct __crosswarp_hold *hold = __crosswarp_find_hold(__crosswarp_holds_of(graph), object);
  if (!hold || !count || count > hold->count) return __crosswarp_invalid();
  hold->count -= count;
  __crosswarp_drop_references(object, count);
  return cudaSuccess;
}
