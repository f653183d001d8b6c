// Events, and the waits of streams on them.
#pragma once
#include <crosswarp/runtime/core/retired_graphs.h>
#include <crosswarp/runtime/cudart/graph_records.h>

__CROSSWARP_IMPORT(EventElapsedTime, float *, cudaEvent_t, cudaEvent_t);
__CROSSWARP_IMPORT(StreamWaitEvent, cudaStream_t, cudaEvent_t, unsigned);
__CROSSWARP_IMPORT(IpcGetEventHandle, cudaIpcEventHandle_t *, cudaEvent_t);
__CROSSWARP_IMPORT(IpcOpenEventHandle, cudaEvent_t *, cudaIpcEventHandle_t);
__CROSSWARP_IMPORT(GraphAddEventRecordNode, cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t,
                   cudaEvent_t);
__CROSSWARP_IMPORT(GraphAddEventWaitNode, cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t, cudaEvent_t);

__CROSSWARP_API cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned int flags) {
  if (flags & ~(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess)) return __crosswarp_invalid();
  const cudaError_t error = __CROSSWARP_HIP(EventCreateWithFlags, event, flags);
  return __crosswarp_result(error ? error : __crosswarp_adopt(__CROSSWARP_EVENT, *event, 0));
}

__CROSSWARP_API cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

__CROSSWARP_API cudaError_t cudaEventDestroy(cudaEvent_t event) {
  __crosswarp_forget(__CROSSWARP_CAPTURED_EVENT, event);
  return __crosswarp_result(__crosswarp_release(__CROSSWARP_EVENT, event));
}

// An event that was recorded in a capture stands for the tips of its stream, which follow this header.
struct __crosswarp_captured_event {
  unsigned long long capture;
  size_t tip_count;
};

__CROSSWARP_COLD cudaError_t __crosswarp_note_record(cudaEvent_t event, cudaStream_t resolved) {
  struct __crosswarp_capture capture;
  __crosswarp_forget(__CROSSWARP_CAPTURED_EVENT, event);
  cudaError_t error = __crosswarp_get_capture(&capture, resolved);
  const size_t size = capture.tip_count * sizeof(cudaGraphNode_t);
  struct __crosswarp_captured_event *made = (struct __crosswarp_captured_event *)__builtin_malloc(sizeof *made + size);
  if (!error && made) {
    made->capture = capture.id, made->tip_count = capture.tip_count;
    if (size) __builtin_memcpy(made + 1, (const void *)capture.tips, size);
  }
  if (!error && !(made && __crosswarp_remember(__CROSSWARP_CAPTURED_EVENT, event, __CROSSWARP_NO_DEVICE, made,
                                               sizeof *made + size)))
    error = cudaErrorMemoryAllocation;
  __crosswarp_free(made);
  return error;
}

__CROSSWARP_API cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream __CROSSWARP_DEFAULT(0)) {
  stream = __crosswarp_stream(stream);
  const cudaError_t error = __CROSSWARP_QUEUE(stream, EventRecord, event, stream);
  if (error) return __crosswarp_fail(error);
  if (__crosswarp_is_capturing(stream)) return __crosswarp_result(__crosswarp_note_record(event, stream));
  if (__crosswarp_any_capture()) __crosswarp_forget(__CROSSWARP_CAPTURED_EVENT, event);
  __crosswarp_after_event(stream);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaEventQuery(cudaEvent_t event) { return __CROSSWARP_FORWARD(EventQuery, event); }

__CROSSWARP_API cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return __CROSSWARP_FORWARD(EventElapsedTime, milliseconds, start, end);
}

__CROSSWARP_API cudaError_t cudaEventElapsedTime_v2(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return cudaEventElapsedTime(milliseconds, start, end);
}

// Makes a real node the stream's tip.
__CROSSWARP_COLD cudaError_t __crosswarp_capture_real_event(cudaStream_t resolved, const struct __crosswarp_capture *at,
                                                            cudaEvent_t event, int wait) {
  cudaGraphNode_t node = NULL;
  const cudaGraphNode_t *tips = at->tip_count ? at->tips : NULL;
  const cudaError_t error =
      wait ? __CROSSWARP_HIP(GraphAddEventWaitNode, &node, at->graph, tips, at->tip_count, event)
           : __CROSSWARP_HIP(GraphAddEventRecordNode, &node, at->graph, tips, at->tip_count, event);
  return error ? error
               : __CROSSWARP_HIP(StreamUpdateCaptureDependencies, resolved, &node, 1, cudaStreamSetCaptureDependencies);
}

// An external event is captured as a node of its own, where any other only joins two streams. HIP remembers each tip
// that is replaced for as long as the stream lives, so only a graph that HIP is to run gets a real node.
__CROSSWARP_COLD cudaError_t __crosswarp_capture_event(cudaStream_t resolved, cudaEvent_t event, int wait) {
  struct __crosswarp_capture capture;
  struct __crosswarp_node *record = NULL;
  cudaError_t error = event ? __crosswarp_get_capture(&capture, resolved) : cudaErrorInvalidResourceHandle;
  if (error) return error;
  __crosswarp_list_capturer(resolved, 0);
  if (__crosswarp_is_foreign_capture(resolved)) return __crosswarp_capture_real_event(resolved, &capture, event, wait);
  error = __crosswarp_capture_stand_in(&record, &capture, __crosswarp_miss_node, resolved);
  if (record) record->type = wait ? cudaGraphNodeTypeWaitEvent : cudaGraphNodeTypeEventRecord, record->as.event = event;
  return error;
}

__CROSSWARP_API cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream __CROSSWARP_DEFAULT(0),
                                                     unsigned int flags __CROSSWARP_DEFAULT(0)) {
  if (flags > cudaEventRecordExternal) return __crosswarp_invalid();
  return flags ? __crosswarp_result(__crosswarp_capture_event(__crosswarp_stream(stream), event, 0))
               : cudaEventRecord(event, stream);
}

// HIP takes every wait for a fork, and never finishes walking streams that have waited for each other. So only a
// stream's first wait reaches it as one. It also keeps an event's old tips if the new record has none.
__CROSSWARP_COLD cudaError_t __crosswarp_wait_in_capture(cudaStream_t resolved, cudaEvent_t event,
                                                         struct __crosswarp_captured_event *captured) {
  __crosswarp_list_capturer(resolved, 0);
  const struct __crosswarp_capturer waiter = __crosswarp_find_capturer(resolved);
  cudaGraphNode_t *tips = (cudaGraphNode_t *)(captured + 1);
  struct __crosswarp_capture capture;
  if (!resolved || (waiter.stream && waiter.capture != captured->capture)) {
    __crosswarp_invalidate_capture(captured->capture);
    if (waiter.stream) __crosswarp_invalidate_capture(waiter.capture);
    return resolved ? cudaErrorStreamCaptureMerge : cudaErrorStreamCaptureImplicit;
  }
  if (waiter.stream) {
    const cudaError_t error = __crosswarp_get_capture(&capture, resolved);
    if (error || !captured->tip_count) return error;
    return __CROSSWARP_HIP(StreamUpdateCaptureDependencies, resolved, tips, captured->tip_count,
                           cudaStreamAddCaptureDependencies);
  }
  cudaError_t error = __CROSSWARP_HIP(StreamWaitEvent, resolved, event, 0);
  if (!error && !captured->tip_count)
    error = __CROSSWARP_HIP(StreamUpdateCaptureDependencies, resolved, NULL, 0, cudaStreamSetCaptureDependencies);
  if (!error) __crosswarp_list_capturer(resolved, 0);
  return error;
}

__CROSSWARP_API cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                                unsigned int flags __CROSSWARP_DEFAULT(0)) {
  if (flags > cudaEventWaitExternal) return __crosswarp_invalid();
  if (flags) return __crosswarp_result(__crosswarp_capture_event(__crosswarp_stream(stream), event, 1));
  struct __crosswarp_captured_event *captured =
      __crosswarp_any_capture()
          ? (struct __crosswarp_captured_event *)__crosswarp_find(__CROSSWARP_CAPTURED_EVENT, event)
          : NULL;
  stream = __crosswarp_stream(stream);
  if (captured && __crosswarp_is_open_capture(captured->capture))
    return __crosswarp_result(__crosswarp_wait_in_capture(stream, event, captured));
  return __crosswarp_result(__CROSSWARP_QUEUE(stream, StreamWaitEvent, stream, event, 0));
}

__CROSSWARP_API cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *handle, cudaEvent_t event) {
  cudaError_t error = __CROSSWARP_HIP(IpcGetEventHandle, handle, event);
  return __crosswarp_result(error == cudaErrorInvalidConfiguration ? cudaErrorInvalidResourceHandle : error);
}

__CROSSWARP_API cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle) {
  const cudaError_t error = __CROSSWARP_HIP(IpcOpenEventHandle, event, handle);
  return __crosswarp_result(error ? error : __crosswarp_adopt(__CROSSWARP_EVENT, *event, 0));
}
