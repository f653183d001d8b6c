// The state of a stream whose work is being captured in a graph.
#pragma once
#include <crosswarp/runtime/cudart/stream.h>
#include <crosswarp/runtime/types/graph.h>

__CROSSWARP_IMPORT(StreamUpdateCaptureDependencies, cudaStream_t, cudaGraphNode_t *, size_t, unsigned);
__CROSSWARP_IMPORT(ThreadExchangeStreamCaptureMode, enum cudaStreamCaptureMode *);
__CROSSWARP_IMPORT(GraphDestroy, cudaGraph_t);
__CROSSWARP_IMPORT(GraphNodeGetDependentNodes, cudaGraphNode_t, cudaGraphNode_t *, size_t *);

// The graph that a stream is building, and the nodes on which the next one will depend.
struct __crosswarp_capture {
  unsigned long long id;
  cudaGraph_t graph;
  const cudaGraphNode_t *tips;
  size_t tip_count;
};

__CROSSWARP_API cudaError_t __crosswarp_get_capture(struct __crosswarp_capture *capture, cudaStream_t resolved) {
  enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  __CROSSWARP_CLEAR(*capture);
  cudaError_t error = __CROSSWARP_HIP(StreamGetCaptureInfo_v2, resolved, &status, &capture->id, &capture->graph,
                                      &capture->tips, &capture->tip_count);
  if (error || status == cudaStreamCaptureStatusActive) return error;
  return status == cudaStreamCaptureStatusNone ? cudaErrorIllegalState : cudaErrorStreamCaptureInvalidated;
}

// Every edge here is a full dependency. The other kinds need programmatic launches, which came with sm_90.
__CROSSWARP_API cudaError_t __crosswarp_check_edges(const cudaGraphEdgeData *edges, size_t count) {
  for (size_t i = 0; edges && i < count; i++)
    if (edges[i].from_port || edges[i].to_port || edges[i].type) return cudaErrorNotSupported;
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode) {
  return __CROSSWARP_FORWARD(ThreadExchangeStreamCaptureMode, mode);
}

__CROSSWARP_API cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status) {
  const cudaError_t error = __CROSSWARP_FORWARD(StreamIsCapturing, __crosswarp_stream(stream), status);
  if (!error && *status) __crosswarp_list_capturer(__crosswarp_stream(stream), 0);
  return error;
}

__CROSSWARP_API cudaError_t cudaStreamGetCaptureInfo_v3(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                                        unsigned long long *id __CROSSWARP_DEFAULT(0),
                                                        cudaGraph_t *graph __CROSSWARP_DEFAULT(0),
                                                        const cudaGraphNode_t **dependencies __CROSSWARP_DEFAULT(0),
                                                        const cudaGraphEdgeData **edges __CROSSWARP_DEFAULT(0),
                                                        size_t *count __CROSSWARP_DEFAULT(0)) {
  static cudaGraphEdgeData full_edges[1024];
  size_t found = 0;
  if (edges && !dependencies) return __crosswarp_invalid();
  cudaError_t error =
      __CROSSWARP_HIP(StreamGetCaptureInfo_v2, __crosswarp_stream(stream), status, id, graph, dependencies, &found);
  if (!error && edges && found > sizeof full_edges / sizeof *full_edges) error = cudaErrorNotSupported;
  if (error) return __crosswarp_fail(error);
  if (*status) __crosswarp_list_capturer(__crosswarp_stream(stream), 0);
  if (edges) *edges = full_edges;
  if (count) *count = found;
  return cudaSuccess;
}

// HIP keeps a pointer to each dependency that is replaced, for as long as the stream lives, and has no call that drops
// them. This bounds what one stream holds.
enum { __CROSSWARP_MOST_REPLACED_TIPS = 1 << 24 };

__CROSSWARP_COLD cudaError_t __crosswarp_count_replaced_tips(cudaStream_t stream, size_t count) {
  struct __crosswarp_stream_record *record = NULL;
  const cudaError_t error = __crosswarp_get_stream(&record, stream);
  if (error || __atomic_add_fetch(&record->replaced_tips, count, __ATOMIC_RELAXED) <= __CROSSWARP_MOST_REPLACED_TIPS)
    return error;
  __crosswarp_dprintf(2,
                      "crosswarp: a stream can have %d dependencies replaced in all its captures; use a new stream\n",
                      __CROSSWARP_MOST_REPLACED_TIPS);
  return cudaErrorMemoryAllocation;
}

__CROSSWARP_API cudaError_t cudaStreamUpdateCaptureDependencies_v2(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                                   const cudaGraphEdgeData *edges, size_t count,
                                                                   unsigned int flags __CROSSWARP_DEFAULT(0)) {
  struct __crosswarp_capture capture;
  cudaError_t error = __crosswarp_check_edges(edges, count);
  if (!error) error = __crosswarp_get_capture(&capture, __crosswarp_stream(stream));
  if (!error && flags == cudaStreamSetCaptureDependencies)
    error = __crosswarp_count_replaced_tips(stream, capture.tip_count);
  if (error) return __crosswarp_fail(error);
  __crosswarp_list_capturer(__crosswarp_stream(stream), 0);
  // The nodes that a program takes out of a stream's dependencies need not be joined.
  for (struct __crosswarp_capturer *at = __crosswarp_lock_capturers(); at; at = at->next)
    at->has_dropped_tips |= at->capture == capture.id && flags == cudaStreamSetCaptureDependencies;
  __crosswarp_unlock_capturers();
  return __CROSSWARP_FORWARD(StreamUpdateCaptureDependencies, __crosswarp_stream(stream), dependencies, count, flags);
}

__CROSSWARP_API cudaError_t cudaStreamGetCaptureInfo_v2(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                                        unsigned long long *id __CROSSWARP_DEFAULT(0),
                                                        cudaGraph_t *graph __CROSSWARP_DEFAULT(0),
                                                        const cudaGraphNode_t **dependencies __CROSSWARP_DEFAULT(0),
                                                        size_t *count __CROSSWARP_DEFAULT(0)) {
  return cudaStreamGetCaptureInfo_v3(stream, status, id, graph, dependencies, NULL, count);
}

#if __CROSSWARP_CUDA_13
#define cudaStreamGetCaptureInfo cudaStreamGetCaptureInfo_v3
#define cudaStreamUpdateCaptureDependencies cudaStreamUpdateCaptureDependencies_v2
#else
#define cudaStreamGetCaptureInfo cudaStreamGetCaptureInfo_v2
__CROSSWARP_API cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                                size_t count,
                                                                unsigned int flags __CROSSWARP_DEFAULT(0)) {
  return cudaStreamUpdateCaptureDependencies_v2(stream, dependencies, NULL, count, flags);
}
#endif
