// An event whose recording waits until other work is queued, in case it is superseded first.
//
// Each launch of a graph must end in an event, which a later launch in another stream follows. Under HIP 7 that adds a
// quarter to its cost, and a loop that only launches and waits never needs it. Work that a HIP library queues meanwhile
// gets before the event, which is then late but never early.
#pragma once
#include <crosswarp/runtime/core/beside_captures.h>

__CROSSWARP_IMPORT(EventRecord, cudaEvent_t, cudaStream_t);

// The caller holds the lock. This fails only if a HIP library has destroyed the stream, and so has waited for it.
// If HIP code has begun to capture the stream, the event can't mark the work before that, so that is waited for.
__CROSSWARP_COLD void __crosswarp_record_deferred(void) {
  struct __crosswarp_deferred_event *deferred = &__crosswarp_joined->deferred;
  const int current = __crosswarp_enter_device(deferred->device);
  if (__crosswarp_hip_is_capturing(deferred->stream))
    __crosswarp_await_device(deferred->device);
  else
    __crosswarp_try(__crosswarp_hipEventRecord(deferred->event, deferred->stream));
  __crosswarp_enter_device(current);
}

// Records the deferred event, unless it is `superseded`, and puts another in its place. That may be null.
__CROSSWARP_API void __crosswarp_replace_deferred(cudaEvent_t superseded, cudaEvent_t event, cudaStream_t resolved,
                                                  int device) {
  struct __crosswarp_process *process = __crosswarp_joined;
  __crosswarp_lock(&process->deferred_lock);
  if (process->deferred.event && process->deferred.event != superseded) __crosswarp_record_deferred();
  process->deferred.stream = resolved, process->deferred.device = device;
  __atomic_store_n(&process->deferred.event, event, __ATOMIC_RELEASE);
  __crosswarp_unlock(&process->deferred_lock);
}

// Comes before work is queued, a capture begins or a stream ends.
__CROSSWARP_API void __crosswarp_flush_deferred(void) {
  if (__builtin_expect(__atomic_load_n(&__crosswarp_joined->deferred.event, __ATOMIC_ACQUIRE) != NULL, 0))
    __crosswarp_replace_deferred(NULL, NULL, NULL, 0);
}

// Comes before an event that may be the deferred one is destroyed.
__CROSSWARP_API void __crosswarp_cancel_deferred(cudaEvent_t event) {
  if (__atomic_load_n(&__crosswarp_joined->deferred.event, __ATOMIC_ACQUIRE) == event)
    __crosswarp_replace_deferred(event, NULL, NULL, 0);
}
