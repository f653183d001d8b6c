// Which streams take part in each capture.
//
// HIP code may begin or end a capture without notice, and HIP can only be asked about one stream at a time. So a
// capture is listed when a call first meets one of its streams, and the list is checked against HIP before it is
// believed.
#pragma once
#include <crosswarp/runtime/core/hip.h>

__CROSSWARP_IMPORT(StreamGetFlags, cudaStream_t, unsigned *);
__CROSSWARP_IMPORT(StreamGetDevice, cudaStream_t, int *);
__CROSSWARP_IMPORT(StreamIsCapturing, cudaStream_t, enum cudaStreamCaptureStatus *);
__CROSSWARP_IMPORT(StreamGetCaptureInfo_v2, cudaStream_t, enum cudaStreamCaptureStatus *, unsigned long long *,
                   cudaGraph_t *, const cudaGraphNode_t **, size_t *);

// One stream of an open capture. The list of these is guarded by the process's `captures_lock`.
struct __crosswarp_capturer {
  struct __crosswarp_capturer *next;
  unsigned long long capture;
  cudaStream_t stream;
  cudaGraph_t graph;
  const void *thread; // Whose cudaStreamPerThread it is, or null.
  int device, is_blocking, is_invalidated, has_dropped_tips;
  int is_origin;  // In a foreign capture, the first stream that was met is taken for that.
  int is_foreign; // HIP code began the capture, so HIP will run the graph, and our records of nodes mean nothing.
  int is_ending;  // In cudaStreamEndCapture.
};

__CROSSWARP_API struct __crosswarp_capturer *__crosswarp_lock_capturers(void) {
  __crosswarp_lock(&__crosswarp_this_process()->captures_lock);
  return __crosswarp_joined->capturers;
}

__CROSSWARP_API void __crosswarp_unlock_capturers(void) { __crosswarp_unlock(&__crosswarp_joined->captures_lock); }

// Whether this thread can name the stream.
__CROSSWARP_API int __crosswarp_is_in_reach(const struct __crosswarp_capturer *capturer) {
  return !capturer->thread ||
         (capturer->thread == __crosswarp_this_thread() && capturer->device == __crosswarp_current_device());
}

// Forgets one stream of a capture, or all if it is null. The caller holds the lock.
__CROSSWARP_COLD void __crosswarp_remove_locked(cudaStream_t stream, unsigned long long capture) {
  for (struct __crosswarp_capturer **link = &__crosswarp_joined->capturers, *at; (at = *link);) {
    if (at->capture == capture && (!stream || at->stream == stream)) {
      __atomic_store_n(link, at->next, __ATOMIC_RELAXED);
      __crosswarp_free(at);
    } else {
      link = &at->next;
    }
  }
}

__CROSSWARP_COLD void __crosswarp_remove_capturers(cudaStream_t stream, unsigned long long capture) {
  __crosswarp_lock_capturers();
  __crosswarp_remove_locked(stream, capture);
  __crosswarp_unlock_capturers();
}

// Another thread's own stream is a blocking one, and a question about the legacy stream fails while any such captures.
// HIP 6 never frees the streams of a capture that has failed, so a foreign one is let go as soon as it has.
__CROSSWARP_COLD int __crosswarp_has_left_capture(const struct __crosswarp_capturer *at) {
  enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  unsigned long long id = 0;
  if (at->is_ending) return 0;
  if (!__crosswarp_is_in_reach(at))
    return (at->is_foreign || !at->is_invalidated) && !__CROSSWARP_PROBE(StreamIsCapturing, NULL, &status);
  if (__CROSSWARP_PROBE(StreamGetCaptureInfo_v2, at->stream, &status, &id, NULL, NULL, NULL)) return 1;
  return status == cudaStreamCaptureStatusActive ? id != at->capture
                                                 : status == cudaStreamCaptureStatusNone || at->is_foreign;
}

// The record of a node starts with one more than the id of the capture that made it, or with zero.
__CROSSWARP_API int __crosswarp_is_node_of(const struct __crosswarp_record *record, const void *capturer) {
  return record->kind == __CROSSWARP_NODE && *(const unsigned long long *)(const void *)(record + 1) ==
                                                 ((const struct __crosswarp_capturer *)capturer)->capture + 1;
}

// HIP code that has ended a capture will destroy its graph too, and other nodes will get those addresses.
__CROSSWARP_COLD int __crosswarp_check_capturers(void) {
  for (const struct __crosswarp_capturer *at = __crosswarp_lock_capturers(); at;) {
    if (__crosswarp_has_left_capture(at)) {
      if (at->is_origin && !at->is_foreign) __crosswarp_forget_all(__crosswarp_is_node_of, at);
      __crosswarp_remove_locked(at->is_origin ? NULL : at->stream, at->capture);
      at = __crosswarp_joined->capturers;
    } else {
      at = at->next;
    }
  }
  const int any = __crosswarp_joined->capturers != NULL;
  __crosswarp_unlock_capturers();
  return any;
}

// Of the captures that are listed.
__CROSSWARP_API int __crosswarp_any_capture(void) {
  return __atomic_load_n(&__crosswarp_this_process()->capturers, __ATOMIC_RELAXED) && __crosswarp_check_capturers();
}

// Lists a stream if it is being captured, and gives whether it is. `has_begun` says that this thread has just made it
// an origin. The stream may have been destroyed.
__CROSSWARP_COLD int __crosswarp_list_capturer(cudaStream_t resolved, int has_begun) {
  enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  struct __crosswarp_capturer made, *listed = NULL;
  unsigned flags = 0;
  __CROSSWARP_CLEAR(made);
  if (!resolved ||
      __CROSSWARP_PROBE(StreamGetCaptureInfo_v2, resolved, &status, &made.capture, &made.graph, NULL, NULL))
    return 0;
  if (status != cudaStreamCaptureStatusActive) return status != cudaStreamCaptureStatusNone;
  __crosswarp_any_capture(); // The stream may be listed for an earlier one.
  __crosswarp_try(__crosswarp_hipStreamGetFlags(resolved, &flags));
  __crosswarp_try(__crosswarp_hipStreamGetDevice(resolved, &made.device));
  made.stream = resolved, made.thread = resolved == cudaStreamPerThread ? __crosswarp_this_thread() : NULL;
  made.is_blocking = !(flags & cudaStreamNonBlocking), made.is_origin = made.is_foreign = 1;
  made.next = __crosswarp_lock_capturers();
  for (struct __crosswarp_capturer *at = made.next; at; at = at->next) {
    if (at->capture != made.capture) continue;
    made.is_origin = 0, made.is_foreign = at->is_foreign;
    if (at->stream == resolved && at->thread == made.thread) listed = at;
  }
  if (!listed) {
    listed = (struct __crosswarp_capturer *)__crosswarp_essential(__builtin_malloc(sizeof made));
    *listed = made;
    __atomic_store_n(&__crosswarp_joined->capturers, listed, __ATOMIC_RELAXED);
  }
  if (has_begun) listed->is_foreign = 0;
  __crosswarp_unlock_capturers();
  return 1;
}

__CROSSWARP_API int __crosswarp_hip_is_capturing(cudaStream_t resolved) {
  enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  if (resolved) __crosswarp_try(__crosswarp_hipStreamIsCapturing(resolved, &status));
  return status != cudaStreamCaptureStatusNone;
}

__CROSSWARP_API int __crosswarp_is_capturing(cudaStream_t resolved) {
  return resolved && !__crosswarp_present() && __crosswarp_hip_is_capturing(resolved) &&
         __crosswarp_list_capturer(resolved, 0);
}

// Gives a copy of a stream's entry, with a null stream if it has none.
__CROSSWARP_COLD struct __crosswarp_capturer __crosswarp_find_capturer(cudaStream_t resolved) {
  struct __crosswarp_capturer found;
  __CROSSWARP_CLEAR(found);
  for (const struct __crosswarp_capturer *at = __crosswarp_lock_capturers(); at; at = at->next)
    if (at->stream == resolved && __crosswarp_is_in_reach(at)) found = *at;
  __crosswarp_unlock_capturers();
  return found;
}

__CROSSWARP_COLD int __crosswarp_is_open_capture(unsigned long long capture) {
  const struct __crosswarp_capturer *at = __crosswarp_lock_capturers();
  while (at && at->capture != capture) at = at->next;
  __crosswarp_unlock_capturers();
  return at != NULL;
}

// The stream has been met.
__CROSSWARP_API int __crosswarp_is_foreign_capture(cudaStream_t resolved) {
  return __crosswarp_find_capturer(resolved).is_foreign;
}
