// The end of a context, which releases all that it owns. HIP's own reset is never called: it would take the memory of
// the device's other contexts and of pools, and free the buffers of printf and malloc under queues that go on.
#pragma once
#include <crosswarp/runtime/cudart/capture_bounds.h>
#include <crosswarp/runtime/cudart/graph_launch.h>
#include <crosswarp/runtime/cudart/heap.h>

// Access from a peer ends with either side.
__CROSSWARP_API int __crosswarp_ends_with(const struct __crosswarp_record *record, const void *context) {
  const int number = __crosswarp_number_of((const struct CUctx_st *)context);
  return record->owner == number ||
         (record->kind == __CROSSWARP_PEER && *(const int *)(const void *)(record + 1) == number);
}

__CROSSWARP_API int __crosswarp_is_stream_of(const struct __crosswarp_record *record, const void *context) {
  return record->kind == __CROSSWARP_STREAM && __crosswarp_is_owned_by(record, context);
}

__CROSSWARP_COLD void __crosswarp_retire_streams(const struct CUctx_st *context) {
  for (struct __crosswarp_record *at = __crosswarp_take_all(__crosswarp_is_stream_of, context), *next; at; at = next) {
    next = at->next;
    __crosswarp_retire_stream(at);
  }
}

__CROSSWARP_COLD void __crosswarp_release_owned(const struct CUctx_st *context) {
  struct __crosswarp_record *records = __crosswarp_take_all(__crosswarp_ends_with, context);
  for (const struct __crosswarp_record *at = records; at; at = at->next) {
    void *key = (void *)(size_t)at->key;
    if (at->kind == __CROSSWARP_EVENT) __crosswarp_forget(__CROSSWARP_CAPTURED_EVENT, key);
    if (at->kind == __CROSSWARP_MODULE) {
      __crosswarp_forget_all(__crosswarp_is_in_module, key);
      __crosswarp_try(__crosswarp_hipModuleUnload((cudaLibrary_t)key));
    }
    __crosswarp_try(__crosswarp_hip_release(at->kind, key));
  }
  __crosswarp_free_records(records);
}

__CROSSWARP_COLD void __crosswarp_finish_work(void) {
  if (__crosswarp_any_capture())
    __crosswarp_await_device(__crosswarp_current_device());
  else
    __crosswarp_settle_device();
  __crosswarp_kernel_failure();
}

__CROSSWARP_COLD void __crosswarp_unload_files(const struct CUctx_st *context, int with_libraries) {
  struct __crosswarp_process *process = __crosswarp_joined;
  __crosswarp_free_closed_files();
  __crosswarp_lock(&process->files_lock);
  for (struct __crosswarp_file *file = process->files; file; file = file->next)
    if (with_libraries || !file->is_library) __crosswarp_unload_code(file, __crosswarp_number_of(context));
  __crosswarp_unlock(&process->files_lock);
}

// Takes no record, but lists a copy of each module's that can fail.
__CROSSWARP_API int __crosswarp_list_fallible(const struct __crosswarp_record *record, const void *list) {
  struct __crosswarp_record **first = (struct __crosswarp_record **)(size_t)list;
  const size_t size = sizeof *record + sizeof(struct __crosswarp_module);
  if (record->kind != __CROSSWARP_MODULE || !((const struct __crosswarp_module *)(const void *)(record + 1))->link)
    return 0;
  struct __crosswarp_record *copy = (struct __crosswarp_record *)__builtin_malloc(size);
  if (copy) __builtin_memcpy(copy, record, size), copy->next = *first, *first = copy;
  return 0;
}

__CROSSWARP_COLD int __crosswarp_has_failed(const struct __crosswarp_module *module) {
  const struct __crosswarp_visit before = __crosswarp_enter_context(__crosswarp_context_at(module->device));
  cudaStream_t stream = NULL;
  unsigned has_failed = 0;
  if (!__crosswarp_own_stream(&stream) &&
      !__crosswarp_try(__crosswarp_hipMemcpyAsync(&has_failed, &module->link->has_failed, sizeof has_failed,
                                                  cudaMemcpyDefault, stream)))
    __crosswarp_try(__crosswarp_hipStreamSynchronize(stream));
  __crosswarp_leave_context(before);
  return has_failed != 0;
}

// A sticky error goes with the last module in which a kernel has failed.
__CROSSWARP_COLD void __crosswarp_clear_failure(void) {
  struct __crosswarp_process *process = __crosswarp_joined;
  struct __crosswarp_record *modules = NULL;
  int remains = 0;
  if (!__crosswarp_sticky_error()) return;
  __crosswarp_take_all(__crosswarp_list_fallible, (const void *)&modules);
  for (const struct __crosswarp_record *at = modules; at && !remains; at = at->next)
    remains = __crosswarp_has_failed((const struct __crosswarp_module *)(const void *)(at + 1));
  __crosswarp_free_records(modules);
  if (remains) return;
  process->failures->reporter = NULL;
  __atomic_store_n(&process->failures->error, cudaSuccess, __ATOMIC_RELAXED);
  __atomic_store_n(&process->sticky_error, cudaSuccess, __ATOMIC_RELEASE);
}

// The thread's own stream is HIP's to keep, but its capture ends with the primary context.
__CROSSWARP_COLD void __crosswarp_end_own_capture(const struct CUctx_st *context) {
  const struct __crosswarp_capturer capturer = __crosswarp_find_capturer(cudaStreamPerThread);
  cudaGraph_t graph = NULL;
  if (capturer.is_origin && capturer.device == __crosswarp_number_of(context) &&
      !cudaStreamEndCapture(cudaStreamPerThread, &graph))
    __crosswarp_forget_graph(graph), __crosswarp_try(__crosswarp_hipGraphDestroy(graph));
}

// Leaves the context as new, and inactive. The caller holds its lock.
__CROSSWARP_COLD void __crosswarp_end_context(struct CUctx_st *context) {
  const struct __crosswarp_visit before = __crosswarp_enter_context(context);
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  __crosswarp_end_own_capture(context);
  __crosswarp_pass_device_frees_on(context->device);
  __crosswarp_retire_streams(context);
  __crosswarp_finish_work();
  __crosswarp_release_idle_streams();
  __crosswarp_release_retired_memory();
  __crosswarp_end_graphs(context);
  __crosswarp_sweep_heap(context);
  __crosswarp_unload_files(context, 1);
  __crosswarp_release_owned(context);
  __crosswarp_clear_failure();
  __crosswarp_renew_context(context, context->device);
  __crosswarp_apply_limit(cudaLimitStackSize);
  __crosswarp_apply_limit(cudaLimitMallocHeapSize);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  __crosswarp_leave_context(before);
  __atomic_store_n(&context->is_held, 0, __ATOMIC_RELEASE);
  __atomic_store_n(&context->is_active, 0, __ATOMIC_RELEASE);
  __crosswarp_doubt_bindings();
}

__CROSSWARP_COLD void __crosswarp_reset_context(struct CUctx_st *context) {
  __crosswarp_lock(&context->lock);
  __crosswarp_end_context(context);
  __crosswarp_unlock(&context->lock);
}

// Of a context that the driver API created, this takes only what the runtime API keeps there: the program's own code.
__CROSSWARP_API cudaError_t cudaDeviceReset(void) {
  const cudaError_t error = __crosswarp_present();
  if (error) return __crosswarp_fail(error);
  struct CUctx_st *context = __crosswarp_context_at(__crosswarp_current_owner());
  if (__crosswarp_is_primary(context)) {
    __crosswarp_reset_context(context);
  } else {
    __crosswarp_unload_files(context, 0);
    __crosswarp_clear_failure();
  }
  __crosswarp_this_thread()->last_error = cudaSuccess;
  return cudaSuccess;
}

// The name from before CUDA 4.
__CROSSWARP_API cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }
