// The driver's contexts and its view of devices. All contexts of a device share its memory, streams and modules.
//
// As everywhere in this folder, a helper that gives a cudaError_t has recorded it, like a public runtime function.
#pragma once
#include <crosswarp/runtime/driver/types.h>
#include <cuda_runtime_api.h>

struct CUctx_st {
  unsigned long long id;
  int device, is_primary, references;
  unsigned flags;
};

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

// A primary context is kept under its device's key, and any other under its own address.
__CROSSWARP_API CUcontext __crosswarp_make_context(int device, int is_primary, unsigned flags) {
  const struct CUctx_st made = {__crosswarp_new_id(), device, is_primary, 0, flags};
  return (CUcontext)__crosswarp_remember(__CROSSWARP_CONTEXT, is_primary ? __crosswarp_device_key(device) : NULL,
                                         __CROSSWARP_NO_DEVICE, &made, sizeof made);
}

__CROSSWARP_API CUcontext __crosswarp_primary(int device) {
  CUcontext found = (CUcontext)__crosswarp_find(__CROSSWARP_CONTEXT, __crosswarp_device_key(device));
  return found ? found : __crosswarp_make_context(device, 1, 0);
}

__CROSSWARP_API int __crosswarp_is_context(CUcontext context) {
  for (int device = 0; context && device < __crosswarp_joined->device_count; device++)
    if (context == __crosswarp_find(__CROSSWARP_CONTEXT, __crosswarp_device_key(device))) return 1;
  return __crosswarp_find(__CROSSWARP_CONTEXT, context) != NULL;
}

// cudaSetDevice changes only HIP's device, and so puts that device's primary context in the place of the top one.
__CROSSWARP_API CUcontext __crosswarp_current_context(void) {
  const struct __crosswarp_thread *thread = __crosswarp_this_thread();
  CUcontext top = thread->context_depth ? thread->contexts[thread->context_depth - 1].context : NULL;
  const int device = __crosswarp_current_device();
  if (top && top->device == device) return top;
  return top || __crosswarp_stage() >= 0 ? __crosswarp_primary(device) : NULL;
}

__CROSSWARP_API cudaError_t __crosswarp_push_context(CUcontext context) {
  struct __crosswarp_thread *thread = __crosswarp_this_thread();
  if (!__crosswarp_is_context(context))
    return __crosswarp_fail(context ? cudaErrorDeviceUninitialized : cudaErrorInvalidValue);
  if (thread->context_depth == __CROSSWARP_CONTEXT_DEPTH) return __crosswarp_fail(cudaErrorMemoryAllocation);
  thread->contexts[thread->context_depth].context = context;
  thread->contexts[thread->context_depth++].device_before = __crosswarp_current_device();
  __crosswarp_hipSetDevice(context->device);
  __crosswarp_warm(context->device);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_pop_context(CUcontext *popped) {
  struct __crosswarp_thread *thread = __crosswarp_this_thread();
  CUcontext context = __crosswarp_current_context();
  if (!context) return __crosswarp_fail(cudaErrorDeviceUninitialized);
  if (popped) *popped = context;
  if (thread->context_depth) __crosswarp_hipSetDevice(thread->contexts[--thread->context_depth].device_before);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_set_context(CUcontext context) {
  if (context && !__crosswarp_is_context(context)) return __crosswarp_fail(cudaErrorDeviceUninitialized);
  if (__crosswarp_this_thread()->context_depth) __crosswarp_pop_context(NULL);
  return context ? __crosswarp_push_context(context) : cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_create_context(CUcontext *context, const CUctxCreateParams *parameters,
                                                       unsigned flags, int device) {
  if (parameters && (parameters->numExecAffinityParams || parameters->cigParams))
    return __crosswarp_fail(cudaErrorUnsupportedExecAffinity);
  cudaError_t error = context ? cudaInitDevice(device, flags, cudaInitDeviceFlagsAreValid) : __crosswarp_invalid();
  if (error) return error;
  *context = __crosswarp_make_context(device, 0, flags);
  return *context ? __crosswarp_push_context(*context) : __crosswarp_fail(cudaErrorMemoryAllocation);
}

// Another thread may still have the context on its stack, so its few bytes are unlinked and never freed.
__CROSSWARP_API cudaError_t __crosswarp_destroy_context(CUcontext context) {
  if (!__crosswarp_find(__CROSSWARP_CONTEXT, context))
    return __crosswarp_fail(context ? cudaErrorDeviceUninitialized : cudaErrorInvalidValue);
  if (__crosswarp_current_context() == context) {
    __crosswarp_hipDeviceSynchronize();
    __crosswarp_pop_context(NULL);
  }
  __crosswarp_unlink(__CROSSWARP_CONTEXT, context);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_get_primary(CUcontext *context, int device) {
  cudaError_t error = context ? __crosswarp_check_device(device) : cudaErrorInvalidValue;
  if (!error && !(*context = __crosswarp_primary(device))) error = cudaErrorMemoryAllocation;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t __crosswarp_retain_primary(CUcontext *context, int device) {
  cudaError_t error = __crosswarp_get_primary(context, device);
  if (!error) __atomic_add_fetch(&(*context)->references, 1, __ATOMIC_RELAXED);
  return error;
}

__CROSSWARP_API cudaError_t __crosswarp_release_primary(int device) {
  CUcontext context = NULL;
  cudaError_t error = __crosswarp_get_primary(&context, device);
  if (error || __atomic_sub_fetch(&context->references, 1, __ATOMIC_RELAXED) >= 0) return error;
  __atomic_add_fetch(&context->references, 1, __ATOMIC_RELAXED);
  return __crosswarp_fail(cudaErrorDeviceUninitialized);
}

__CROSSWARP_API cudaError_t __crosswarp_primary_state(int device, unsigned *flags, int *active) {
  CUcontext context = NULL;
  cudaError_t error = flags && active ? __crosswarp_get_primary(&context, device) : __crosswarp_invalid();
  if (error) return error;
  *flags = context->flags;
  *active = __atomic_load_n(&context->references, __ATOMIC_RELAXED) > 0 || __crosswarp_stage() >= 0;
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_set_context_flags(CUcontext context, unsigned flags) {
  cudaError_t error = cudaInitDevice(context->device, flags, cudaInitDeviceFlagsAreValid);
  if (!error) context->flags = flags;
  return error;
}

__CROSSWARP_API cudaError_t __crosswarp_set_primary_flags(int device, unsigned flags) {
  CUcontext context = NULL;
  cudaError_t error = __crosswarp_get_primary(&context, device);
  return error ? error : __crosswarp_set_context_flags(context, flags);
}

__CROSSWARP_API cudaError_t __crosswarp_reset_primary(int device) {
  cudaError_t error = __crosswarp_check_device(device);
  if (error) return __crosswarp_fail(error);
  const int current = __crosswarp_current_device();
  __crosswarp_hipSetDevice(device);
  error = cudaDeviceReset();
  __crosswarp_hipSetDevice(current);
  return error;
}

__CROSSWARP_API cudaError_t __crosswarp_context_id(CUcontext context, unsigned long long *id) {
  if (!context) context = __crosswarp_current_context();
  return __crosswarp_is_context(context) ? __crosswarp_give(id, &context->id, sizeof *id)
                                         : __crosswarp_fail(cudaErrorDeviceUninitialized);
}

// Gives an invalid device for an invalid context.
__CROSSWARP_API int __crosswarp_device_of(CUcontext context) {
  return __crosswarp_is_context(context) ? context->device : cudaInvalidDeviceId;
}

__CROSSWARP_API CUcontext __crosswarp_context_on(int device) {
  CUcontext current = __crosswarp_current_context();
  return current && current->device == device ? current : __crosswarp_primary(device);
}

__CROSSWARP_API cudaError_t __crosswarp_stream_context(CUstream stream, CUcontext *context, CUgreenCtx *green) {
  int device = 0;
  cudaError_t error = __CROSSWARP_ASK(StreamGetDevice, __crosswarp_stream(stream), &device);
  if (green) *green = NULL;
  return error ? __crosswarp_fail(error) : __crosswarp_give_pointer((void *)context, __crosswarp_context_on(device));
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
