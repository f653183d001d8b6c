// Destroys streams some time after the program has. HIP would wait for a stream's work. It also crashes if a stream
// goes while another thread is between finding it busy and queueing a wait for it, as the legacy stream's work does.
// That moment can't be seen from here. So in a program with several threads, an idle stream stays a little longer.
#pragma once
#include <crosswarp/runtime/core/markers.h>
#include <crosswarp/runtime/core/pending_frees.h>

__CROSSWARP_LIBC(int, clock_gettime, int, long[2]);

enum { __CROSSWARP_GRACE_MILLISECONDS = 200, __CROSSWARP_STREAMS_IN_GRACE = 256 };

// Never 0.
__CROSSWARP_COLD size_t __crosswarp_milliseconds(void) {
  const int monotonic = 1;
  long now[2] = {0, 0};
  __crosswarp_clock_gettime(monotonic, now);
  return (size_t)(now[0] * 1000 + now[1] / 1000000 + 1);
}

// The record holds when the stream was first seen idle. `newer` counts the idle ones before it in the list.
__CROSSWARP_COLD int __crosswarp_may_destroy(const struct __crosswarp_record *stream, const void *newer) {
  const struct __crosswarp_process *process = __crosswarp_joined;
  size_t *idle_since = (size_t *)(size_t)(stream + 1);
  if (__atomic_load_n(&process->stream_keepers, __ATOMIC_SEQ_CST)) return 0;
  if (!*idle_since) {
    if (__crosswarp_try(__crosswarp_hipStreamQuery((cudaStream_t)(size_t)stream->key)) == cudaErrorNotReady) return 0;
    *idle_since = __crosswarp_milliseconds();
  }
  return __atomic_load_n(&process->thread_count, __ATOMIC_SEQ_CST) < 2 ||
         ++*(int *)(size_t)newer > __CROSSWARP_STREAMS_IN_GRACE ||
         __crosswarp_milliseconds() - *idle_since > __CROSSWARP_GRACE_MILLISECONDS;
}

__CROSSWARP_API void __crosswarp_release_idle_streams(void) {
  int newer = 0;
  if (__atomic_load_n(&__crosswarp_joined->retired_streams, __ATOMIC_RELAXED))
    __crosswarp_release_retired(&__crosswarp_joined->retired_streams, __crosswarp_may_destroy, &newer);
}

// Says whether the stream took part in a capture.
__CROSSWARP_API int __crosswarp_withdraw_from_capture(cudaStream_t stream) {
  const int is_capturing = __crosswarp_is_capturing(stream);
  if (!__crosswarp_any_capture()) return is_capturing;
  const struct __crosswarp_capturer capturer = __crosswarp_find_capturer(stream);
  __crosswarp_remove_capturers(capturer.is_origin ? NULL : stream, capturer.capture);
  return is_capturing;
}

// Takes a record that has been unlinked. A stream in a capture goes at once, which is how HIP ends that.
__CROSSWARP_COLD void __crosswarp_retire_stream(struct __crosswarp_record *record) {
  cudaStream_t stream = (cudaStream_t)(size_t)record->key;
  __crosswarp_flush_deferred();
  __crosswarp_detach_frees(stream);
  if (__crosswarp_withdraw_from_capture(stream)) {
    __crosswarp_try(__crosswarp_hipStreamDestroy(stream));
    __crosswarp_free(record);
  } else {
    __crosswarp_end_row_of_markers(stream); // If it ends in an event, HIP queues more and waits, and HIP 6 leaks.
    __crosswarp_retire(&__crosswarp_joined->retired_streams, record);
  }
}
