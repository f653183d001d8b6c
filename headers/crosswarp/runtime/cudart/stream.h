// Streams, their attributes, and host functions that run in their order.
#pragma once
#include <crosswarp/runtime/core/capture_streams.h>
#include <crosswarp/runtime/core/markers.h>
#include <crosswarp/runtime/core/retired_streams.h>

__CROSSWARP_IMPORT(StreamCreateWithPriority, cudaStream_t *, unsigned, int);
__CROSSWARP_IMPORT(StreamGetPriority, cudaStream_t, int *);
__CROSSWARP_IMPORT(LaunchHostFunc, cudaStream_t, cudaHostFn_t, void *);

// Whether a synchronous call must be queued and waited for. HIP's own would spoil every capture, blocking or not.
__CROSSWARP_API int __crosswarp_must_queue(void) {
  return __CROSSWARP_PER_THREAD || __crosswarp_any_capture() ||
         __atomic_load_n(&__crosswarp_joined->has_synchronous_memory, __ATOMIC_RELAXED);
}

// Makes a call that was queued on the default stream synchronous.
__CROSSWARP_API cudaError_t __crosswarp_and_wait(cudaError_t queued) {
  return queued ? queued : __CROSSWARP_FORWARD(StreamSynchronize, __crosswarp_stream(NULL));
}

// HIP has a priority below the default. In CUDA the default is the least.
__CROSSWARP_API cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  if (!__crosswarp_usable()) return __crosswarp_fail(__crosswarp_refused());
  if (least) *least = 0;
  if (greatest) *greatest = -1;
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned int flags, int priority) {
  if (__crosswarp_usable()) __crosswarp_release_idle_streams();
  const cudaError_t error = __CROSSWARP_HIP(StreamCreateWithPriority, stream, flags, priority < 0 ? -1 : 0);
  return __crosswarp_result(error ? error : __crosswarp_adopt(__CROSSWARP_STREAM, *stream, 0));
}

__CROSSWARP_API cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned int flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}

__CROSSWARP_API cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

__CROSSWARP_API cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  if ((size_t)stream <= (size_t)cudaStreamPerThread) return __crosswarp_fail(cudaErrorInvalidResourceHandle);
  if (!__crosswarp_usable()) return __crosswarp_fail(__crosswarp_refused());
  if (__crosswarp_is_retired(&__crosswarp_joined->retired_streams, stream))
    return __crosswarp_fail(cudaErrorInvalidResourceHandle);
  __crosswarp_forget(__CROSSWARP_STREAM_HINTS, stream);
  struct __crosswarp_record *record = (struct __crosswarp_record *)__crosswarp_unlink(__CROSSWARP_STREAM, stream);
  if (!record) return __crosswarp_withdraw_from_capture(stream), __CROSSWARP_FORWARD(StreamDestroy, stream);
  __crosswarp_pass_idle_frees_on();
  __crosswarp_retire_stream(record);
  __crosswarp_release_idle_streams();
  return __crosswarp_result(__crosswarp_kernel_failure());
}

__CROSSWARP_API cudaError_t cudaStreamQuery(cudaStream_t stream) {
  stream = __crosswarp_stream(stream);
  const cudaError_t error = __crosswarp_refuse_listed_capture(stream);
  return error ? __crosswarp_fail(error) : __CROSSWARP_FORWARD(StreamQuery, stream);
}

__CROSSWARP_API cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned int *flags) {
  if (!flags || __crosswarp_stream(stream))
    return __CROSSWARP_FORWARD(StreamGetFlags, __crosswarp_stream(stream), flags);
  *flags = cudaStreamDefault;
  return __crosswarp_result(__crosswarp_ready());
}

__CROSSWARP_API cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
  return __CROSSWARP_FORWARD(StreamGetPriority, __crosswarp_stream(stream), priority);
}

__CROSSWARP_API cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device) {
  return __CROSSWARP_FORWARD(StreamGetDevice, __crosswarp_stream(stream), device);
}

// Hints about caches and scheduling. An AMD GPU has no use for them, so they are only checked and kept.
struct __crosswarp_hints {
  struct cudaAccessPolicyWindow window;
  enum cudaSynchronizationPolicy policy;
  cudaLaunchMemSyncDomain domain;
  cudaLaunchMemSyncDomainMap domain_map;
  int priority;
  unsigned carveout;
};

// Gives where a hint is kept, or null if `id` is no hint.
__CROSSWARP_API void *__crosswarp_hint(struct __crosswarp_hints *hints, cudaLaunchAttributeID id, size_t *size) {
  switch (id) {
  case cudaLaunchAttributeAccessPolicyWindow: *size = sizeof hints->window; return &hints->window;
  case cudaLaunchAttributeSynchronizationPolicy: *size = sizeof hints->policy; return &hints->policy;
  case cudaLaunchAttributeMemSyncDomain: *size = sizeof hints->domain; return &hints->domain;
  case cudaLaunchAttributeMemSyncDomainMap: *size = sizeof hints->domain_map; return &hints->domain_map;
  case cudaLaunchAttributePriority: *size = sizeof hints->priority; return &hints->priority;
  case cudaLaunchAttributePreferredSharedMemoryCarveout: *size = sizeof hints->carveout; return &hints->carveout;
  default: return NULL;
  }
}

__CROSSWARP_API cudaError_t __crosswarp_get_hint(struct __crosswarp_hints *hints, cudaLaunchAttributeID id,
                                                 cudaLaunchAttributeValue *value) {
  size_t size = 0;
  const void *kept = __crosswarp_hint(hints, id, &size);
  if (!kept || !value) return cudaErrorInvalidValue;
  __builtin_memcpy(value, kept, size);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_set_hint(struct __crosswarp_hints *hints, cudaLaunchAttributeID id,
                                                 const cudaLaunchAttributeValue *value) {
  size_t size = 0;
  void *kept = __crosswarp_hint(hints, id, &size);
  if (!kept || !value) return cudaErrorInvalidValue;
  if (id == cudaLaunchAttributeAccessPolicyWindow &&
      !(value->accessPolicyWindow.hitRatio >= 0 && value->accessPolicyWindow.hitRatio <= 1))
    return cudaErrorInvalidValue;
  if (id == cudaLaunchAttributeSynchronizationPolicy && (unsigned)value->syncPolicy - 1 >= cudaSyncPolicyBlockingSync)
    return cudaErrorInvalidValue;
  __builtin_memcpy(kept, value, size);
  return cudaSuccess;
}

struct __crosswarp_stream_record {
  unsigned long long id;
  size_t replaced_tips; // See capture.h.
  struct __crosswarp_hints hints;
};

// A thread that has ended leaves its records to the next with the same address.
__CROSSWARP_API const void *__crosswarp_own_hints_key(int owner) {
  struct __crosswarp_thread *thread = __crosswarp_this_thread();
  for (int i = 0; !thread->has_stream_hints && i < __crosswarp_context_count(); i++)
    __crosswarp_forget(__CROSSWARP_STREAM_HINTS, (const char *)thread + i);
  thread->has_stream_hints = 1;
  return (const char *)thread + owner;
}

__CROSSWARP_API cudaError_t __crosswarp_get_stream(struct __crosswarp_stream_record **record, cudaStream_t stream) {
  struct __crosswarp_stream_record fresh;
  int device = 0;
  const void *key = stream = __crosswarp_stream(stream);
  cudaError_t error = __CROSSWARP_HIP(StreamGetDevice, stream, &device);
  if (error) return error;
  const struct CUctx_st *context = __crosswarp_owner_of(__CROSSWARP_STREAM, stream);
  const int owner = __crosswarp_number_of(context ? context : __crosswarp_context_on(device));
  if (!stream) key = __crosswarp_device_key(owner);
  if (stream == cudaStreamPerThread) key = __crosswarp_own_hints_key(owner);
  __CROSSWARP_CLEAR(fresh);
  fresh.id = __crosswarp_new_id();
  fresh.hints.policy = cudaSyncPolicyAuto;
  __crosswarp_try(__crosswarp_hipStreamGetPriority(stream, &fresh.hints.priority));
  *record = (struct __crosswarp_stream_record *)__crosswarp_remember(__CROSSWARP_STREAM_HINTS, key, owner, &fresh,
                                                                     sizeof fresh);
  return *record ? cudaSuccess : cudaErrorMemoryAllocation;
}

__CROSSWARP_API cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) {
  struct __crosswarp_stream_record *record = NULL;
  cudaError_t error = id ? __crosswarp_get_stream(&record, stream) : cudaErrorInvalidValue;
  if (!error) *id = record->id;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID id,
                                                   cudaStreamAttrValue *value) {
  struct __crosswarp_stream_record *record = NULL;
  cudaError_t error = __crosswarp_get_stream(&record, stream);
  return __crosswarp_result(error ? error : __crosswarp_get_hint(&record->hints, id, value));
}

__CROSSWARP_API cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID id,
                                                   const cudaStreamAttrValue *value) {
  struct __crosswarp_stream_record *record = NULL;
  cudaError_t error = __crosswarp_get_stream(&record, stream);
  return __crosswarp_result(error ? error : __crosswarp_set_hint(&record->hints, id, value));
}

__CROSSWARP_API cudaError_t cudaStreamCopyAttributes(cudaStream_t target, cudaStream_t source) {
  struct __crosswarp_stream_record *to = NULL, *from = NULL;
  cudaError_t error = __crosswarp_get_stream(&to, target);
  if (!error) error = __crosswarp_get_stream(&from, source);
  if (!error) to->hints = from->hints;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  stream = __crosswarp_stream(stream);
  const cudaError_t error = __CROSSWARP_QUEUE(stream, LaunchHostFunc, stream, function, data);
  if (!error) __crosswarp_after_host_function(stream);
  return __crosswarp_result(error);
}

struct __crosswarp_callback {
  cudaStreamCallback_t function;
  cudaStream_t stream; // As the program named it, which HIP would not hand back.
  void *data;
};

__CROSSWARP_API void __crosswarp_run_callback(void *pending) {
  struct __crosswarp_callback callback = *(struct __crosswarp_callback *)pending;
  __crosswarp_free(pending);
  __crosswarp_kernel_failure();
  callback.function(callback.stream, __crosswarp_sticky_error(), callback.data);
}

__CROSSWARP_API cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data,
                                                  unsigned int flags) {
  const struct __crosswarp_callback callback = {function, stream, data};
  cudaError_t error =
      !function || flags ? cudaErrorInvalidValue : __crosswarp_refuse_capture(__crosswarp_stream(stream));
  if (error) return __crosswarp_fail(error);
  struct __crosswarp_callback *pending = (struct __crosswarp_callback *)__builtin_malloc(sizeof callback);
  if (!pending) return __crosswarp_fail(cudaErrorMemoryAllocation);
  *pending = callback;
  error = cudaLaunchHostFunc(stream, __crosswarp_run_callback, pending);
  if (error) __crosswarp_free(pending);
  return error;
}
