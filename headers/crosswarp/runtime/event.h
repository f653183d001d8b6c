// Events, and the waits of streams on them.
#pragma once
#include <crosswarp/runtime/capture.h>

__CROSSWARP_IMPORT(EventCreateWithFlags, cudaEvent_t *, unsigned);
__CROSSWARP_IMPORT(EventDestroy, cudaEvent_t);
__CROSSWARP_IMPORT(EventRecord, cudaEvent_t, cudaStream_t);
__CROSSWARP_IMPORT(EventQuery, cudaEvent_t);
__CROSSWARP_IMPORT(EventSynchronize, cudaEvent_t);
__CROSSWARP_IMPORT(EventElapsedTime, float *, cudaEvent_t, cudaEvent_t);
__CROSSWARP_IMPORT(StreamWaitEvent, cudaStream_t, cudaEvent_t, unsigned);
__CROSSWARP_IMPORT(IpcGetEventHandle, cudaIpcEventHandle_t *, cudaEvent_t);
__CROSSWARP_IMPORT(IpcOpenEventHandle, cudaEvent_t *, cudaIpcEventHandle_t);
__CROSSWARP_IMPORT(GraphAddEventRecordNode, cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t,
                   cudaEvent_t);
__CROSSWARP_IMPORT(GraphAddEventWaitNode, cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t, cudaEvent_t);

__CROSSWARP_API cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned int flags) {
  if (flags & ~(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess)) return __crosswarp_invalid();
  return __CROSSWARP_FORWARD(EventCreateWithFlags, event, flags);
}

__CROSSWARP_API cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

__CROSSWARP_API cudaError_t cudaEventDestroy(cudaEvent_t event) { return __CROSSWARP_FORWARD(EventDestroy, event); }

__CROSSWARP_API cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream __CROSSWARP_DEFAULT(0)) {
  return __CROSSWARP_FORWARD(EventRecord, event, __crosswarp_stream(stream));
}

__CROSSWARP_API cudaError_t cudaEventQuery(cudaEvent_t event) { return __CROSSWARP_FORWARD(EventQuery, event); }

__CROSSWARP_API cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return __CROSSWARP_FORWARD(EventSynchronize, event);
}

__CROSSWARP_API cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return __CROSSWARP_FORWARD(EventElapsedTime, milliseconds, start, end);
}

__CROSSWARP_API cudaError_t cudaEventElapsedTime_v2(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return cudaEventElapsedTime(milliseconds, start, end);
}

// An external event is captured as a node of its own, where any other only joins two streams.
__CROSSWARP_API cudaError_t __crosswarp_capture_event(cudaStream_t resolved, cudaEvent_t event, int wait) {
  struct __crosswarp_capture capture;
  cudaGraphNode_t node = NULL;
  cudaError_t error = event ? __crosswarp_get_capture(&capture, resolved) : cudaErrorInvalidResourceHandle;
  if (error) return error;
  error = wait ? __CROSSWARP_HIP(GraphAddEventWaitNode, &node, capture.graph, capture.tips, capture.tip_count, event)
               : __CROSSWARP_HIP(GraphAddEventRecordNode, &node, capture.graph, capture.tips, capture.tip_count, event);
  if (error) return error;
  return __CROSSWARP_HIP(StreamUpdateCaptureDependencies, resolved, &node, 1, cudaStreamSetCaptureDependencies);
}

__CROSSWARP_API cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream __CROSSWARP_DEFAULT(0),
                                                     unsigned int flags __CROSSWARP_DEFAULT(0)) {
  if (flags > cudaEventRecordExternal) return __crosswarp_invalid();
  return flags ? __crosswarp_result(__crosswarp_capture_event(__crosswarp_stream(stream), event, 0))
               : cudaEventRecord(event, stream);
}

__CROSSWARP_API cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                                unsigned int flags __CROSSWARP_DEFAULT(0)) {
  if (flags > cudaEventWaitExternal) return __crosswarp_invalid();
  if (flags) return __crosswarp_result(__crosswarp_capture_event(__crosswarp_stream(stream), event, 1));
  return __CROSSWARP_FORWARD(StreamWaitEvent, __crosswarp_stream(stream), event, 0);
}

__CROSSWARP_API cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *handle, cudaEvent_t event) {
  cudaError_t error = __CROSSWARP_HIP(IpcGetEventHandle, handle, event);
  return __crosswarp_result(error == cudaErrorInvalidConfiguration ? cudaErrorInvalidResourceHandle : error);
}

__CROSSWARP_API cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle) {
  return __CROSSWARP_FORWARD(IpcOpenEventHandle, event, handle);
}
