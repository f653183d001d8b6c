// What a capture forbids. HIP invalidates a capture only in part, and lets the legacy stream run beside it.
#pragma once
#include <crosswarp/runtime/core/deferred_event.h>

// To HIP a query of a stream is what invalidates it. The caller holds the lock.
__CROSSWARP_COLD void __crosswarp_invalidate_locked(unsigned long long capture) {
  for (struct __crosswarp_capturer *at = __crosswarp_joined->capturers; at; at = at->next) {
    if (at->capture != capture) continue;
    at->is_invalidated = 1;
    if (__crosswarp_is_in_reach(at) && __crosswarp_hip_is_capturing(at->stream))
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

// The same without a call of HIP, for a query or a wait, which HIP refuses by itself in a capture that is not listed.
__CROSSWARP_API cudaError_t __crosswarp_refuse_listed_capture(cudaStream_t resolved) {
  return __crosswarp_any_capture() ? __crosswarp_refuse_capture(resolved) : cudaSuccess;
}
