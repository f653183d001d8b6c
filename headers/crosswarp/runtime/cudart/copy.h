// Copies and fills of contiguous memory.
#pragma once
#include <crosswarp/runtime/cudart/event.h>
#include <crosswarp/runtime/cudart/graph_records.h>
#include <crosswarp/runtime/cudart/staging.h>

__CROSSWARP_IMPORT(Memcpy, void *, const void *, size_t, enum cudaMemcpyKind);
__CROSSWARP_IMPORT(MemsetAsync, void *, int, size_t, cudaStream_t);
__CROSSWARP_IMPORT(MemsetD16Async, void *, unsigned short, size_t, cudaStream_t);

__CROSSWARP_API struct cudaMemcpy3DParms __crosswarp_row_copy(void *target, const void *source, size_t count,
                                                              enum cudaMemcpyKind kind) {
  const struct cudaMemcpy3DParms copy = {NULL,          {0, 0, 0}, {(void *)(size_t)source, count, count, 1},
                                         NULL,          {0, 0, 0}, {target, count, count, 1},
                                         {count, 1, 1}, kind};
  return copy;
}

__CROSSWARP_API int __crosswarp_is_direction(enum cudaMemcpyKind kind) { return (unsigned)kind <= cudaMemcpyDefault; }

// A copy or a fill with no "Async" in its name still returns at once if only a GPU reaches its memory. A null side is
// an array, or the source that a fill lacks.
__CROSSWARP_API cudaError_t __crosswarp_and_settle(const void *target, const void *source, cudaError_t queued) {
  const int may_return = !queued && !__atomic_load_n(&__crosswarp_joined->has_synchronous_memory, __ATOMIC_RELAXED) &&
                         (!target || __crosswarp_is_on_gpu(target)) && (!source || __crosswarp_is_on_gpu(source));
  return may_return ? cudaSuccess : __crosswarp_and_wait(queued);
}

// With a null source, it fills.
__CROSSWARP_COLD cudaError_t __crosswarp_stage_row(void *target, const void *source, unsigned pattern, size_t count,
                                                   cudaStream_t resolved) {
  const struct cudaMemcpy3DParms row = __crosswarp_row_copy(target, source, count, cudaMemcpyDefault);
  return __crosswarp_in_bounds(target, count) && (!source || __crosswarp_in_bounds(source, count))
             ? __crosswarp_stage_box(&row, pattern, resolved)
             : cudaErrorInvalidValue;
}

__CROSSWARP_API cudaError_t cudaMemcpyAsync(void *target, const void *source, size_t count, enum cudaMemcpyKind kind,
                                            cudaStream_t stream __CROSSWARP_DEFAULT(0)) {
  if (!__crosswarp_is_direction(kind)) return __crosswarp_fail(cudaErrorInvalidMemcpyDirection);
  if (!count) return __crosswarp_result(__crosswarp_ready());
  stream = __crosswarp_stream(stream);
  if (__crosswarp_copy_would_wait(target, source, kind, stream))
    return __crosswarp_result(__crosswarp_stage_row(target, source, 0, count, stream));
  if (!__crosswarp_any_capture() || !__crosswarp_is_capturing(stream) || __crosswarp_is_foreign_capture(stream))
    return __crosswarp_result(__CROSSWARP_QUEUE(stream, MemcpyAsync, target, source, count, kind, stream));
  const struct cudaMemcpy3DParms copy = __crosswarp_row_copy(target, source, count, kind);
  if (!target || !source || !__crosswarp_in_bounds(target, count) || !__crosswarp_in_bounds(source, count))
    return __crosswarp_invalid();
  return __crosswarp_result(__crosswarp_capture_copy(&copy, copy, stream));
}

__CROSSWARP_API cudaError_t cudaMemcpy(void *target, const void *source, size_t count, enum cudaMemcpyKind kind) {
  if (__crosswarp_must_queue())
    return __crosswarp_and_settle(target, source, cudaMemcpyAsync(target, source, count, kind, NULL));
  if (!__crosswarp_is_direction(kind)) return __crosswarp_fail(cudaErrorInvalidMemcpyDirection);
  __crosswarp_note_default_stream();
  return __CROSSWARP_FORWARD(Memcpy, target, source, count, kind);
}

__CROSSWARP_API cudaError_t __crosswarp_check_devices(int one, int other) {
  cudaError_t error = __crosswarp_check_device(one);
  return error ? error : __crosswarp_check_device(other);
}

// An address tells HIP which device holds it.
__CROSSWARP_API cudaError_t cudaMemcpyPeerAsync(void *target, int targetDevice, const void *source, int sourceDevice,
                                                size_t count, cudaStream_t stream __CROSSWARP_DEFAULT(0)) {
  cudaError_t error = __crosswarp_check_devices(targetDevice, sourceDevice);
  return error ? __crosswarp_fail(error) : cudaMemcpyAsync(target, source, count, cudaMemcpyDeviceToDevice, stream);
}

// Makes the future work of one device's default stream wait for the pending work of another's.
__CROSSWARP_COLD cudaError_t __crosswarp_order_devices(int earlier, int later) {
  cudaEvent_t event = NULL;
  if (earlier == later) return cudaSuccess;
  const struct __crosswarp_visit before = __crosswarp_enter_context(__crosswarp_context_on(earlier));
  cudaStream_t stream = __crosswarp_stream(NULL);
  cudaError_t error = __CROSSWARP_HIP(EventCreateWithFlags, &event, cudaEventDisableTiming);
  if (!error) error = __CROSSWARP_QUEUE(stream, EventRecord, event, stream);
  if (!error) __crosswarp_after_event(stream);
  __crosswarp_enter_context(__crosswarp_context_on(later));
  if (!error) error = __CROSSWARP_QUEUE(stream, StreamWaitEvent, stream, event, 0);
  if (event) __crosswarp_try(__crosswarp_hipEventDestroy(event));
  __crosswarp_leave_context(before);
  return error;
}

// A peer copy comes after the pending work of both devices, and before their future work.
__CROSSWARP_API cudaError_t __crosswarp_order_peers(int one, int other, int is_after_copy) {
  cudaError_t error = __crosswarp_check_devices(one, other);
  if (error) return __crosswarp_fail(error);
  const int current = __crosswarp_current_device(), peers[] = {one, other};
  for (int i = 0; i < 2 && !error; i++)
    error = is_after_copy ? __crosswarp_order_devices(current, peers[i]) : __crosswarp_order_devices(peers[i], current);
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaMemcpyPeer(void *target, int targetDevice, const void *source, int sourceDevice,
                                           size_t count) {
  cudaError_t error = __crosswarp_order_peers(targetDevice, sourceDevice, 0);
  if (!error) error = cudaMemcpyAsync(target, source, count, cudaMemcpyDeviceToDevice, NULL);
  if (!error) error = __crosswarp_order_peers(targetDevice, sourceDevice, 1);
  return __crosswarp_and_settle(target, source, error);
}

// Fills `count` bytes with elements of 1, 2 or 4. HIP fills only within one piece of a mapped range.
__CROSSWARP_COLD cudaError_t __crosswarp_fill_pieces(char *target, unsigned value, size_t element_size, size_t count,
                                                     cudaStream_t resolved) {
  if (__crosswarp_fill_would_wait(target, resolved))
    return __crosswarp_stage_row(target, NULL, __crosswarp_pattern(value, element_size), count, resolved);
  cudaError_t error = __crosswarp_in_bounds(target, count) ? cudaSuccess : cudaErrorInvalidValue;
  if (__crosswarp_legacy_is_refused(resolved)) error = cudaErrorStreamCaptureImplicit;
  for (size_t piece = 0; count && !error; count -= piece, target += piece) {
    int is_mapping = 0;
    piece = __crosswarp_room(target, &is_mapping);
    if (piece > count) piece = count;
    if (element_size == 1) error = __CROSSWARP_HIP(MemsetAsync, target, (int)(value & 0xff), piece, resolved);
    if (element_size == 2) error = __CROSSWARP_HIP(MemsetD16Async, target, (unsigned short)value, piece / 2, resolved);
    if (element_size == 4) error = __CROSSWARP_HIP(MemsetD32Async, target, value, piece / 4, resolved);
  }
  return error;
}

__CROSSWARP_API cudaError_t cudaMemsetAsync(void *target, int value, size_t count,
                                            cudaStream_t stream __CROSSWARP_DEFAULT(0)) {
  if (!count) return __crosswarp_result(__crosswarp_ready());
  stream = __crosswarp_stream(stream);
  if (__crosswarp_fill_would_wait(target, stream))
    return __crosswarp_result(
        __crosswarp_stage_row(target, NULL, __crosswarp_pattern((unsigned)value, 1), count, stream));
  cudaError_t error = __CROSSWARP_QUEUE(stream, MemsetAsync, target, value & 0xff, count, stream);
  if (error == cudaErrorInvalidValue)
    error = __crosswarp_fill_pieces((char *)target, (unsigned)value, 1, count, stream);
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaMemset(void *target, int value, size_t count) {
  return __crosswarp_and_settle(target, NULL, cudaMemsetAsync(target, value, count, NULL));
}

// For a copy with one side on the device. `with_host` is the one direction that may involve the host.
__CROSSWARP_API cudaError_t __crosswarp_check_direction(enum cudaMemcpyKind kind, enum cudaMemcpyKind with_host) {
  return kind == with_host || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault
             ? cudaSuccess
             : cudaErrorInvalidMemcpyDirection;
}
