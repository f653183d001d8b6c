// The driver's contexts and its view of devices.
//
// As everywhere in this folder, a helper that gives a cudaError_t has recorded it, like a public runtime function.
#pragma once
#include <crosswarp/runtime/driver/types.h>
#include <cuda_runtime_api.h>

__CROSSWARP_API cudaError_t __crosswarp_give(void *out, const void *value, size_t size) {
  if (!out) return __crosswarp_invalid();
  __builtin_memcpy(out, value, size);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_give_int(void *out, int value) {
  return __crosswarp_give(out, &value, sizeof value);
}

__CROSSWARP_API cudaError_t __crosswarp_give_pointer(void *out, const void *value) {
  return __crosswarp_give(out, (const void *)&value, sizeof value);
}

__CROSSWARP_API int __crosswarp_is_context(CUcontext context) {
  const size_t offset = (size_t)context - (size_t)__crosswarp_joined->contexts;
  return offset % sizeof *context == 0 && offset / sizeof *context < (size_t)__crosswarp_context_count() &&
         (__crosswarp_is_primary(context) || __crosswarp_is_active(context));
}

__CROSSWARP_API cudaError_t __crosswarp_check_context(CUcontext context) {
  if (__crosswarp_is_context(context)) return cudaSuccess;
  return __crosswarp_fail(context ? cudaErrorDeviceUninitialized : cudaErrorInvalidValue);
}

// Gives null if the thread has none. A destroyed one stays current until it is popped.
__CROSSWARP_API CUcontext __crosswarp_current_context(void) {
  const struct __crosswarp_thread *thread = __crosswarp_this_thread();
  if (!thread->context_depth || __crosswarp_top_is_destroyed(thread)) return __crosswarp_top_context(thread);
  return __crosswarp_context_at(__crosswarp_current_owner());
}

// A primary context that was reset starts afresh for those who still retain it.
__CROSSWARP_API cudaError_t __crosswarp_require_context(void) {
  CUcontext context = __crosswarp_current_context();
  if (!context) return __crosswarp_fail(cudaErrorDeviceUninitialized);
  if (__crosswarp_top_is_destroyed(__crosswarp_this_thread())) return __crosswarp_fail(cudaErrorContextIsDestroyed);
  if (__crosswarp_is_active(context)) return cudaSuccess;
  if (!__atomic_load_n(&context->references, __ATOMIC_RELAXED)) return __crosswarp_fail(cudaErrorContextIsDestroyed);
  __atomic_store_n(&context->is_active, 1, __ATOMIC_RELEASE);
  return cudaSuccess;
}

// The next call of the runtime API has nothing to do if the new top is a context that it can use as it is.
__CROSSWARP_API void __crosswarp_note_new_top(const struct __crosswarp_thread *thread) {
  const struct CUctx_st *top = __crosswarp_top_context(thread);
  if (!top || (__crosswarp_is_primary(top) ? !__crosswarp_is_held(top) : __crosswarp_top_is_destroyed(thread)))
    __crosswarp_doubt_bindings();
}

__CROSSWARP_API void __crosswarp_put_on_top(struct __crosswarp_thread *thread, CUcontext context) {
  thread->contexts[thread->context_depth - 1].context = context;
  thread->contexts[thread->context_depth - 1].id = __atomic_load_n(&context->id, __ATOMIC_RELAXED);
  __crosswarp_hipSetDevice(context->device);
  __crosswarp_warm(context->device);
  __crosswarp_note_new_top(thread);
}

__CROSSWARP_API cudaError_t __crosswarp_push_context(CUcontext context) {
  struct __crosswarp_thread *thread = __crosswarp_this_thread();
  const cudaError_t error = __crosswarp_check_context(context);
  if (error) return error;
  if (thread->context_depth == __CROSSWARP_CONTEXT_DEPTH) return __crosswarp_fail(cudaErrorMemoryAllocation);
  thread->contexts[thread->context_depth++].device_before = __crosswarp_current_device();
  __crosswarp_put_on_top(thread, context);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_pop_context(CUcontext *popped) {
  struct __crosswarp_thread *thread = __crosswarp_this_thread();
  if (!thread->context_depth) return __crosswarp_fail(cudaErrorDeviceUninitialized);
  if (popped) *popped = __crosswarp_current_context();
  __crosswarp_hipSetDevice(thread->contexts[--thread->context_depth].device_before);
  __crosswarp_note_new_top(thread);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_set_context(CUcontext context) {
  struct __crosswarp_thread *thread = __crosswarp_this_thread();
  if (!thread->context_depth) return context ? __crosswarp_push_context(context) : cudaSuccess;
  if (!context) return __crosswarp_pop_context(NULL);
  const cudaError_t error = __crosswarp_check_context(context);
  if (!error) __crosswarp_put_on_top(thread, context);
  return error;
}

// Takes the first free place after the primary contexts. Gives null if there is none.
__CROSSWARP_API CUcontext __crosswarp_new_context(int device) {
  struct __crosswarp_process *process = __crosswarp_joined;
  int number = process->device_count;
  __crosswarp_lock(&process->contexts_lock);
  while (number < __CROSSWARP_CONTEXTS && __crosswarp_is_active(__crosswarp_context_at(number))) number++;
  CUcontext context = number < __CROSSWARP_CONTEXTS ? __crosswarp_context_at(number) : NULL;
  if (context) {
    __crosswarp_renew_context(context, device);
    __atomic_store_n(&context->is_active, 1, __ATOMIC_RELEASE);
    for (int i = 0; i < process->device_count && __crosswarp_has_only_primaries(); i++) // None has kept track so far.
      __atomic_store_n(&process->contexts[i].settings.uses_default_streams,
                       __crosswarp_is_active(&process->contexts[i]), __ATOMIC_RELAXED);
    __atomic_store_n(&process->has_created_contexts, 1, __ATOMIC_RELAXED);
    if (number == process->context_count) __atomic_store_n(&process->context_count, number + 1, __ATOMIC_RELEASE);
  }
  __crosswarp_unlock(&process->contexts_lock);
  return context;
}

__CROSSWARP_API cudaError_t __crosswarp_create_context(CUcontext *context, const CUctxCreateParams *parameters,
                                                       unsigned flags, int device) {
  if (parameters && (parameters->numExecAffinityParams || parameters->cigParams))
    return __crosswarp_fail(cudaErrorUnsupportedExecAffinity);
  cudaError_t error = context ? __crosswarp_check_device(device) : cudaErrorInvalidValue;
  CUcontext made = error ? NULL : __crosswarp_new_context(device);
  if (!made) return __crosswarp_fail(error ? error : cudaErrorMemoryAllocation);
  error = __crosswarp_set_flags(made, flags);
  if (!error) error = __crosswarp_push_context(made);
  if (error)
    __atomic_store_n(&made->is_active, 0, __ATOMIC_RELEASE);
  else
    *context = made;
  return error;
}

__CROSSWARP_API cudaError_t __crosswarp_destroy_context(CUcontext context) {
  const cudaError_t error = __crosswarp_check_context(context);
  if (error) return error;
  if (__crosswarp_is_primary(context)) return __crosswarp_fail(cudaErrorDeviceUninitialized);
  if (__crosswarp_current_context() == context) __crosswarp_pop_context(NULL);
  __crosswarp_reset_context(context);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_get_primary(CUcontext *context, int device) {
  cudaError_t error = context ? __crosswarp_check_device(device) : cudaErrorInvalidValue;
  if (!error) *context = __crosswarp_context_at(device);
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t __crosswarp_retain_primary(CUcontext *context, int device) {
  const cudaError_t error = __crosswarp_get_primary(context, device);
  if (error) return error;
  CUcontext primary = *context;
  __crosswarp_lock(&primary->lock);
  __atomic_add_fetch(&primary->references, 1, __ATOMIC_RELAXED);
  __atomic_store_n(&primary->is_active, 1, __ATOMIC_RELEASE);
  __crosswarp_unlock(&primary->lock);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_release_primary(int device) {
  CUcontext primary = NULL;
  const cudaError_t error = __crosswarp_get_primary(&primary, device);
  if (error) return error;
  __crosswarp_lock(&primary->lock);
  const int was_retained = primary->references > 0;
  if (was_retained && !__atomic_sub_fetch(&primary->references, 1, __ATOMIC_RELAXED) && !__crosswarp_is_held(primary))
    __crosswarp_end_context(primary);
  __crosswarp_unlock(&primary->lock);
  return was_retained ? cudaSuccess : __crosswarp_fail(cudaErrorDeviceUninitialized);
}

__CROSSWARP_API cudaError_t __crosswarp_primary_state(int device, unsigned *flags, int *active) {
  CUcontext primary = NULL;
  const cudaError_t error = flags && active ? __crosswarp_get_primary(&primary, device) : __crosswarp_invalid();
  if (!error) *flags = primary->settings.flags, *active = __crosswarp_is_active(primary);
  return error;
}

__CROSSWARP_API cudaError_t __crosswarp_set_primary_flags(int device, unsigned flags) {
  CUcontext primary = NULL;
  const cudaError_t error = __crosswarp_get_primary(&primary, device);
  return error ? error : __crosswarp_set_flags(primary, flags);
}

__CROSSWARP_API cudaError_t __crosswarp_reset_primary(int device) {
  CUcontext primary = NULL;
  const cudaError_t error = __crosswarp_get_primary(&primary, device);
  if (!error) __crosswarp_reset_context(primary);
  return error;
}

__CROSSWARP_API cudaError_t __crosswarp_context_id(CUcontext context, unsigned long long *id) {
  const cudaError_t error = context ? __crosswarp_check_context(context) : __crosswarp_require_context();
  return error ? error : __crosswarp_give(id, &(context ? context : __crosswarp_current_context())->id, sizeof *id);
}

// These two take null for the current context.
__CROSSWARP_API cudaError_t __crosswarp_context_device(CUdevice *device, CUcontext context) {
  const cudaError_t error = context ? __crosswarp_check_context(context) : __crosswarp_require_context();
  return error ? error : __crosswarp_give_int(device, (context ? context : __crosswarp_current_context())->device);
}

__CROSSWARP_API cudaError_t __crosswarp_synchronize_context(CUcontext context) {
  cudaError_t error = context ? __crosswarp_check_context(context) : __crosswarp_require_context();
  if (error) return error;
  const struct __crosswarp_visit before = __crosswarp_enter_context(context ? context : __crosswarp_current_context());
  error = cudaDeviceSynchronize();
  __crosswarp_leave_context(before);
  return error;
}

// Gives an invalid device for an invalid context.
__CROSSWARP_API int __crosswarp_device_of(CUcontext context) {
  return __crosswarp_is_context(context) ? context->device : cudaInvalidDeviceId;
}

__CROSSWARP_API cudaError_t __crosswarp_stream_context(CUstream stream, CUcontext *context, CUgreenCtx *green) {
  int device = 0;
  cudaError_t error = (size_t)stream <= (size_t)cudaStreamPerThread ? __crosswarp_require_context() : cudaSuccess;
  if (__crosswarp_is_retired(&__crosswarp_joined->retired_streams, stream))
    error = __crosswarp_fail(cudaErrorInvalidResourceHandle);
  if (!error) error = __crosswarp_result(__CROSSWARP_ASK(StreamGetDevice, __crosswarp_stream(stream), &device));
  if (error) return error;
  if (green) *green = NULL;
  CUcontext owner = __crosswarp_owner_of(__CROSSWARP_STREAM, stream);
  return __crosswarp_give_pointer((void *)context, owner ? owner : __crosswarp_context_on(device));
}

__CROSSWARP_API cudaError_t __crosswarp_get_device(CUdevice *device, int ordinal) {
  cudaError_t error = __crosswarp_check_device(ordinal);
  return error ? __crosswarp_fail(error) : __crosswarp_give_int(device, ordinal);
}

__CROSSWARP_API cudaError_t __crosswarp_get_property(void *out, size_t offset, size_t size, int device) {
  const struct __crosswarp_gpu *gpu = NULL;
  cudaError_t error = __crosswarp_get_gpu(&gpu, device);
  return error ? __crosswarp_fail(error) : __crosswarp_give(out, (const char *)gpu + offset, size);
}

__CROSSWARP_API cudaError_t __crosswarp_device_name(char *name, int length, int device) {
  const struct __crosswarp_gpu *gpu = NULL;
  cudaError_t error = name && length > 0 ? __crosswarp_get_gpu(&gpu, device) : cudaErrorInvalidValue;
  if (!error) __builtin_snprintf(name, (size_t)length, "%s", gpu->name);
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t __crosswarp_compute_capability(int *major, int *minor, int device) {
  cudaError_t error = cudaDeviceGetAttribute(major, cudaDevAttrComputeCapabilityMajor, device);
  return error ? error : cudaDeviceGetAttribute(minor, cudaDevAttrComputeCapabilityMinor, device);
}

__CROSSWARP_API cudaError_t __crosswarp_error_name(CUresult error, const char **name) {
  switch (error) {
#define __CROSSWARP_ERROR(error, number)                                                                               \
  case error: return __crosswarp_give_pointer((void *)name, #error);
#include <crosswarp/runtime/driver/errors.def>
#undef __CROSSWARP_ERROR
  default:
    if (name) *name = NULL;
    return __crosswarp_invalid();
  }
}

// An error that the runtime lacks is described by its name.
__CROSSWARP_API cudaError_t __crosswarp_error_string(CUresult error, const char **text) {
  cudaError_t unknown = __crosswarp_error_name(error, text);
  if (!unknown && *cudaGetErrorName((cudaError_t)error) == 'c') *text = cudaGetErrorString((cudaError_t)error);
  return unknown;
}
