// Beginning and ending a capture.
#pragma once
#include <crosswarp/runtime/cudart/files.h>
#include <crosswarp/runtime/cudart/graph_memory.h>

__CROSSWARP_IMPORT(StreamBeginCapture, cudaStream_t, enum cudaStreamCaptureMode);
__CROSSWARP_IMPORT(StreamBeginCaptureToGraph, cudaStream_t, cudaGraph_t, const cudaGraphNode_t *, const void *, size_t,
                   enum cudaStreamCaptureMode);
__CROSSWARP_IMPORT(StreamEndCapture, cudaStream_t, cudaGraph_t *);

__CROSSWARP_API cudaError_t __crosswarp_prepare_capture(cudaStream_t resolved) {
  if (!__crosswarp_usable()) return __crosswarp_refused();
  if (__crosswarp_is_capturing(resolved)) return cudaErrorIllegalState;
  __crosswarp_flush_deferred();
  if (!__crosswarp_any_capture()) __crosswarp_place_all_managed(), __crosswarp_prepare_graph_pools();
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_began_capture(cudaStream_t resolved, cudaError_t error) {
  if (error) return __crosswarp_fail(error);
  __crosswarp_list_capturer(resolved, 1);
  __crosswarp_leave_holds_to_hip(__crosswarp_find_capturer(resolved).graph);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
  cudaError_t error = __crosswarp_prepare_capture(__crosswarp_stream(stream));
  if (error) return __crosswarp_fail(error);
  return __crosswarp_began_capture(__crosswarp_stream(stream),
                                   __CROSSWARP_HIP(StreamBeginCapture, __crosswarp_stream(stream), mode));
}

__CROSSWARP_API cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                                          const cudaGraphNode_t *dependencies,
                                                          const cudaGraphEdgeData *edges, size_t count,
                                                          enum cudaStreamCaptureMode mode) {
  cudaError_t error = __crosswarp_check_edges(edges, count);
  if (!error) error = __crosswarp_prepare_capture(__crosswarp_stream(stream));
  if (error) return __crosswarp_fail(error);
  return __crosswarp_began_capture(__crosswarp_stream(stream),
                                   __CROSSWARP_HIP(StreamBeginCaptureToGraph, __crosswarp_stream(stream), graph,
                                                   count ? dependencies : NULL, NULL, count, mode));
}

// After a failed capture HIP 6 leaves the streams capturing for good. An empty capture that succeeds frees them.
__CROSSWARP_COLD void __crosswarp_abandon_capture(cudaStream_t resolved) {
  cudaGraph_t empty = NULL;
  if (!__crosswarp_hip_is_capturing(resolved)) return;
  __crosswarp_try(__crosswarp_hipStreamQuery(resolved));
  if (__crosswarp_try(__crosswarp_hipStreamBeginCapture(resolved, cudaStreamCaptureModeRelaxed))) return;
  __crosswarp_try(__crosswarp_hipStreamUpdateCaptureDependencies(resolved, NULL, 0, cudaStreamSetCaptureDependencies));
  if (!__crosswarp_try(__crosswarp_hipStreamEndCapture(resolved, &empty)))
    __crosswarp_try(__crosswarp_hipGraphDestroy(empty));
}

// Whether a side stream ends in a node that nothing follows, and that the origin has not waited for.
__CROSSWARP_COLD int __crosswarp_is_unjoined(const struct __crosswarp_capture *side,
                                             const struct __crosswarp_capture *origin) {
  for (size_t i = 0; i < side->tip_count; i++) {
    size_t followers = 0;
    __crosswarp_try(__crosswarp_hipGraphNodeGetDependentNodes(side->tips[i], NULL, &followers));
    for (size_t j = 0; j < origin->tip_count; j++) followers += origin->tips[j] == side->tips[i];
    if (!followers) return 1;
  }
  return 0;
}

__CROSSWARP_COLD cudaError_t __crosswarp_judge_capture(const struct __crosswarp_capturer *origin) {
  struct __crosswarp_capture whole, side;
  cudaError_t error = origin->is_invalidated ? cudaErrorStreamCaptureInvalidated : cudaSuccess;
  int is_unjoined = 0, has_dropped_tips = 0;
  if (!error) error = __crosswarp_get_capture(&whole, origin->stream);
  for (const struct __crosswarp_capturer *at = __crosswarp_lock_capturers(); at && !error; at = at->next) {
    if (at->capture != origin->capture || !__crosswarp_is_in_reach(at)) continue;
    error = __crosswarp_get_capture(&side, at->stream);
    is_unjoined |= !error && __crosswarp_is_unjoined(&side, &whole);
    has_dropped_tips |= at->has_dropped_tips;
  }
  __crosswarp_unlock_capturers();
  if (error) return cudaErrorStreamCaptureInvalidated;
  return is_unjoined && !has_dropped_tips ? cudaErrorStreamCaptureUnjoined : cudaSuccess;
}

// Keeps other threads from taking the end for one by HIP code.
__CROSSWARP_COLD void __crosswarp_mark_ending(unsigned long long capture, int is_ending) {
  for (struct __crosswarp_capturer *at = __crosswarp_lock_capturers(); at; at = at->next)
    if (at->capture == capture) at->is_ending = is_ending;
  __crosswarp_unlock_capturers();
}

__CROSSWARP_API cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
  cudaGraph_t captured = NULL;
  stream = __crosswarp_stream(stream);
  if (!__crosswarp_is_capturing(stream)) __crosswarp_any_capture(); // Either brings the list up to date.
  const struct __crosswarp_capturer capturer = __crosswarp_find_capturer(stream);
  if (capturer.is_origin) __crosswarp_mark_ending(capturer.capture, 1);
  const cudaError_t verdict = capturer.is_origin ? __crosswarp_judge_capture(&capturer) : cudaSuccess;
  if (verdict) __crosswarp_invalidate_capture(capturer.capture);
  if (verdict)
    __crosswarp_stop_watching(capturer.graph), __crosswarp_forget_graph(capturer.graph); // HIP is about to destroy it.
  cudaError_t error = __CROSSWARP_HIP(StreamEndCapture, stream, &captured);
  const int failed = error == cudaErrorStreamCaptureInvalidated || error == cudaErrorStreamCaptureUnjoined;
  if (failed) __crosswarp_abandon_capture(stream);
  if (capturer.is_origin && (failed || !error))
    __crosswarp_remove_capturers(NULL, capturer.capture);
  else if (capturer.is_origin)
    __crosswarp_mark_ending(capturer.capture, 0);
  if (!error && capturer.is_origin && !capturer.is_foreign) __crosswarp_stop_watching(captured);
  if (graph) *graph = error ? NULL : captured;
  return __crosswarp_result(failed && verdict ? verdict : error);
}
