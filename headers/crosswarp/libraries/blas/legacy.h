// The functions of cublas.h. Each device has one handle for the whole process, and each thread keeps its last error.
#pragma once
#include <crosswarp/libraries/blas/legacy_shapes.h>
#include <cublas_api.h>

typedef cublasStatus_t cublasStatus;

__CROSSWARP_API cublasStatus_t __crosswarp_legacy_note(cublasStatus_t status) {
  if (status) __crosswarp_this_thread()->legacy_blas_status = status;
  return status;
}

__CROSSWARP_API cublasHandle_t *__crosswarp_legacy_slot(void) {
  int device = 0;
  return cudaGetDevice(&device) ? NULL : &__crosswarp_this_process()->legacy_blas[device];
}

// Programs often leave out cublasInit. Null if there can be none.
__CROSSWARP_API cublasHandle_t __crosswarp_legacy_handle(void) {
  cublasHandle_t *slot = __crosswarp_legacy_slot(), made = NULL,
                 found = slot ? __atomic_load_n(slot, __ATOMIC_ACQUIRE) : NULL;
  if (found || !slot || cublasCreate_v2(&made)) return found;
  if (__atomic_compare_exchange_n(slot, &found, made, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) return made;
  cublasDestroy_v2(made);
  return found;
}

__CROSSWARP_API cublasStatus_t cublasInit(void) {
  return __crosswarp_legacy_handle() ? CUBLAS_STATUS_SUCCESS : __crosswarp_legacy_note(CUBLAS_STATUS_NOT_INITIALIZED);
}

__CROSSWARP_API cublasStatus_t cublasShutdown(void) {
  cublasHandle_t *slot = __crosswarp_legacy_slot();
  return __crosswarp_legacy_note(cublasDestroy_v2(slot ? __atomic_exchange_n(slot, NULL, __ATOMIC_ACQ_REL) : NULL));
}

__CROSSWARP_API cublasStatus_t cublasGetError(void) {
  struct __crosswarp_thread *thread = __crosswarp_this_thread();
  const int last = thread->legacy_blas_status;
  thread->legacy_blas_status = CUBLAS_STATUS_SUCCESS;
  return (cublasStatus_t)last;
}

__CROSSWARP_API cublasStatus_t cublasSetKernelStream(cudaStream_t stream) {
  return __crosswarp_legacy_note(cublasSetStream_v2(__crosswarp_legacy_handle(), stream));
}

#undef cublasGetVersion
__CROSSWARP_API cublasStatus_t cublasGetVersion(int *version) { return cublasGetVersion_v2(NULL, version); }

__CROSSWARP_API cublasStatus_t cublasAlloc(int count, int element_size, void **on_device) {
  if (count <= 0 || element_size <= 0 || !on_device) return __crosswarp_legacy_note(CUBLAS_STATUS_INVALID_VALUE);
  const cudaError_t error = cudaMalloc(on_device, (size_t)count * (size_t)element_size);
  return __crosswarp_legacy_note(error ? CUBLAS_STATUS_ALLOC_FAILED : CUBLAS_STATUS_SUCCESS);
}

__CROSSWARP_API cublasStatus_t cublasFree(void *on_device) {
  return __crosswarp_legacy_note(cudaFree(on_device) ? CUBLAS_STATUS_INTERNAL_ERROR : CUBLAS_STATUS_SUCCESS);
}

// Each enum counts from 0 in the order of its letters. Another letter gives a value that the routine refuses.
__CROSSWARP_API int __crosswarp_legacy_place(char letter, const char *letters) {
  const char *found = letter ? __builtin_strchr(letters, letter & ~('a' - 'A')) : NULL;
  return found ? (int)(found - letters) : -1;
}
#define __crosswarp_legacy_operation(letter) (cublasOperation_t) __crosswarp_legacy_place(letter, "NTC")
#define __crosswarp_legacy_fill(letter) (cublasFillMode_t) __crosswarp_legacy_place(letter, "LU")
#define __crosswarp_legacy_diagonal(letter) (cublasDiagType_t) __crosswarp_legacy_place(letter, "NU")
#define __crosswarp_legacy_side(letter) (cublasSideMode_t) __crosswarp_legacy_place(letter, "LR")

#define __CROSSWARP_LEGACY_CALL(name, parameters, arguments)                                                           \
  __CROSSWARP_API void name parameters {                                                                               \
    __crosswarp_legacy_note(__CROSSWARP_BLAS_NAME(name)(__crosswarp_legacy_handle(), __CROSSWARP_LIST arguments));     \
  }
#define __CROSSWARP_LEGACY_RESULT(Result, name, parameters, arguments)                                                 \
  __CROSSWARP_API Result name parameters {                                                                             \
    Result result;                                                                                                     \
    __CROSSWARP_CLEAR(result);                                                                                         \
    __crosswarp_legacy_note(                                                                                           \
        __CROSSWARP_BLAS_NAME(name)(__crosswarp_legacy_handle(), __CROSSWARP_LIST arguments, &result));                \
    return result;                                                                                                     \
  }

#define __CROSSWARP_BLAS_ROUTINE(name, symbol, twin, signature, staged)
#define __CROSSWARP_BLAS_SYNONYM(name, original, signature)
#define __CROSSWARP_BLAS_LEGACY(name, shape, T, Real) __CROSSWARP_LEGACY##shape(name, T, Real)
#include <crosswarp/libraries/blas/routines.def>
#undef __CROSSWARP_BLAS_ROUTINE
#undef __CROSSWARP_BLAS_SYNONYM
