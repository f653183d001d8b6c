// Which streams take part in each capture. HIP keeps this too, but invalidates a capture only in part, misses streams
// that were never joined, and lets the legacy stream run beside it.
#pragma once
#include <crosswarp/runtime/core/deferred_event.h>

__CROSSWARP_IMPORT(StreamGetFlags, cudaStream_t, unsigned *);
__CROSSWARP_IMPORT(StreamGetDevice, cudaStream_t, int *);
__CROSSWARP_IMPORT(StreamIsCapturing, cudaStream_t, enum cudaStreamCaptureStatus *);

// One stream of an open capture. The list of these is guarded by the process's `captures_lock`.
struct __crosswarp_capturer {
  struct __crosswarp_capturer *next;
  unsigned long long capture;
  cudaStream_t stream;
  cudaGraph_t graph;  // Only the origin has it.
  const void *thread; // Whose cudaStreamPerThread it is, or null.
  int device, is_origin, is_blocking, is_invalidated, has_dropped_tips;
};

__CROSSWARP_API int __crosswarp_any_capture(void) {
  return __atomic_load_n(&__crosswarp_this_process()->capturers, __ATOMIC_RELAXED) != NULL;
}

__CROSSWARP_API int __crosswarp_is_capturing(cudaStream_t resolved) {
  enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  if (resolved && __crosswarp_any_capture()) __crosswarp_try(__crosswarp_hipStreamIsCapturing(resolved, &status));
  return status != cudaStreamCaptureStatusNone;
}

__CROSSWARP_API struct __crosswarp_capturer *__crosswarp_lock_capturers(void) {
  __crosswarp_lock(&__crosswarp_this_process()->captures_lock);
  return __crosswarp_joined->capturers;
}

__CROSSWARP_API void __crosswarp_unlock_capturers(void) { __crosswarp_unlock(&__crosswarp_joined->captures_lock); }

// Whether this thread can name the stream.
__CROSSWARP_API int __crosswarp_is_in_reach(const struct __crosswarp_capturer *capturer) {
  return !capturer->thread || capturer->thread == __crosswarp_this_thread();
}

__CROSSWARP_COLD cudaError_t __crosswarp_add_capturer(cudaStream_t resolved, unsigned long long capture,
                                                      cudaGraph_t graph) {
  struct __crosswarp_capturer *made = (struct __crosswarp_capturer *)__builtin_calloc(1, sizeof *made);
  unsigned flags = 0;
  if (!made) return cudaErrorMemoryAllocation;
  __crosswarp_try(__crosswarp_hipStreamGetFlags(resolved, &flags));
  __crosswarp_try(__crosswarp_hipStreamGetDevice(resolved, &made->device));
  made->capture = capture, made->stream = resolved, made->graph = graph, made->is_origin = graph != NULL;
  made->thread = resolved == cudaStreamPerThread ? __crosswarp_this_thread() : NULL;
  made->is_blocking = !(flags & cudaStreamNonBlocking);
  made->next = __crosswarp_lock_capturers();
  __atomic_store_n(&__crosswarp_joined->capturers, made, __ATOMIC_RELAXED);
  __crosswarp_unlock_capturers();
  return cudaSuccess;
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

// Forgets one stream if it is given, else those of a device if that is, else those of a capture.
__CROSSWARP_COLD void __crosswarp_remove_capturers(cudaStream_t stream, int device, unsigned long long capture) {
  __crosswarp_lock_capturers();
  for (struct __crosswarp_capturer **link = &__crosswarp_joined->capturers, *at; (at = *link);) {
    if (stream                            ? at->stream == stream
        : device == __CROSSWARP_NO_DEVICE ? at->capture == capture
                                          : at->device == device) {
      __atomic_store_n(link, at->next, __ATOMIC_RELAXED);
      __crosswarp_free(at);
    } else {
      link = &at->next;
    }
  }
  __crosswarp_unlock_capturers();
}

// To HIP a query of a stream is what invalidates it. The caller holds the lock.
__CROSSWARP_COLD void __crosswarp_invalidate_locked(unsigned long long capture) {
  for (struct __crosswarp_capturer *at = __crosswarp_joined->capturers; at; at = at->next) {
    if (at->capture != capture) continue;
    at->is_invalidated = 1;
    if (__crosswarp_is_in_reach(at) && __crosswarp_is_capturing(at->stream))
      __crosswarp_try(__crosswarp_hipStreamQuery(at->stream));
  }
}

__CROSSWARP_COLD void __crosswarp_invalidate_capture(unsigned long long capture) {
  __crosswarp_lock_capturers();
  __crosswarp_invalidate_locked(capture);
  __crosswarp_unlock_capturers();
}

// Work in the legacy stream would have to wait for its device's blocking streams, and so invalidates their captures.
__CROSSWARP_COLD int __crosswarp_invalidate_for_legacy(void) {
  const int device = __crosswarp_current_device();
  int any = 0;
  for (const struct __crosswarp_capturer *at = __crosswarp_lock_capturers(); at; at = at->next)
    if (at->is_blocking && at->device == device) __crosswarp_invalidate_locked(at->capture), any = 1;
  __crosswarp_unlock_capturers();
  return any;
}

__CROSSWARP_API int __crosswarp_legacy_is_refused(cudaStream_t resolved) {
  return !resolved && __crosswarp_any_capture() && __crosswarp_invalidate_for_legacy();
}

__CROSSWARP_API cudaError_t __crosswarp_may_queue(cudaStream_t resolved) {
  if (!__crosswarp_usable() || __crosswarp_kernel_failure()) return __crosswarp_refused();
  return __crosswarp_legacy_is_refused(resolved) ? cudaErrorStreamCaptureImplicit : cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_check_queue(cudaStream_t resolved) {
  const cudaError_t error = __crosswarp_may_queue(resolved);
  if (!error) __crosswarp_flush_deferred();
  return error;
}

// __CROSSWARP_HIP for a call that puts work in a stream. However soon that work fails, the call itself has succeeded.
#define __CROSSWARP_QUEUE(resolved, name, ...)                                                                         \
  __extension__({                                                                                                      \
    const cudaError_t __crosswarp_obstacle = __crosswarp_check_queue(resolved);                                        \
    __crosswarp_obstacle ? __crosswarp_obstacle : __crosswarp_translate(__crosswarp_hip##name(__VA_ARGS__));           \
  })

// For work that cannot be captured, and that HIP 6 would run at once.
__CROSSWARP_API cudaError_t __crosswarp_refuse_capture(cudaStream_t resolved) {
  if (__crosswarp_legacy_is_refused(resolved)) return cudaErrorStreamCaptureImplicit;
  if (!__crosswarp_is_capturing(resolved)) return cudaSuccess;
  const struct __crosswarp_capturer capturer = __crosswarp_find_capturer(resolved);
  __crosswarp_try(__crosswarp_hipStreamQuery(resolved));
  if (capturer.stream) __crosswarp_invalidate_capture(capturer.capture);
  return cudaErrorStreamCaptureUnsupported;
}
