// Handles of hipBLAS, hipBLASLt and hipSOLVER that reach cuBLAS and its kin.
//
// Computing with one would mean replacing its workspace, which can't be read and put back. So each thread has a deputy:
// a handle of ours, which takes the foreign one's stream and modes at each call.
#pragma once
#include <crosswarp/libraries/blas/context.h>
#include <crosswarp/libraries/common/invoke.h>
#include <crosswarp/libraries/common/scope.h>

#define __CROSSWARP_HIPBLAS_CALL(symbol, ...)                                                                          \
  __crosswarp_blas_outcome(__CROSSWARP_INVOKE(__crosswarp_blas_vendor(__CROSSWARP_HIPBLAS), symbol, __VA_ARGS__))

__CROSSWARP_API cublasStatus_t __crosswarp_blas_outcome(int outcome) {
  return outcome < 0 ? CUBLAS_STATUS_NOT_INITIALIZED : __crosswarp_blas_status(outcome);
}

// These records are numbered from 1.
struct __crosswarp_deputy {
  long thread; // Linux's id of it.
  struct cublasContext handle;
};

// HIP may be gone when a thread ends, so its deputy is left for the next thread that needs one.
__CROSSWARP_COLD cublasHandle_t __crosswarp_find_deputy(void) {
  enum { __gettid = 186, __tgkill = 234 }; // With no signal, the latter only asks whether a thread exists.
  struct __crosswarp_deputy fresh, *at;
  __CROSSWARP_CLEAR(fresh);
  fresh.thread = __crosswarp_syscall(__gettid);
  __crosswarp_blas_set_defaults(&fresh.handle);
  fresh.handle.has_workspace = 1; // The owner may have given one, and then counts on the same bits each time.
  for (size_t i = 1; (at = (struct __crosswarp_deputy *)__crosswarp_find(__CROSSWARP_DEPUTY, (const void *)i)); i++)
    if (__atomic_load_n(&at->thread, __ATOMIC_RELAXED) == fresh.thread) return &at->handle;
  for (size_t i = 1;; i++) {
    at = (struct __crosswarp_deputy *)__crosswarp_remember(__CROSSWARP_DEPUTY, (const void *)i, __CROSSWARP_NO_DEVICE,
                                                           &fresh, sizeof fresh);
    if (!at) return NULL;
    long user = __atomic_load_n(&at->thread, __ATOMIC_ACQUIRE);
    if (user == fresh.thread ||
        (__crosswarp_syscall(__tgkill, (long)__crosswarp_getpid(), user, 0L) &&
         __atomic_compare_exchange_n(&at->thread, &user, fresh.thread, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)))
      return &at->handle;
  }
}

// Gives null with no GPU or no memory.
__CROSSWARP_API cublasHandle_t __crosswarp_deputy(void) {
  static __thread cublasHandle_t known;
  if (__crosswarp_present()) return NULL;
  return known ? known : (known = __crosswarp_find_deputy());
}

__CROSSWARP_API int __crosswarp_blas_allows_tf32(cublasMath_t mode) { return (mode & 7) == CUBLAS_TF32_TENSOR_OP_MATH; }

// Of cuBLAS's math modes, rocBLAS can hold only whether TF32 is allowed. The deputy keeps the rest while that agrees.
__CROSSWARP_COLD cublasHandle_t __crosswarp_blas_deputy_for(void *foreign) {
  cublasHandle_t deputy = __crosswarp_deputy();
  int is_tf32 = 0;
  if (!deputy || __CROSSWARP_HIPBLAS_CALL("hipblasGetStream", foreign, &deputy->stream) ||
      __CROSSWARP_HIPBLAS_CALL("hipblasGetPointerMode", foreign, &deputy->pointer_mode) ||
      __CROSSWARP_HIPBLAS_CALL("hipblasGetAtomicsMode", foreign, &deputy->atomics_mode) ||
      __CROSSWARP_HIPBLAS_CALL("rocblas_get_math_mode", foreign, &is_tf32))
    return NULL;
  if (is_tf32 != __crosswarp_blas_allows_tf32(deputy->math_mode))
    deputy->math_mode = is_tf32 ? CUBLAS_TF32_TENSOR_OP_MATH : CUBLAS_DEFAULT_MATH;
  return deputy;
}

// Gives the handle to work with in this call, or null.
__CROSSWARP_API cublasHandle_t __crosswarp_blas_own(cublasHandle_t handle) {
  return __crosswarp_is_foreign(handle) ? __crosswarp_blas_deputy_for(handle) : handle;
}

// A handle of cuBLASLt has no stream and no modes.
__CROSSWARP_API cublasHandle_t __crosswarp_lt_own(void *handle) {
  return __crosswarp_is_foreign(handle) ? __crosswarp_deputy() : (cublasHandle_t)handle;
}

// After a setting has changed in the deputy, changes it for the owner too.
__CROSSWARP_COLD cublasStatus_t __crosswarp_blas_pass_back(void *foreign, cublasHandle_t deputy, const void *setting) {
  if (setting == &deputy->pointer_mode)
    return __CROSSWARP_HIPBLAS_CALL("hipblasSetPointerMode", foreign, deputy->pointer_mode);
  if (setting == &deputy->atomics_mode)
    return __CROSSWARP_HIPBLAS_CALL("hipblasSetAtomicsMode", foreign, deputy->atomics_mode);
  if (setting == &deputy->math_mode)
    return __CROSSWARP_HIPBLAS_CALL("rocblas_set_math_mode", foreign, __crosswarp_blas_allows_tf32(deputy->math_mode));
  if (setting != &deputy->stream) return CUBLAS_STATUS_SUCCESS;
  const struct __crosswarp_vendor_scope scope = __crosswarp_enter_vendor(deputy->stream);
  const cublasStatus_t status =
      __CROSSWARP_HIPBLAS_CALL("hipblasSetStream", foreign, __crosswarp_vendor_stream(deputy->stream));
  __crosswarp_leave_vendor(scope);
  return status;
}
