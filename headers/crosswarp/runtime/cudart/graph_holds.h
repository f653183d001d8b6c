// What graphs hold: user objects, and the runtime's own things. HIP 6 miscounts references, so they are counted here.
#pragma once
#include <crosswarp/runtime/core/hip.h>
#include <crosswarp/runtime/types/graph.h>

struct CUuserObject_st {
  void *data;
  cudaHostFn_t destroy;
  size_t references;
};

struct __crosswarp_hold {
  struct __crosswarp_hold *next;
  cudaUserObject_t object;
  size_t count;
};

struct __crosswarp_graph {
  struct __crosswarp_hold *holds;
  int has_memory_nodes;
  cudaGraphExec_t executable;      // The latest, if it has memory nodes.
  struct __crosswarp_watch *watch; // See graph_watch.h.
};

__CROSSWARP_API struct __crosswarp_graph *__crosswarp_graph_record(cudaGraph_t graph) {
  const struct __crosswarp_graph fresh = {NULL, 0, NULL, NULL};
  return (struct __crosswarp_graph *)__crosswarp_essential(
      __crosswarp_remember(__CROSSWARP_GRAPH, graph, __CROSSWARP_NO_DEVICE, &fresh, sizeof fresh));
}

__CROSSWARP_API struct __crosswarp_hold *__crosswarp_holds_of(cudaGraph_t graph) {
  const struct __crosswarp_graph *record = (const struct __crosswarp_graph *)__crosswarp_find(__CROSSWARP_GRAPH, graph);
  return record ? record->holds : NULL;
}

__CROSSWARP_API cudaUserObject_t __crosswarp_new_object(void *data, cudaHostFn_t destroy, size_t references) {
  const struct CUuserObject_st made = {data, destroy, references};
  return (cudaUserObject_t)__crosswarp_essential(
      __crosswarp_remember(__CROSSWARP_USER_OBJECT, NULL, __CROSSWARP_NO_DEVICE, &made, sizeof made));
}

__CROSSWARP_API void __crosswarp_add_references(cudaUserObject_t object, size_t count) {
  __atomic_add_fetch(&object->references, count, __ATOMIC_RELAXED);
}

__CROSSWARP_API void __crosswarp_drop_references(cudaUserObject_t object, size_t count) {
  if (!count || __atomic_sub_fetch(&object->references, count, __ATOMIC_ACQ_REL)) return;
  const struct CUuserObject_st last = *object;
  __crosswarp_forget(__CROSSWARP_USER_OBJECT, object);
  last.destroy(last.data);
}

// The same in the form of a host function.
__CROSSWARP_API void __crosswarp_drop_reference(void *object) {
  __crosswarp_drop_references((cudaUserObject_t)object, 1);
}

__CROSSWARP_API struct __crosswarp_hold *__crosswarp_find_hold(struct __crosswarp_hold *holds,
                                                               cudaUserObject_t object) {
  while (holds && (holds->object != object || !holds->count)) holds = holds->next;
  return holds;
}

// Adds `count` references to a list: new ones, or the caller's if `moved`.
__CROSSWARP_API void __crosswarp_add_hold(struct __crosswarp_hold **holds, cudaUserObject_t object, size_t count,
                                          int moved) {
  struct __crosswarp_hold *hold = (struct __crosswarp_hold *)__crosswarp_essential(__builtin_malloc(sizeof *hold));
  hold->next = *holds, hold->object = object, hold->count = count;
  *holds = hold;
  if (!moved) __crosswarp_add_references(object, count);
}

__CROSSWARP_API cudaUserObject_t __crosswarp_hold_new(struct __crosswarp_hold **holds, void *data,
                                                      cudaHostFn_t destroy) {
  __crosswarp_add_hold(holds, __crosswarp_new_object(data, destroy, 1), 1, 1);
  return (*holds)->object;
}

// A clone or an executable graph holds all that the graph holds.
__CROSSWARP_API void __crosswarp_share_holds(struct __crosswarp_hold **heir, const struct __crosswarp_hold *holds) {
  for (; holds; holds = holds->next)
    if (holds->count) __crosswarp_add_hold(heir, holds->object, holds->count, 0);
}

__CROSSWARP_API void __crosswarp_drop_holds(struct __crosswarp_hold *holds) {
  while (holds) {
    struct __crosswarp_hold *next = holds->next;
    __crosswarp_drop_references(holds->object, holds->count);
    __crosswarp_free(holds);
    holds = next;
  }
}
