// Keeps HIP from hoarding markers, its commands for an event, a wait or a host function.
#pragma once
#include <crosswarp/runtime/core/capture_streams.h>
#include <crosswarp/runtime/core/ownership.h>
#include <crosswarp/runtime/types/memory.h>

__CROSSWARP_IMPORT(EventCreateWithFlags, cudaEvent_t *, unsigned);
__CROSSWARP_IMPORT(HostMalloc, void **, size_t, unsigned);
__CROSSWARP_IMPORT(StreamWriteValue32, cudaStream_t, unsigned long long, unsigned, unsigned);

// Queues a command that does nothing of note.
__CROSSWARP_COLD void __crosswarp_end_row_of_markers(cudaStream_t resolved) {
  struct __crosswarp_process *process = __crosswarp_joined;
  if (__crosswarp_is_capturing(resolved)) return;
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  __crosswarp_lock(&process->failures_lock);
  if (!process->spare_word) __crosswarp_try(__crosswarp_hipHostMalloc(&process->spare_word, 4, cudaHostAllocPortable));
  const size_t word = (size_t)process->spare_word;
  __crosswarp_unlock(&process->failures_lock);
  __crosswarp_try(__crosswarp_hipStreamWriteValue32(resolved, word, 0, 0));
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
}

// HIP 6 lets go of a stream's finished commands only when it takes one that is no marker. So one follows about every
// 512th event. Steps of the golden ratio fall evenly on streams that take turns, so none needs a count of its own.
__CROSSWARP_API void __crosswarp_after_event(cudaStream_t resolved) {
  struct __crosswarp_process *process = __crosswarp_joined;
  if (process->hip_version >= __CROSSWARP_HIP_7) return;
  const unsigned turn = __atomic_load_n(&process->turns, __ATOMIC_RELAXED) + 0x9e3779b9U;
  __atomic_store_n(&process->turns, turn, __ATOMIC_RELAXED);
  if (turn < 0xffffffffU / 512) __crosswarp_end_row_of_markers(resolved);
}

// A host function's marker holds on to the command before it, so a row of them is never freed, or overflows the stack
// when it is at last. An event's marker holds on to nothing.
__CROSSWARP_COLD void __crosswarp_after_host_function(cudaStream_t resolved) {
  cudaEvent_t event = NULL;
  int device = 0;
  if (__crosswarp_is_capturing(resolved) || __crosswarp_try(__crosswarp_hipStreamGetDevice(resolved, &device))) return;
  const int current = __crosswarp_enter_device(device);
  if (!__crosswarp_try(__crosswarp_hipEventCreateWithFlags(&event, cudaEventDisableTiming))) {
    __crosswarp_try(__crosswarp_hipEventRecord(event, resolved));
    __crosswarp_try(__crosswarp_hipEventDestroy(event));
  }
  __crosswarp_enter_device(current);
}
