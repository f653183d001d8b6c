// Capturing the work of streams in a graph.
#pragma once
#include <crosswarp/runtime/stream.h>
#include <crosswarp/runtime/types/graph.h>

__CROSSWARP_IMPORT(StreamBeginCapture, cudaStream_t, enum cudaStreamCaptureMode);
__CROSSWARP_IMPORT(StreamBeginCaptureToGraph, cudaStream_t, cudaGraph_t, const cudaGraphNode_t *, const void *, size_t,
                   enum cudaStreamCaptureMode);
__CROSSWARP_IMPORT(StreamEndCapture, cudaStream_t, cudaGraph_t *);
__CROSSWARP_IMPORT(StreamGetCaptureInfo_v2, cudaStream_t, enum cudaStreamCaptureStatus *, unsigned long long *,
                   cudaGraph_t *, const cudaGraphNode_t **, size_t *);
__CROSSWARP_IMPORT(StreamUpdateCaptureDependencies, cudaStream_t, cudaGraphNode_t *, size_t, unsigned);
__CROSSWARP_IMPORT(ThreadExchangeStreamCaptureMode, enum cudaStreamCaptureMode *);
__CROSSWARP_IMPORT(GraphDestroy, cudaGraph_t);

// The graph that a stream is building, and the nodes on which the next one will depend.
struct __crosswarp_capture {
  cudaGraph_t graph;
  const cudaGraphNode_t *tips;
  size_t tip_count;
};

__CROSSWARP_API cudaError_t __crosswarp_get_capture(struct __crosswarp_capture *capture, cudaStream_t resolved) {
  enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  __CROSSWARP_CLEAR(*capture);
  cudaError_t error = __CROSSWARP_HIP(StreamGetCaptureInfo_v2, resolved, &status, NULL, &capture->graph, &capture->tips,
                                      &capture->tip_count);
  if (error || status == cudaStreamCaptureStatusActive) return error;
  return status == cudaStreamCaptureStatusNone ? cudaErrorIllegalState : cudaErrorStreamCaptureInvalidated;
}

// Every edge here is a full dependency. The other kinds need programmatic launches, which came with sm_90.
__CROSSWARP_API cudaError_t __crosswarp_check_edges(const cudaGraphEdgeData *edges, size_t count) {
  for (size_t i = 0; edges && i < count; i++)
    if (edges[i].from_port || edges[i].to_port || edges[i].type) return cudaErrorNotSupported;
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_began_capture(cudaError_t error) {
  if (!error) __atomic_add_fetch(&__crosswarp_joined->captures, 1, __ATOMIC_RELAXED);
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
  if (__crosswarp_is_capturing(__crosswarp_stream(stream))) return __crosswarp_fail(cudaErrorIllegalState);
  return __crosswarp_began_capture(__CROSSWARP_HIP(StreamBeginCapture, __crosswarp_stream(stream), mode));
}

__CROSSWARP_API cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                                          const cudaGraphNode_t *dependencies,
                                                          const cudaGraphEdgeData *edges, size_t count,
                                                          enum cudaStreamCaptureMode mode) {
  cudaError_t error = __crosswarp_check_edges(edges, count);
  if (!error && __crosswarp_is_capturing(__crosswarp_stream(stream))) error = cudaErrorIllegalState;
  if (error) return __crosswarp_fail(error);
  return __crosswarp_began_capture(__CROSSWARP_HIP(StreamBeginCaptureToGraph, __crosswarp_stream(stream), graph,
                                                   count ? dependencies : NULL, NULL, count, mode));
}

// After a failed capture HIP 6 leaves the streams capturing for good. An empty capture that succeeds frees them.
__CROSSWARP_COLD void __crosswarp_abandon_capture(cudaStream_t resolved) {
  cudaGraph_t empty = NULL;
  if (!__crosswarp_is_capturing(resolved)) return;
  __crosswarp_hipStreamQuery(resolved);
  if (__crosswarp_hipStreamBeginCapture(resolved, cudaStreamCaptureModeRelaxed)) return;
  __crosswarp_hipStreamUpdateCaptureDependencies(resolved, NULL, 0, cudaStreamSetCaptureDependencies);
  if (!__crosswarp_hipStreamEndCapture(resolved, &empty)) __crosswarp_hipGraphDestroy(empty);
}

__CROSSWARP_API cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
  cudaGraph_t captured = NULL;
  cudaError_t error = __CROSSWARP_HIP(StreamEndCapture, __crosswarp_stream(stream), &captured);
  int failed = error == cudaErrorStreamCaptureInvalidated || error == cudaErrorStreamCaptureUnjoined;
  if (failed) __crosswarp_abandon_capture(__crosswarp_stream(stream));
  if (failed || !error) __atomic_sub_fetch(&__crosswarp_joined->captures, 1, __ATOMIC_RELAXED);
  if (graph) *graph = error ? NULL : captured;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode) {
  return __CROSSWARP_FORWARD(ThreadExchangeStreamCaptureMode, mode);
}

__CROSSWARP_API cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status) {
  return __CROSSWARP_FORWARD(StreamIsCapturing, __crosswarp_stream(stream), status);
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
  if (edges) *edges = full_edges;
  if (count) *count = found;
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaStreamUpdateCaptureDependencies_v2(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                                   const cudaGraphEdgeData *edges, size_t count,
                                                                   unsigned int flags __CROSSWARP_DEFAULT(0)) {
  struct __crosswarp_capture capture;
  cudaError_t error = __crosswarp_check_edges(edges, count);
  if (!error) error = __crosswarp_get_capture(&capture, __crosswarp_stream(stream));
  if (error) return __crosswarp_fail(error);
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
