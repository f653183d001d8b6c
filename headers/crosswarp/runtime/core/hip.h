// How the headers call AMD's HIP runtime: its errors, and the last error of each thread.
//
// HIP numbers its errors as CUDA does, with the few exceptions below. A helper returns its error and leaves the last
// error alone. A public function passes its outcome through __crosswarp_result exactly once.
#pragma once
#include <crosswarp/runtime/core/binding.h>
#include <crosswarp/runtime/core/failures.h>
#include <crosswarp/runtime/types/execution.h>

// Calls hipName, unless the runtime refuses all calls, and gives CUDA's error.
#define __CROSSWARP_HIP(name, ...)                                                                                     \
  (__crosswarp_usable() ? __crosswarp_outcome(__crosswarp_hip##name(__VA_ARGS__)) : __crosswarp_refused())

// The same as the whole of a public function.
#define __CROSSWARP_FORWARD(name, ...) __crosswarp_result(__CROSSWARP_HIP(name, __VA_ARGS__))

// Calls hipName if there is a device, for what needs no context.
#define __CROSSWARP_ASK(name, ...)                                                                                     \
  (__crosswarp_present() ? __crosswarp_refused() : __crosswarp_translate(__crosswarp_hip##name(__VA_ARGS__)))

__CROSSWARP_API cudaError_t __crosswarp_sticky_error(void) {
  int sticky_error = __atomic_load_n(&__crosswarp_this_process()->sticky_error, __ATOMIC_RELAXED);
  return sticky_error > 0 ? (cudaError_t)sticky_error : cudaSuccess;
}

// Lets a compiler see that a failure is one, or it would warn of results that a failed call leaves unset.
__CROSSWARP_API cudaError_t __crosswarp_nonzero_error(cudaError_t error) { return error ? error : cudaErrorUnknown; }

// If the process refuses nothing, then it is the thread's context that does.
__CROSSWARP_API cudaError_t __crosswarp_refused(void) {
  const cudaError_t sticky_error = __crosswarp_sticky_error();
  return sticky_error ? sticky_error : cudaErrorContextIsDestroyed;
}

__CROSSWARP_API cudaError_t __crosswarp_ready(void) {
  return __crosswarp_usable() ? cudaSuccess : __crosswarp_refused();
}

// The errors of a failed kernel, which every later call repeats until cudaDeviceReset.
__CROSSWARP_API int __crosswarp_is_sticky(int error) {
  return error == cudaErrorECCUncorrectable || error == cudaErrorIllegalAddress || error == cudaErrorLaunchTimeout ||
         error == cudaErrorAssert || (error >= cudaErrorHardwareStackError && error <= cudaErrorLaunchFailure);
}

// Asking about devices, or resetting one, needs no context and goes on after a sticky error.
__CROSSWARP_API cudaError_t __crosswarp_present(void) {
  int sticky_error = __crosswarp_stage();
  if (__builtin_expect(!sticky_error, 1)) return cudaSuccess;
  if (sticky_error == __CROSSWARP_NOT_STARTED) sticky_error = __crosswarp_start();
  return __crosswarp_is_sticky(sticky_error) ? cudaSuccess : (cudaError_t)sticky_error;
}

__CROSSWARP_COLD cudaError_t __crosswarp_translate_failure(int error) {
  __crosswarp_try(error);
  if (__crosswarp_is_sticky(error))
    __atomic_store_n(&__crosswarp_this_process()->sticky_error, error, __ATOMIC_RELAXED);
  switch (error) {
  case 709: return cudaErrorInvalidResourceHandle; // HIP blames the context for a stream or event that is gone.
  case 911: return cudaErrorInvalidChannelDescriptor;
  case 912: return cudaErrorInvalidTexture;
  default: return error > cudaErrorGraphExecUpdateFailure ? cudaErrorUnknown : (cudaError_t)error;
  }
}

__CROSSWARP_API cudaError_t __crosswarp_translate(int error) {
  return __builtin_expect(error, 0) ? __crosswarp_nonzero_error(__crosswarp_translate_failure(error)) : cudaSuccess;
}

// The same for a call that needs a context, which is also when a program learns that a kernel has failed.
__CROSSWARP_API cudaError_t __crosswarp_outcome(int status) {
  const cudaError_t error = __crosswarp_translate(status), failure = __crosswarp_kernel_failure();
  return failure ? failure : error;
}

__CROSSWARP_COLD void __crosswarp_record_error(cudaError_t error) {
  struct __crosswarp_thread *thread = __crosswarp_this_thread();
  thread->error_before = thread->last_error;
  if (error != cudaErrorNotReady) thread->last_error = error;
}

__CROSSWARP_API cudaError_t __crosswarp_fail(cudaError_t error) {
  __crosswarp_record_error(error);
  return error;
}

__CROSSWARP_API cudaError_t __crosswarp_result(cudaError_t error) {
  return __builtin_expect(error, 0) ? __crosswarp_fail(error) : cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_invalid(void) { return __crosswarp_fail(cudaErrorInvalidValue); }

__CROSSWARP_API cudaError_t __crosswarp_check_device(int device) {
  cudaError_t error = __crosswarp_present();
  return !error && (unsigned)device >= (unsigned)__crosswarp_joined->device_count ? cudaErrorInvalidDevice : error;
}

__CROSSWARP_API cudaError_t __crosswarp_check_handle(enum __crosswarp_kind kind, const void *handle) {
  cudaError_t error = __crosswarp_ready();
  return error || __crosswarp_find(kind, handle) ? error : cudaErrorInvalidResourceHandle;
}

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define __CROSSWARP_FILE_IS_PER_THREAD 1
#else
#define __CROSSWARP_FILE_IS_PER_THREAD 0
#endif

// Set inside an entry point that was asked for with the other default stream than this file's. In a file that hands out
// none, the compiler sees that it is always zero.
static __thread __attribute__((unused)) int __crosswarp_takes_other_default;
#define __CROSSWARP_PER_THREAD (__CROSSWARP_FILE_IS_PER_THREAD != __crosswarp_takes_other_default)

// HIP 6 takes cudaStreamLegacy for an address in many calls, so the legacy stream is always given as null.
__CROSSWARP_API cudaStream_t __crosswarp_stream(cudaStream_t stream) {
  if ((size_t)stream > (size_t)cudaStreamPerThread) return stream;
  __crosswarp_note_default_stream();
  if (!stream && __CROSSWARP_PER_THREAD) return cudaStreamPerThread;
  return stream == cudaStreamLegacy ? NULL : stream;
}
