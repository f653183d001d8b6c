// An executable graph of HIP's with branches has streams of its own. If it is destroyed in flight, HIP waits for those
// in the callback that ends the launch, while that callback holds up a hardware queue that they may share. Later, it
// still waits for whatever else is in those queues. So such a graph is retired until the device has been waited for.
#pragma once
#include <crosswarp/runtime/core/ownership.h>

__CROSSWARP_IMPORT(EventQuery, cudaEvent_t);

// Destroys the event once it has happened.
__CROSSWARP_COLD int __crosswarp_has_landed(const struct __crosswarp_record *record, const void *unused) {
  cudaEvent_t end = *(const cudaEvent_t *)(const void *)(record + 1);
  (void)unused;
  if (__crosswarp_try(__crosswarp_hipEventQuery(end)) == cudaErrorNotReady) return 0;
  __crosswarp_try(__crosswarp_hipEventDestroy(end));
  return 1;
}

__CROSSWARP_API void __crosswarp_release_landed_graphs(void) {
  if (__atomic_load_n(&__crosswarp_joined->retired_graphs, __ATOMIC_RELAXED))
    __crosswarp_release_retired(&__crosswarp_joined->retired_graphs, __crosswarp_has_landed, NULL);
}

enum { __CROSSWARP_RETIRED_GRAPHS = 32 };

// Takes `end`, an event after the graph's last launch. A program that never waits for the device may have to here.
__CROSSWARP_COLD void __crosswarp_retire_graph(cudaGraphExec_t graph, cudaEvent_t end) {
  size_t count = 0;
  __crosswarp_lock(&__crosswarp_joined->retired_lock);
  for (const struct __crosswarp_record *at = __crosswarp_joined->retired_graphs; at; at = at->next) count++;
  __crosswarp_unlock(&__crosswarp_joined->retired_lock);
  if (count >= __CROSSWARP_RETIRED_GRAPHS) __crosswarp_release_landed_graphs();
  __crosswarp_essential(
      __crosswarp_remember(__CROSSWARP_RETIRED_GRAPH, graph, __CROSSWARP_NO_DEVICE, (void *)&end, sizeof(cudaEvent_t)));
  __crosswarp_retire(&__crosswarp_joined->retired_graphs,
                     (struct __crosswarp_record *)__crosswarp_unlink(__CROSSWARP_RETIRED_GRAPH, graph));
}
