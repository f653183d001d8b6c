// Defines the driver's functions from their table, and finds them by name.
#pragma once
#include <crosswarp/runtime/driver/arrays.h>
#include <crosswarp/runtime/driver/execution.h>
#include <crosswarp/runtime/driver/link.h>
#include <crosswarp/runtime/driver/stream_values.h>
#include <crosswarp/runtime/driver/virtual_memory.h>

enum __crosswarp_need { __CROSSWARP_NEEDS_NOTHING, __CROSSWARP_NEEDS_INIT, __CROSSWARP_NEEDS_CONTEXT };

// The table hands the program's structures on as their twins of the runtime API. This hides that from alias analysis.
__CROSSWARP_API void __crosswarp_forget_types(void) { __asm__ __volatile__("" : : : "memory"); }

// __crosswarp_driver_result must follow, whatever this gives.
__CROSSWARP_API cudaError_t __crosswarp_driver_enter(enum __crosswarp_need need) {
  __crosswarp_this_thread()->driver_calls++; // First, since another library may have started the process's state.
  const int stage = __crosswarp_stage();
  __crosswarp_forget_types();
  if (need == __CROSSWARP_NEEDS_NOTHING) return cudaSuccess;
  if (stage == __CROSSWARP_NOT_STARTED || __crosswarp_present()) return __crosswarp_fail(cudaErrorInitializationError);
  return need == __CROSSWARP_NEEDS_CONTEXT && !__crosswarp_is_bound() ? __crosswarp_require_context() : cudaSuccess;
}

// The driver's errors are not the runtime's last error, and it has no names for the finer kinds of invalid value.
__CROSSWARP_COLD CUresult __crosswarp_driver_failure(cudaError_t error) {
  struct __crosswarp_thread *thread = __crosswarp_this_thread();
  thread->last_error = thread->error_before;
  switch (error) {
  case cudaErrorInvalidSymbol: return CUDA_ERROR_NOT_FOUND;
  case cudaErrorInvalidDeviceFunction: return CUDA_ERROR_INVALID_HANDLE;
  case cudaErrorInsufficientDriver: return CUDA_ERROR_SYSTEM_DRIVER_MISMATCH;
  default:
    return error >= cudaErrorInvalidConfiguration && error < cudaErrorNoDevice ? CUDA_ERROR_INVALID_VALUE
                                                                               : (CUresult)error;
  }
}

__CROSSWARP_API CUresult __crosswarp_driver_result(cudaError_t error) {
  __crosswarp_this_thread()->driver_calls--;
  __crosswarp_forget_types();
  return error ? (CUresult)__crosswarp_nonzero_error((cudaError_t)__crosswarp_driver_failure(error)) : CUDA_SUCCESS;
}

__CROSSWARP_API cudaError_t __crosswarp_find_entry(const char *name, void **function, int version, cuuint64_t flags,
                                                   void *status);

// Each is declared first, since loadable/ renames some, and gcc renames only a declaration.
#define __CROSSWARP_DRIVER(need, name, parameters, call)                                                               \
  __CROSSWARP_API CUresult name parameters;                                                                            \
  __CROSSWARP_API CUresult name parameters {                                                                           \
    cudaError_t sticky_error = __crosswarp_driver_enter(__CROSSWARP_NEEDS_##need);                                     \
    return __crosswarp_driver_result(sticky_error ? sticky_error : (call));                                            \
  }
#include <crosswarp/runtime/driver/functions.def>
#undef __CROSSWARP_DRIVER

#define __CROSSWARP_UNSUPPORTED(name, reason)                                                                          \
  __CROSSWARP_REFUSE(CUresult, name, __CROSSWARP_NO_##reason, CUDA_ERROR_NOT_SUPPORTED)
#include <crosswarp/runtime/driver/unsupported.def>
#undef __CROSSWARP_UNSUPPORTED

// Each function has a twin, whose null stream is the default stream that this file does not have.
#define __CROSSWARP_DRIVER(need, name, parameters, call)                                                               \
  __CROSSWARP_API CUresult __crosswarp_twin_of_##name parameters {                                                     \
    cudaError_t twin_error = __crosswarp_driver_enter(__CROSSWARP_NEEDS_##need);                                       \
    __crosswarp_takes_other_default = 1;                                                                               \
    if (!twin_error) twin_error = (call);                                                                              \
    __crosswarp_takes_other_default = 0;                                                                               \
    return __crosswarp_driver_result(twin_error);                                                                      \
  }
#include <crosswarp/runtime/driver/functions.def>
#undef __CROSSWARP_DRIVER

__CROSSWARP_API void *__crosswarp_entry_point(const char *name, int wants_twin) {
  static const struct {
    const char *name;
    void (*functions[2])(void);
  } entries[] = {
#define __CROSSWARP_DRIVER(need, name, parameters, call)                                                               \
  {#name, {(void (*)(void))(name), (void (*)(void))__crosswarp_twin_of_##name}},
#include <crosswarp/runtime/driver/functions.def>
#undef __CROSSWARP_DRIVER
  };
  void *found = NULL;
  for (size_t i = 0; i < sizeof entries / sizeof *entries && !found; i++)
    if (!__builtin_strcmp(entries[i].name, name))
      __builtin_memcpy((void *)&found, (const void *)&entries[i].functions[wants_twin], sizeof found);
  return found;
}

// A name stands for the newest signature that `version` of CUDA knows.
__CROSSWARP_API cudaError_t __crosswarp_find_entry(const char *name, void **function, int version, cuuint64_t flags,
                                                   void *status) {
  static const struct {
    const char *name;
    int since;
    const char *successor;
  } changes[] = {
#define __CROSSWARP_CHANGE(name, since, successor) {#name, since, #successor},
#include <crosswarp/runtime/driver/changes.def>
#undef __CROSSWARP_CHANGE
  };
  if (!name || !function || flags > CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM) return __crosswarp_invalid();
  const int is_per_thread = flags ? flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM : __CROSSWARP_PER_THREAD;
  const char *chosen = name;
  for (size_t i = 0; i < sizeof changes / sizeof *changes; i++)
    if (version >= changes[i].since && !__builtin_strcmp(name, changes[i].name)) chosen = changes[i].successor;
  *function = __crosswarp_entry_point(chosen, is_per_thread != __CROSSWARP_FILE_IS_PER_THREAD);
  if (status)
    __crosswarp_give_int(status, *function ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
  return cudaSuccess;
}

// These two of the runtime API are here, and not in every CUDA file, because they bring in the whole table.
__CROSSWARP_API cudaError_t
cudaGetDriverEntryPointByVersion(const char *name, void **function, unsigned int version, unsigned long long flags,
                                 enum cudaDriverEntryPointQueryResult *status __CROSSWARP_DEFAULT(NULL)) {
  cudaError_t error = __crosswarp_present();
  return error ? __crosswarp_fail(error) : __crosswarp_find_entry(name, function, (int)version, flags, status);
}

__CROSSWARP_API cudaError_t
cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                        enum cudaDriverEntryPointQueryResult *status __CROSSWARP_DEFAULT(NULL)) {
  return cudaGetDriverEntryPointByVersion(name, function, CROSSWARP_CUDA_VERSION, flags, status);
}
