// The objects of HIP's that a context owns: each has a record, so that the context's end can release it.
//
// HIP waits for the GPU before it destroys a stream or frees memory. Where CUDA returns at once, the object is retired
// instead, and released when that need not wait.
#pragma once
#include <crosswarp/runtime/core/beside_captures.h>
#include <crosswarp/runtime/types/graph.h>

__CROSSWARP_IMPORT(HostFree, void *);
__CROSSWARP_IMPORT(HostUnregister, void *);
__CROSSWARP_IMPORT(IpcCloseMemHandle, void *);
__CROSSWARP_IMPORT(StreamDestroy, cudaStream_t);
__CROSSWARP_IMPORT(MemPoolDestroy, cudaMemPool_t);
__CROSSWARP_IMPORT(EventDestroy, cudaEvent_t);
__CROSSWARP_IMPORT(GraphExecDestroy, cudaGraphExec_t);

// Gives HIP's status. A record of any other kind stands for nothing that HIP has.
__CROSSWARP_API int __crosswarp_hip_release(enum __crosswarp_kind kind, const void *handle) {
  void *object = (void *)(size_t)handle;
  switch (kind) {
  case __CROSSWARP_ALLOCATION: return __crosswarp_hipFree(object);
  case __CROSSWARP_PINNED: return __crosswarp_hipHostFree(object);
  case __CROSSWARP_REGISTERED: return __crosswarp_hipHostUnregister(object);
  case __CROSSWARP_IMPORTED: return __crosswarp_hipIpcCloseMemHandle(object);
  case __CROSSWARP_POOL: return __crosswarp_hipMemPoolDestroy((cudaMemPool_t)object);
  case __CROSSWARP_STREAM: return __crosswarp_hipStreamDestroy((cudaStream_t)object);
  case __CROSSWARP_EVENT: return __crosswarp_hipEventDestroy((cudaEvent_t)object);
  case __CROSSWARP_RETIRED_GRAPH: return __crosswarp_hipGraphExecDestroy((cudaGraphExec_t)object);
  default: return 0;
  }
}

// Gives a new object to the current context. Its record holds its size in bytes, if it is memory.
__CROSSWARP_API cudaError_t __crosswarp_adopt(enum __crosswarp_kind kind, const void *handle, size_t size) {
  if (!handle) return cudaSuccess;
  const int owner = __crosswarp_current_owner();
  size_t *kept = (size_t *)__crosswarp_remember(kind, handle, owner, &size, sizeof size);
  if (kept) { // It may be an old record, of an object that a HIP library released.
    *kept = size, __crosswarp_record_of(kept)->owner = owner;
    return cudaSuccess;
  }
  __crosswarp_try(__crosswarp_hip_release(kind, handle));
  return cudaErrorMemoryAllocation;
}

// The record goes first, since another thread may get the same handle as soon as HIP has released it.
__CROSSWARP_API cudaError_t __crosswarp_release(enum __crosswarp_kind kind, const void *handle) {
  if (!__crosswarp_usable()) return __crosswarp_refused();
  struct __crosswarp_record *record = (struct __crosswarp_record *)__crosswarp_unlink(kind, handle);
  const int status = __crosswarp_hip_release(kind, handle);
  if (!record || !status || __crosswarp_link(record) != record) __crosswarp_free(record);
  return __crosswarp_outcome(status);
}

// Gives null for an object that these headers did not make.
__CROSSWARP_API struct CUctx_st *__crosswarp_owner_of(enum __crosswarp_kind kind, const void *handle) {
  const void *data = __crosswarp_find(kind, handle);
  return data ? __crosswarp_context_at(__crosswarp_record_of(data)->owner) : NULL;
}

__CROSSWARP_API int __crosswarp_is_owned_by(const struct __crosswarp_record *record, const void *context) {
  return record->owner == __crosswarp_number_of((const struct CUctx_st *)context);
}

// Takes a record that has been unlinked.
__CROSSWARP_COLD void __crosswarp_retire(struct __crosswarp_record **retired, struct __crosswarp_record *record) {
  __crosswarp_lock(&__crosswarp_joined->retired_lock);
  record->next = *retired;
  __atomic_store_n(retired, record, __ATOMIC_RELAXED);
  __crosswarp_unlock(&__crosswarp_joined->retired_lock);
}

__CROSSWARP_COLD struct __crosswarp_record *
__crosswarp_take_due(struct __crosswarp_record **retired,
                     int (*is_due)(const struct __crosswarp_record *, const void *), const void *context) {
  struct __crosswarp_record *due = NULL;
  __crosswarp_lock(&__crosswarp_joined->retired_lock);
  for (struct __crosswarp_record **link = retired, *record; (record = *link);) {
    if (is_due(record, context)) {
      __atomic_store_n(link, record->next, __ATOMIC_RELAXED);
      record->next = due;
      due = record;
    } else {
      link = &record->next;
    }
  }
  __crosswarp_unlock(&__crosswarp_joined->retired_lock);
  return due;
}

__CROSSWARP_COLD void __crosswarp_release_retired(struct __crosswarp_record **retired,
                                                  int (*is_due)(const struct __crosswarp_record *, const void *),
                                                  const void *context) {
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  struct __crosswarp_record *due = __crosswarp_take_due(retired, is_due, context);
  for (const struct __crosswarp_record *at = due; at; at = at->next)
    __crosswarp_try(__crosswarp_hip_release(at->kind, at->key));
  __crosswarp_free_records(due);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
}

__CROSSWARP_API int __crosswarp_shares_device(const struct __crosswarp_record *record, const void *context) {
  return __crosswarp_context_at(record->owner)->device == ((const struct CUctx_st *)context)->device;
}

// This waits for the current device, if that has any. Says whether there may have been some.
__CROSSWARP_API int __crosswarp_release_retired_memory(void) {
  if (!__atomic_load_n(&__crosswarp_joined->retired_memory, __ATOMIC_RELAXED)) return 0;
  __crosswarp_release_retired(&__crosswarp_joined->retired_memory, __crosswarp_shares_device,
                              __crosswarp_context_at(__crosswarp_current_device()));
  return 1;
}

enum { __CROSSWARP_RETIRED_ALLOCATIONS = 1024, __CROSSWARP_RETIRED_BYTES = 256 << 20 };

// Takes the unlinked record of memory that queued work may still use, and says whether there was one. A program that
// never waits for the whole device has to do so here, once much has piled up.
__CROSSWARP_COLD int __crosswarp_retire_memory(void *unlinked) {
  struct __crosswarp_process *process = __crosswarp_joined;
  struct __crosswarp_record *record = (struct __crosswarp_record *)unlinked;
  size_t count = 0, bytes = 0;
  if (!record) return 0;
  const struct CUctx_st *owner = __crosswarp_context_at(record->owner);
  __crosswarp_lock(&process->retired_lock);
  for (const struct __crosswarp_record *at = process->retired_memory; at; at = at->next)
    if (__crosswarp_shares_device(at, owner)) count++, bytes += *(const size_t *)(const void *)(at + 1);
  __crosswarp_unlock(&process->retired_lock);
  if (count >= __CROSSWARP_RETIRED_ALLOCATIONS || bytes >= __CROSSWARP_RETIRED_BYTES)
    __crosswarp_release_retired(&process->retired_memory, __crosswarp_shares_device, owner);
  __crosswarp_retire(&process->retired_memory, record);
  return 1;
}

__CROSSWARP_API int __crosswarp_is_retired(struct __crosswarp_record *const *retired, const void *handle) {
  if (!__atomic_load_n(retired, __ATOMIC_RELAXED)) return 0;
  __crosswarp_lock(&__crosswarp_joined->retired_lock);
  const struct __crosswarp_record *at = *retired;
  while (at && at->key != handle) at = at->next;
  __crosswarp_unlock(&__crosswarp_joined->retired_lock);
  return at != NULL;
}
