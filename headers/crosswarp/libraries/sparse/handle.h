// cuSPARSE's handle, and one call's use of it.
#pragma once
#include <crosswarp/libraries/common/foreign.h>
#include <crosswarp/libraries/common/invoke.h>
#include <crosswarp/libraries/common/scope.h>
#include <crosswarp/libraries/common/statuses.h>
#include <crosswarp/libraries/sparse/types.h>

// hipSPARSE links rocSPARSE, and its handles are rocSPARSE's.
__CROSSWARP_API const struct __crosswarp_vendor_library *__crosswarp_hipsparse(void) {
  static const struct __crosswarp_vendor_library library = {"CROSSWARP_HIPSPARSE", "libhipsparse.so.1",
                                                            "libhipsparse.so.4",
                                                            "cuSPARSE needs AMD's hipSPARSE (the package hipsparse, or "
                                                            "Debian's libhipsparse-dev), which could not be loaded"};
  return &library;
}

__CROSSWARP_STATUS_MAP(cusparseStatus_t, __crosswarp_rocsparse_status, CUSPARSE_STATUS_INTERNAL_ERROR,
                       CUSPARSE_STATUS_SUCCESS, CUSPARSE_STATUS_NOT_INITIALIZED, CUSPARSE_STATUS_NOT_SUPPORTED,
                       CUSPARSE_STATUS_INVALID_VALUE, CUSPARSE_STATUS_INVALID_VALUE, CUSPARSE_STATUS_ALLOC_FAILED,
                       CUSPARSE_STATUS_INTERNAL_ERROR, CUSPARSE_STATUS_INVALID_VALUE, CUSPARSE_STATUS_ARCH_MISMATCH,
                       CUSPARSE_STATUS_ZERO_PIVOT, CUSPARSE_STATUS_NOT_INITIALIZED, CUSPARSE_STATUS_NOT_SUPPORTED)

// hipSPARSE numbers its statuses as cuSPARSE does.
__CROSSWARP_API cusparseStatus_t __crosswarp_sparse_status(int outcome, int is_rocsparse) {
  if (outcome < 0)
    return outcome == __CROSSWARP_NO_LIBRARY ? CUSPARSE_STATUS_NOT_INITIALIZED : CUSPARSE_STATUS_NOT_SUPPORTED;
  return is_rocsparse ? __crosswarp_rocsparse_status(outcome) : (cusparseStatus_t)outcome;
}

// Keeps the first failure, and gives whether there is none.
__CROSSWARP_API int __crosswarp_sparse_note(cusparseStatus_t *status, cusparseStatus_t outcome) {
  if (!*status) *status = outcome;
  return !*status;
}

__CROSSWARP_API int __crosswarp_sparse_need(cusparseStatus_t *status, int is_valid) {
  __crosswarp_sparse_note(status, is_valid ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_INVALID_VALUE);
  return is_valid && !*status;
}

__CROSSWARP_COLD void __crosswarp_sparse_refuse(cusparseStatus_t *status, const char *what) {
  if (!*status) __crosswarp_say_once(what, "not supported with AMD's rocSPARSE");
  __crosswarp_sparse_note(status, CUSPARSE_STATUS_NOT_SUPPORTED);
}

// These call AMD's function unless a step has failed already.
#define __CROSSWARP_SPARSE_STEP(status, symbol, is_rocsparse, ...)                                                     \
  (void)(*(status) ||                                                                                                  \
         __crosswarp_sparse_note(                                                                                      \
             status, __crosswarp_sparse_status(__CROSSWARP_INVOKE(__crosswarp_hipsparse(), symbol, __VA_ARGS__),       \
                                               is_rocsparse)))
#define __CROSSWARP_ROCSPARSE(status, name, ...) __CROSSWARP_SPARSE_STEP(status, "rocsparse_" #name, 1, __VA_ARGS__)
#define __CROSSWARP_HIPSPARSE(status, name, ...) __CROSSWARP_SPARSE_STEP(status, "hipsparse" #name, 0, __VA_ARGS__)
#define __CROSSWARP_SPARSE_DROP(symbol, object)                                                                        \
  (void)((object) && __CROSSWARP_INVOKE(__crosswarp_hipsparse(), symbol, object)), (object) = NULL

// A few of rocSPARSE's routines work in a buffer of the handle's. Such a call waits for those in earlier streams.
struct cusparseContext {
  unsigned long long mark;
  void *amd;
  cudaStream_t stream, amd_stream; // The latter is what rocSPARSE was last told.
  cusparsePointerMode_t pointer_mode;
  int lock;
  struct __crosswarp_vendor_scope scope;
  cudaEvent_t released;
  int has_used_buffer, must_wait;
  int is_deputy; // It stands for a foreign handle during one call, and `amd` is that handle.
};

// Gives the handle to work with in this call, or null.
__CROSSWARP_API cusparseHandle_t __crosswarp_sparse_own(cusparseHandle_t handle, struct cusparseContext *deputy) {
  cusparseStatus_t status = CUSPARSE_STATUS_SUCCESS;
  if (!__crosswarp_is_foreign(handle)) return handle;
  __CROSSWARP_CLEAR(*deputy);
  deputy->mark = __CROSSWARP_OWN_HANDLE, deputy->amd = handle, deputy->is_deputy = 1;
  __CROSSWARP_ROCSPARSE(&status, get_stream, handle, &deputy->stream);
  __CROSSWARP_ROCSPARSE(&status, get_pointer_mode, handle, &deputy->pointer_mode);
  deputy->amd_stream = __crosswarp_vendor_stream(deputy->stream);
  return status ? NULL : deputy;
}

// Lets the rest of a block take `handle` for one of ours.
#define __CROSSWARP_SPARSE_OWN(handle, deputy)                                                                         \
  struct cusparseContext deputy;                                                                                       \
  if (!((handle) = __crosswarp_sparse_own(handle, &(deputy)))) return CUSPARSE_STATUS_NOT_INITIALIZED

__CROSSWARP_COLD cusparseStatus_t __crosswarp_sparse_connect(cusparseHandle_t handle) {
  cusparseStatus_t status = CUSPARSE_STATUS_SUCCESS;
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  __CROSSWARP_HIPSPARSE(&status, Create, &handle->amd);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  return status;
}

// Gives the status so far. Unless the handle is null, the call must be ended.
__CROSSWARP_API cusparseStatus_t __crosswarp_sparse_begin(cusparseHandle_t handle) {
  __crosswarp_lock(&handle->lock);
  handle->scope = __crosswarp_enter_vendor(handle->stream);
  if (!__crosswarp_usable()) return CUSPARSE_STATUS_EXECUTION_FAILED;
  cusparseStatus_t status = handle->amd ? CUSPARSE_STATUS_SUCCESS : __crosswarp_sparse_connect(handle);
  cudaStream_t stream = __crosswarp_vendor_stream(handle->stream);
  if (stream != handle->amd_stream) __CROSSWARP_ROCSPARSE(&status, set_stream, handle->amd, stream);
  if (!status) handle->amd_stream = stream;
  __CROSSWARP_ROCSPARSE(&status, set_pointer_mode, handle->amd, handle->pointer_mode);
  return status;
}

__CROSSWARP_API cusparseStatus_t __crosswarp_sparse_end(cusparseHandle_t handle, cusparseStatus_t status) {
  if (handle->is_deputy) // The call may have changed it.
    (void)__CROSSWARP_INVOKE(__crosswarp_hipsparse(), "rocsparse_set_pointer_mode", handle->amd, handle->pointer_mode);
  __crosswarp_leave_vendor(handle->scope);
  __crosswarp_unlock(&handle->lock);
  return status;
}

// The body of a function that computes. Its `steps` may use `status`.
#define __CROSSWARP_SPARSE_CALL(handle, is_valid, steps)                                                               \
  __CROSSWARP_SPARSE_OWN(handle, __deputy);                                                                            \
  if (!(is_valid)) return CUSPARSE_STATUS_INVALID_VALUE;                                                               \
  cusparseStatus_t status = __crosswarp_sparse_begin(handle);                                                          \
  if (!status) {                                                                                                       \
    steps;                                                                                                             \
  }                                                                                                                    \
  return __crosswarp_sparse_end(handle, status)

__CROSSWARP_API void __crosswarp_sparse_cuda(cusparseStatus_t *status, int error) {
  if (error) __crosswarp_sparse_note(status, CUSPARSE_STATUS_EXECUTION_FAILED);
}

__CROSSWARP_API void __crosswarp_sparse_claim_buffer(cusparseStatus_t *status, cusparseHandle_t handle) {
  if (handle->scope.is_captured) return;
  if (handle->must_wait)
    __crosswarp_sparse_cuda(status, cudaStreamWaitEvent(__crosswarp_own_spelling(handle->stream), handle->released, 0));
  handle->must_wait = 0, handle->has_used_buffer = 1;
}

// The stream may be gone by now, or have begun a capture. Then only a wait for the device would cover its work.
__CROSSWARP_COLD cudaError_t __crosswarp_sparse_release_buffer(cusparseHandle_t handle) {
  cudaStream_t stream = __crosswarp_vendor_stream(handle->stream);
  handle->has_used_buffer = 0;
  if ((size_t)stream > (size_t)cudaStreamPerThread && !__crosswarp_find(__CROSSWARP_STREAM, stream)) {
    if (!__crosswarp_list_capturer(stream, 0) && !__crosswarp_any_capture())
      __crosswarp_await_device(__crosswarp_current_device());
    return __crosswarp_ready();
  }
  if (stream ? __crosswarp_is_capturing(stream) : __crosswarp_any_capture()) return cudaSuccess;
  cudaError_t error =
      handle->released ? cudaSuccess : cudaEventCreateWithFlags(&handle->released, cudaEventDisableTiming);
  if (!error) error = cudaEventRecord(handle->released, __crosswarp_own_spelling(stream));
  handle->must_wait = !error;
  return error;
}

__CROSSWARP_API cusparseStatus_t cusparseCreate(cusparseHandle_t *made) {
  if (!made) return CUSPARSE_STATUS_INVALID_VALUE;
  *made = NULL;
  if (!__crosswarp_usable()) return CUSPARSE_STATUS_NOT_INITIALIZED;
  cusparseHandle_t handle = (cusparseHandle_t)__builtin_calloc(1, sizeof *handle);
  if (!handle) return CUSPARSE_STATUS_ALLOC_FAILED;
  const cusparseStatus_t status =
      __crosswarp_is_installed(__crosswarp_hipsparse()) ? __crosswarp_sparse_connect(handle) : CUSPARSE_STATUS_SUCCESS;
  if (status)
    __crosswarp_free(handle);
  else
    handle->mark = __CROSSWARP_OWN_HANDLE, *made = handle;
  return status;
}

__CROSSWARP_API cusparseStatus_t cusparseDestroy(cusparseHandle_t handle) {
  if (!handle) return CUSPARSE_STATUS_NOT_INITIALIZED;
  if (__crosswarp_is_foreign(handle))
    return __crosswarp_sparse_status(__CROSSWARP_INVOKE(__crosswarp_hipsparse(), "hipsparseDestroy", handle), 0);
  const struct __crosswarp_vendor_scope scope = __crosswarp_enter_vendor(NULL);
  __CROSSWARP_SPARSE_DROP("hipsparseDestroy", handle->amd);
  if (handle->released) cudaEventDestroy(handle->released);
  __crosswarp_leave_vendor(scope);
  __crosswarp_unmark(handle), __crosswarp_free(handle);
  return CUSPARSE_STATUS_SUCCESS;
}

__CROSSWARP_API cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream) {
  cusparseStatus_t status = CUSPARSE_STATUS_SUCCESS;
  __CROSSWARP_SPARSE_OWN(handle, deputy);
  if (stream == handle->stream) return status;
  const struct __crosswarp_vendor_scope scope = __crosswarp_enter_vendor(stream);
  if (handle->is_deputy) __CROSSWARP_ROCSPARSE(&status, set_stream, handle->amd, __crosswarp_vendor_stream(stream));
  if (handle->has_used_buffer) __crosswarp_sparse_cuda(&status, __crosswarp_sparse_release_buffer(handle));
  __crosswarp_leave_vendor(scope);
  handle->stream = stream;
  return status;
}

__CROSSWARP_API cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode) {
  cusparseStatus_t status = CUSPARSE_STATUS_SUCCESS;
  __CROSSWARP_SPARSE_OWN(handle, deputy);
  if (__crosswarp_sparse_need(&status, (unsigned)mode < 2)) handle->pointer_mode = mode;
  if (handle->is_deputy) __CROSSWARP_ROCSPARSE(&status, set_pointer_mode, handle->amd, mode);
  return status;
}

#define __CROSSWARP_SPARSE_SETTING(name, is_valid, assignment, ...)                                                    \
  __CROSSWARP_API cusparseStatus_t cusparse##name(cusparseHandle_t handle, __VA_ARGS__) {                              \
    __CROSSWARP_SPARSE_OWN(handle, deputy);                                                                            \
    if (!(is_valid)) return CUSPARSE_STATUS_INVALID_VALUE;                                                             \
    assignment;                                                                                                        \
    return CUSPARSE_STATUS_SUCCESS;                                                                                    \
  }
__CROSSWARP_SPARSE_SETTING(GetStream, stream, *stream = handle->stream, cudaStream_t *stream)
__CROSSWARP_SPARSE_SETTING(GetPointerMode, mode, *mode = handle->pointer_mode, cusparsePointerMode_t *mode)
__CROSSWARP_SPARSE_SETTING(GetVersion, version, *version = CUSPARSE_VERSION, int *version)
#undef __CROSSWARP_SPARSE_SETTING

__CROSSWARP_API cusparseStatus_t cusparseGetProperty(libraryPropertyType type, int *value) {
  const int part = __crosswarp_version_part(type, CUSPARSE_VER_MAJOR, CUSPARSE_VER_MINOR, CUSPARSE_VER_PATCH);
  if (!value || part < 0) return CUSPARSE_STATUS_INVALID_VALUE;
  *value = part;
  return CUSPARSE_STATUS_SUCCESS;
}

__CROSSWARP_API const char *cusparseGetErrorName(cusparseStatus_t status) {
  switch (status) {
#define __CROSSWARP_STATUS(name, description)                                                                          \
  case name: return #name;
    __CROSSWARP_SPARSE_STATUSES(__CROSSWARP_STATUS)
#undef __CROSSWARP_STATUS
  default: return "unrecognized error code";
  }
}

__CROSSWARP_API const char *cusparseGetErrorString(cusparseStatus_t status) {
  const char *absence = __crosswarp_hipsparse()->absence;
  if (status == CUSPARSE_STATUS_NOT_INITIALIZED && __crosswarp_was_said(absence)) return absence;
  switch (status) {
#define __CROSSWARP_STATUS(name, description)                                                                          \
  case name: return description;
    __CROSSWARP_SPARSE_STATUSES(__CROSSWARP_STATUS)
#undef __CROSSWARP_STATUS
  default: return "unrecognized error code";
  }
}
