// Keeps cudaFreeAsync asynchronous. When HIP frees a block that it has handed out again, it waits until the stream has
// passed the block's previous free. It also hands a block too early to the stream that allocated it, or that has waited
// for any event of the freeing one. So a free in a busy stream stays here, where that stream's next allocations can
// take the block, and reaches HIP only once the stream has passed it.
#pragma once
#include <crosswarp/runtime/core/capture_streams.h>
#include <crosswarp/runtime/core/ownership.h>

__CROSSWARP_IMPORT(MallocFromPoolAsync, void **, size_t, cudaMemPool_t, cudaStream_t);
__CROSSWARP_IMPORT(StreamSynchronize, cudaStream_t);
__CROSSWARP_IMPORT(FreeAsync, void *, cudaStream_t);

enum { __CROSSWARP_PENDING_FREES = 256, __CROSSWARP_PENDING_BYTES = 1 << 30 };

// The record of an allocation from a pool. Once its free is pending, the record is in the process's list of those.
struct __crosswarp_pooled {
  size_t size;
  cudaMemPool_t pool;
  cudaStream_t stream; // The rest is set by the free.
  const void *thread;  // Whose cudaStreamPerThread it is. For a destroyed stream, it is no thread's address.
  int device;
};

__CROSSWARP_API struct __crosswarp_pooled *__crosswarp_pooled_in(const struct __crosswarp_record *record) {
  return (struct __crosswarp_pooled *)(size_t)(record + 1);
}

__CROSSWARP_API int __crosswarp_any_pending_free(void) {
  return __atomic_load_n(&__crosswarp_this_process()->pending_frees, __ATOMIC_RELAXED) != NULL;
}

__CROSSWARP_API int __crosswarp_is_busy(cudaStream_t resolved) {
  if (__crosswarp_check_queue(resolved) || __crosswarp_is_capturing(resolved)) return 0;
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  const int status = __crosswarp_try(__crosswarp_hipStreamQuery(resolved));
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  return status == cudaErrorNotReady;
}

// Whether this thread can queue the free now, in the stream that it was meant for.
__CROSSWARP_API int __crosswarp_can_queue_free(const struct __crosswarp_pooled *block) {
  if (block->thread && block->thread != __crosswarp_this_thread()) return 0;
  if ((size_t)block->stream <= (size_t)cudaStreamPerThread && block->device != __crosswarp_current_device()) return 0;
  return block->stream ? !__crosswarp_is_capturing(block->stream) : !__crosswarp_any_capture();
}

__CROSSWARP_API int __crosswarp_is_freed_in(const struct __crosswarp_record *record, const void *resolved) {
  const struct __crosswarp_pooled *block = __crosswarp_pooled_in(record);
  return block->stream == resolved && __crosswarp_can_queue_free(block);
}

__CROSSWARP_API int __crosswarp_is_freed_in_idle(const struct __crosswarp_record *record, const void *unused) {
  const struct __crosswarp_pooled *block = __crosswarp_pooled_in(record);
  (void)unused;
  return __crosswarp_can_queue_free(block) && !__crosswarp_is_busy(block->stream);
}

__CROSSWARP_API int __crosswarp_is_freed_on(const struct __crosswarp_record *record, const void *context) {
  return __crosswarp_pooled_in(record)->device == ((const struct CUctx_st *)context)->device;
}

// With no stream at hand, it waits for the device.
__CROSSWARP_COLD void __crosswarp_pass_free_on(void *memory, const struct __crosswarp_pooled *block, int is_idle) {
  if (!__crosswarp_can_queue_free(block)) {
    __crosswarp_await_device(block->device);
    __crosswarp_try(__crosswarp_hipFree(memory));
    return;
  }
  if (!is_idle) __crosswarp_try(__crosswarp_hipStreamSynchronize(block->stream));
  __crosswarp_try(__crosswarp_hipFreeAsync(memory, block->stream));
}

// Waits until their streams have passed some frees, and hands those to HIP.
__CROSSWARP_COLD void __crosswarp_pass_frees_on(int (*is_due)(const struct __crosswarp_record *, const void *),
                                                const void *what) {
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  __atomic_add_fetch(&__crosswarp_joined->stream_keepers, 1, __ATOMIC_SEQ_CST);
  struct __crosswarp_record *due = __crosswarp_take_due(&__crosswarp_joined->pending_frees, is_due, what);
  const struct __crosswarp_pooled *before = NULL;
  for (const struct __crosswarp_record *at = due; at; before = __crosswarp_pooled_in(at), at = at->next) {
    const struct __crosswarp_pooled *block = __crosswarp_pooled_in(at);
    const int has_waited =
        before && before->stream == block->stream && before->thread == block->thread && before->device == block->device;
    __crosswarp_pass_free_on((void *)(size_t)at->key, block, has_waited || is_due == __crosswarp_is_freed_in_idle);
  }
  __atomic_sub_fetch(&__crosswarp_joined->stream_keepers, 1, __ATOMIC_SEQ_CST);
  __crosswarp_free_records(due);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
}

// Says whether there may have been any.
__CROSSWARP_API int __crosswarp_pass_device_frees_on(int device) {
  if (!__crosswarp_any_pending_free()) return 0;
  __crosswarp_pass_frees_on(__crosswarp_is_freed_on, __crosswarp_context_at(device));
  return 1;
}

__CROSSWARP_API void __crosswarp_pass_idle_frees_on(void) {
  if (__crosswarp_any_pending_free()) __crosswarp_pass_frees_on(__crosswarp_is_freed_in_idle, NULL);
}

// Counts the pending frees of one pool, or of all, and gives their bytes.
__CROSSWARP_COLD size_t __crosswarp_pending_bytes(size_t *count, cudaMemPool_t pool) {
  size_t bytes = 0;
  __crosswarp_lock(&__crosswarp_joined->retired_lock);
  for (const struct __crosswarp_record *at = __crosswarp_joined->pending_frees; at; at = at->next)
    if (!pool || __crosswarp_pooled_in(at)->pool == pool) ++*count, bytes += __crosswarp_pooled_in(at)->size;
  __crosswarp_unlock(&__crosswarp_joined->retired_lock);
  return bytes;
}

// For a stream or a pool that is being destroyed, and whose handle may come back as another's.
__CROSSWARP_COLD void __crosswarp_detach_frees(const void *handle) {
  __crosswarp_lock(&__crosswarp_joined->retired_lock);
  for (const struct __crosswarp_record *at = __crosswarp_joined->pending_frees; at; at = at->next) {
    struct __crosswarp_pooled *block = __crosswarp_pooled_in(at);
    if (block->stream == handle) block->thread = block;
    if (block->pool == handle) block->pool = NULL;
  }
  __crosswarp_unlock(&__crosswarp_joined->retired_lock);
}

// Takes a block that is at most an eighth too large, as HIP does. Gives null if there is none.
__CROSSWARP_COLD void *__crosswarp_reuse_block(size_t size, cudaMemPool_t pool, cudaStream_t resolved) {
  __crosswarp_lock(&__crosswarp_joined->retired_lock);
  struct __crosswarp_record **link = &__crosswarp_joined->pending_frees, *record;
  for (; (record = *link); link = &record->next) {
    const struct __crosswarp_pooled *block = __crosswarp_pooled_in(record);
    if (block->pool == pool && block->size - size <= size / 8 && __crosswarp_is_freed_in(record, resolved)) break;
  }
  if (record) __atomic_store_n(link, record->next, __ATOMIC_RELAXED);
  __crosswarp_unlock(&__crosswarp_joined->retired_lock);
  return record ? (void *)(size_t)__crosswarp_link(record)->key : NULL;
}

// The stream is not being captured, here and below.
__CROSSWARP_API cudaError_t __crosswarp_allocate_pooled(void **pointer, size_t size, cudaMemPool_t pool,
                                                        cudaStream_t resolved) {
  const struct __crosswarp_pooled made = {size, pool, NULL, NULL, 0};
  cudaError_t error = pointer && pool ? __crosswarp_check_queue(resolved) : cudaErrorInvalidValue;
  if (error || (__crosswarp_any_pending_free() && (*pointer = __crosswarp_reuse_block(size, pool, resolved))))
    return error;
  __crosswarp_pass_idle_frees_on();
  error = __CROSSWARP_ASK(MallocFromPoolAsync, pointer, size, pool, resolved);
  if (error == cudaErrorMemoryAllocation && __crosswarp_pass_device_frees_on(__crosswarp_current_device()))
    error = __CROSSWARP_ASK(MallocFromPoolAsync, pointer, size, pool, resolved);
  if (error || !*pointer) return error;
  void *kept = __crosswarp_remember(__CROSSWARP_POOLED, *pointer, __CROSSWARP_NO_DEVICE, &made, sizeof made);
  if (kept) __builtin_memcpy(kept, &made, sizeof made);
  return cudaSuccess;
}

// A HIP library's stream may be destroyed without notice, so its frees go to HIP at once.
__CROSSWARP_API cudaError_t __crosswarp_free_pooled(void *pointer, cudaStream_t resolved) {
  const cudaError_t error = __crosswarp_check_queue(resolved);
  if (error) return error;
  struct __crosswarp_record *record = (struct __crosswarp_record *)__crosswarp_unlink(__CROSSWARP_POOLED, pointer);
  const int is_ours = (size_t)resolved <= (size_t)cudaStreamPerThread || __crosswarp_find(__CROSSWARP_STREAM, resolved);
  if (!record || !is_ours || !__crosswarp_is_busy(resolved)) {
    __crosswarp_free(record);
    return __CROSSWARP_ASK(FreeAsync, pointer, resolved);
  }
  struct __crosswarp_pooled *block = __crosswarp_pooled_in(record);
  size_t count = 0;
  block->stream = resolved;
  block->thread = resolved == cudaStreamPerThread ? __crosswarp_this_thread() : NULL;
  __crosswarp_try(__crosswarp_hipStreamGetDevice(resolved, &block->device));
  if (__crosswarp_pending_bytes(&count, NULL) >= __CROSSWARP_PENDING_BYTES || count >= __CROSSWARP_PENDING_FREES)
    __crosswarp_pass_device_frees_on(block->device);
  __crosswarp_retire(&__crosswarp_joined->pending_frees, record);
  return cudaSuccess;
}

// Lets go of all memory whose release was put off on the current device. Says whether there may have been any.
__CROSSWARP_API int __crosswarp_reclaim_memory(void) {
  const int had_frees = __crosswarp_pass_device_frees_on(__crosswarp_current_device());
  if (had_frees && !__crosswarp_any_capture()) __crosswarp_try(__crosswarp_hipDeviceSynchronize());
  return __crosswarp_release_retired_memory() || had_frees;
}
