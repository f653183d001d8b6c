// Waiting for one context's work, on a device that has other contexts too.
//
// The default streams are HIP's, which its libraries use as well, so a device's contexts share them. A context that has
// used none waits only for the streams that it has made.
#pragma once
#include <crosswarp/runtime/cudart/stream.h>

__CROSSWARP_COLD int __crosswarp_may_wait_alone(const struct CUctx_st *context) {
  if (__atomic_load_n(&context->settings.uses_default_streams, __ATOMIC_RELAXED) || __crosswarp_any_capture()) return 0;
  for (int i = 0; i < __crosswarp_context_count(); i++) {
    const struct CUctx_st *other = __crosswarp_context_at(i);
    if (other != context && __crosswarp_is_active(other) && other->device == context->device) return 1;
  }
  return 0;
}

struct __crosswarp_stream_list {
  const struct CUctx_st *owner;
  cudaStream_t *streams;
  size_t count;
};

// Takes no record, but lists the streams of the list's owner.
__CROSSWARP_API int __crosswarp_list_stream(const struct __crosswarp_record *record, const void *into) {
  struct __crosswarp_stream_list *list = (struct __crosswarp_stream_list *)(size_t)into;
  if (record->kind != __CROSSWARP_STREAM || !__crosswarp_is_owned_by(record, list->owner)) return 0;
  list->streams = (cudaStream_t *)__crosswarp_essential(
      __builtin_realloc((void *)list->streams, (list->count + 1) * sizeof(cudaStream_t)));
  list->streams[list->count++] = (cudaStream_t)(size_t)record->key;
  return 0;
}

// Also waits for the streams that the program has destroyed. Gives HIP's status.
__CROSSWARP_COLD int __crosswarp_wait_for_streams_of(const struct CUctx_st *context) {
  struct __crosswarp_process *process = __crosswarp_joined;
  struct __crosswarp_stream_list list = {context, NULL, 0};
  int status = 0;
  __atomic_add_fetch(&process->stream_keepers, 1, __ATOMIC_SEQ_CST);
  __crosswarp_take_all(__crosswarp_list_stream, &list);
  __crosswarp_take_due(&process->retired_streams, __crosswarp_list_stream, &list);
  for (size_t i = 0; i < list.count && !status; i++) status = __crosswarp_hipStreamSynchronize(list.streams[i]);
  __atomic_sub_fetch(&process->stream_keepers, 1, __ATOMIC_SEQ_CST);
  __crosswarp_free((void *)list.streams);
  return status;
}
