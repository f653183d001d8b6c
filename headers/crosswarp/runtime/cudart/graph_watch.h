// Lets go of what a captured graph holds, if HIP code ends the capture and so runs and destroys the graph unseen.
//
// Such a graph has one user object of HIP's, which ends with the last of its copies and executable graphs. The graph
// itself may go long before, and another get its address.
#pragma once
#include <crosswarp/runtime/core/capturers.h>
#include <crosswarp/runtime/cudart/graph_holds.h>

__CROSSWARP_IMPORT(UserObjectCreate, void **, void *, cudaHostFn_t, unsigned, unsigned);
__CROSSWARP_IMPORT(GraphRetainUserObject, cudaGraph_t, void *, unsigned, unsigned);

// The process's `watches_lock` guards these, and the records' pointers to them.
struct __crosswarp_watch {
  cudaGraph_t graph; // Null once the graph's record is no longer the watch's.
  unsigned long long capture;
  struct __crosswarp_hold *holds; // Those that it has taken from the record.
};

// Takes the lock, and gives the graph's record if that has a watch.
__CROSSWARP_API struct __crosswarp_graph *__crosswarp_lock_watched(cudaGraph_t graph) {
  __crosswarp_lock(&__crosswarp_this_process()->watches_lock);
  struct __crosswarp_graph *record = (struct __crosswarp_graph *)__crosswarp_find(__CROSSWARP_GRAPH, graph);
  return record && record->watch ? record : NULL;
}

__CROSSWARP_API void __crosswarp_unlock_watches(void) { __crosswarp_unlock(&__crosswarp_joined->watches_lock); }

// The caller holds the lock.
__CROSSWARP_COLD void __crosswarp_take_watched_holds(struct __crosswarp_watch *watch) {
  watch->holds = __crosswarp_holds_of(watch->graph);
  __crosswarp_forget(__CROSSWARP_GRAPH, watch->graph);
  watch->graph = NULL;
}

// For an address whose graph is new, or about to go.
__CROSSWARP_API void __crosswarp_leave_holds_to_hip(cudaGraph_t graph) {
  const struct __crosswarp_graph *record = __crosswarp_lock_watched(graph);
  if (record) __crosswarp_take_watched_holds(record->watch);
  __crosswarp_unlock_watches();
}

// For a graph that has turned out to be ours.
__CROSSWARP_COLD void __crosswarp_stop_watching(cudaGraph_t graph) {
  struct __crosswarp_graph *record = __crosswarp_lock_watched(graph);
  if (record) record->watch->graph = NULL, record->watch = NULL;
  __crosswarp_unlock_watches();
}

__CROSSWARP_COLD void __crosswarp_end_watch(void *ended) {
  struct __crosswarp_watch *watch = (struct __crosswarp_watch *)ended;
  __crosswarp_lock(&__crosswarp_joined->watches_lock);
  if (watch->graph) __crosswarp_take_watched_holds(watch);
  __crosswarp_unlock_watches();
  __crosswarp_drop_holds(watch->holds);
  __crosswarp_free(watch);
}

// Comes before a graph is given something to hold. It does nothing unless the graph is being captured.
__CROSSWARP_COLD void __crosswarp_watch_graph(cudaGraph_t graph) {
  if (!__crosswarp_any_capture()) return;
  const struct __crosswarp_capturer *at = __crosswarp_lock_capturers();
  while (at && at->graph != graph) at = at->next;
  const struct __crosswarp_watch made = {at ? graph : NULL, at ? at->capture : 0, NULL};
  __crosswarp_unlock_capturers();
  if (!made.graph) return;
  const struct __crosswarp_graph *earlier = __crosswarp_lock_watched(graph);
  struct __crosswarp_watch *watch = NULL;
  if (!earlier || earlier->watch->capture != made.capture) {
    if (earlier) __crosswarp_take_watched_holds(earlier->watch);
    watch = (struct __crosswarp_watch *)__crosswarp_essential(__builtin_malloc(sizeof made));
    *watch = made, __crosswarp_graph_record(graph)->watch = watch;
  }
  __crosswarp_unlock_watches();
  void *object = NULL;
  if (watch && !__crosswarp_try(__crosswarp_hipUserObjectCreate(&object, watch, __crosswarp_end_watch, 1,
                                                                cudaUserObjectNoDestructorSync)))
    __crosswarp_try(__crosswarp_hipGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
}
