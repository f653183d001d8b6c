// The handle of cuSOLVER's dense solvers, and the options that its routines take.
#pragma once
#include <crosswarp/libraries/blas/handle.h>
#include <cusolver_common.h>

// rocSOLVER works with rocBLAS's handle, and gets its scratch memory as cuBLAS's routines do.
typedef struct cusolverDnContext {
  unsigned long long mark;
  cublasHandle_t blas;
  cusolverDeterministicMode_t determinism;
  cusolverMathMode_t math;
  cudaEmulationStrategy_t emulation;
} *cusolverDnHandle_t;

// The options of Jacobi's method. Its report on the last call, a residual and then a count of sweeps, is on the device.
struct __crosswarp_jacobi {
  double tolerance;
  int most_sweeps, sorts, report_type;
  void *report;
  unsigned long long life; // That of the report's memory, which a reset ends.
  int owner;
};

typedef struct syevjInfo {
  struct __crosswarp_jacobi jacobi;
} *syevjInfo_t;

typedef struct gesvdjInfo {
  struct __crosswarp_jacobi jacobi;
} *gesvdjInfo_t;

typedef struct cusolverDnParams {
  int algorithms[3];
} *cusolverDnParams_t;

typedef enum { CUSOLVERDN_GETRF, CUSOLVERDN_POTRF, CUSOLVERDN_SYEVBATCHED } cusolverDnFunction_t;

__CROSSWARP_API cusolverStatus_t __crosswarp_solver_status(cublasStatus_t status) {
  switch (status) {
  case CUBLAS_STATUS_SUCCESS: return CUSOLVER_STATUS_SUCCESS;
  case CUBLAS_STATUS_NOT_INITIALIZED: return CUSOLVER_STATUS_NOT_INITIALIZED;
  case CUBLAS_STATUS_ALLOC_FAILED: return CUSOLVER_STATUS_ALLOC_FAILED;
  case CUBLAS_STATUS_INVALID_VALUE: return CUSOLVER_STATUS_INVALID_VALUE;
  case CUBLAS_STATUS_ARCH_MISMATCH: return CUSOLVER_STATUS_ARCH_MISMATCH;
  case CUBLAS_STATUS_EXECUTION_FAILED: return CUSOLVER_STATUS_EXECUTION_FAILED;
  case CUBLAS_STATUS_NOT_SUPPORTED: return CUSOLVER_STATUS_NOT_SUPPORTED;
  default: return CUSOLVER_STATUS_INTERNAL_ERROR;
  }
}

__CROSSWARP_COLD cusolverStatus_t __crosswarp_solver_refuse(const char *what) {
  __crosswarp_say_once(what, "not supported with AMD's solvers");
  return CUSOLVER_STATUS_NOT_SUPPORTED;
}

// `made` is the address of a pointer, which gets zeroed memory.
__CROSSWARP_API cusolverStatus_t __crosswarp_solver_create(void *made, size_t size) {
  if (!made) return CUSOLVER_STATUS_INVALID_VALUE;
  void *object = __builtin_calloc(1, size);
  __builtin_memcpy(made, (const void *)&object, sizeof object);
  return object ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_ALLOC_FAILED;
}

// Defines a function that reads or sets a field of `object`.
#define __CROSSWARP_SOLVER_SETTING(name, Object, is_valid, assignment, ...)                                            \
  __CROSSWARP_API cusolverStatus_t cusolver##name(Object object, __VA_ARGS__) {                                        \
    if (!object) return CUSOLVER_STATUS_NOT_INITIALIZED;                                                               \
    if (!(is_valid)) return CUSOLVER_STATUS_INVALID_VALUE;                                                             \
    assignment;                                                                                                        \
    return CUSOLVER_STATUS_SUCCESS;                                                                                    \
  }

// The same for a setting of a handle, which AMD's have no place for.
#define __CROSSWARP_HANDLE_SETTING(name, Handle, is_valid, assignment, ...)                                            \
  __CROSSWARP_SOLVER_SETTING(name, Handle, is_valid,                                                                   \
                             if (__crosswarp_is_foreign(object)) return __crosswarp_solver_refuse(                     \
                                 "cusolver" #name " with a handle of hipSOLVER");                                      \
                             assignment, __VA_ARGS__)

// Defines the functions that make and destroy an object which owns nothing.
#define __CROSSWARP_SOLVER_OBJECT(create, destroy, Object)                                                             \
  __CROSSWARP_API cusolverStatus_t cusolver##create(__typeof__(Object) *made) {                                        \
    return __crosswarp_solver_create((void *)made, sizeof **made);                                                     \
  }                                                                                                                    \
  __CROSSWARP_API cusolverStatus_t cusolver##destroy(Object object) {                                                  \
    __crosswarp_free(object);                                                                                          \
    return CUSOLVER_STATUS_SUCCESS;                                                                                    \
  }

__CROSSWARP_API cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *made) {
  cusolverStatus_t status = __crosswarp_solver_create((void *)made, sizeof **made);
  if (status) return status;
  (*made)->determinism = CUSOLVER_DETERMINISTIC_RESULTS, (*made)->math = CUSOLVER_DEFAULT_MATH;
  status = __crosswarp_solver_status(cublasCreate_v2(&(*made)->blas));
  if (status)
    __crosswarp_free(*made), *made = NULL;
  else
    (*made)->mark = __CROSSWARP_OWN_HANDLE;
  return status;
}

// hipSOLVER's dense handle is rocBLAS's, as that of hipBLAS is.
__CROSSWARP_API cublasHandle_t __crosswarp_solver_blas(cusolverDnHandle_t handle) {
  return !handle || __crosswarp_is_foreign(handle) ? (cublasHandle_t)(void *)handle : handle->blas;
}

__CROSSWARP_API cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle) {
  cublasHandle_t blas = __crosswarp_solver_blas(handle);
  if (!__crosswarp_is_foreign(handle)) __crosswarp_unmark(handle), __crosswarp_free(handle);
  return __crosswarp_solver_status(cublasDestroy_v2(blas));
}

__CROSSWARP_API cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream) {
  return __crosswarp_solver_status(cublasSetStream_v2(__crosswarp_solver_blas(handle), stream));
}

__CROSSWARP_API cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t *stream) {
  return __crosswarp_solver_status(cublasGetStream_v2(__crosswarp_solver_blas(handle), stream));
}

// The modes and algorithms allow shortcuts, or choose among NVIDIA's kernels. They are only kept.
// clang-format off
__CROSSWARP_HANDLE_SETTING(DnSetDeterministicMode, cusolverDnHandle_t, (unsigned)mode - 1 < 2, object->determinism = mode,
                           cusolverDeterministicMode_t mode)
__CROSSWARP_HANDLE_SETTING(DnGetDeterministicMode, cusolverDnHandle_t, mode, *mode = object->determinism,
                           cusolverDeterministicMode_t *mode)
__CROSSWARP_HANDLE_SETTING(DnSetMathMode, cusolverDnHandle_t, (unsigned)mode - 1 < 2, object->math = mode, cusolverMathMode_t mode)
__CROSSWARP_HANDLE_SETTING(DnGetMathMode, cusolverDnHandle_t, mode, *mode = object->math, cusolverMathMode_t *mode)
__CROSSWARP_HANDLE_SETTING(DnSetEmulationStrategy, cusolverDnHandle_t, (unsigned)strategy < 3, object->emulation = strategy,
                           cudaEmulationStrategy_t strategy)
__CROSSWARP_HANDLE_SETTING(DnGetEmulationStrategy, cusolverDnHandle_t, strategy, *strategy = object->emulation,
                           cudaEmulationStrategy_t *strategy)
__CROSSWARP_SOLVER_OBJECT(DnCreateParams, DnDestroyParams, cusolverDnParams_t)
__CROSSWARP_SOLVER_SETTING(DnSetAdvOptions, cusolverDnParams_t, (unsigned)function < 3 && (unsigned)algorithm < 3,
                           object->algorithms[function] = (int)algorithm, cusolverDnFunction_t function,
                           cusolverAlgMode_t algorithm)
// clang-format on

enum { __CROSSWARP_NO_REPORT = -1 };

__CROSSWARP_API int __crosswarp_has_report(const struct __crosswarp_jacobi *jacobi) {
  return jacobi->report && __crosswarp_blas_pool_of(jacobi->owner)->id == jacobi->life;
}

// Waits for the handle's stream. A batch leaves no report.
__CROSSWARP_COLD cusolverStatus_t __crosswarp_read_report(cusolverDnHandle_t handle,
                                                          const struct __crosswarp_jacobi *jacobi, double *residual,
                                                          int *sweeps) {
  union {
    double wide;
    float narrow;
    int words[4];
  } report;
  cublasHandle_t blas = __crosswarp_blas_own(__crosswarp_solver_blas(handle));
  if (!blas || !jacobi) return CUSOLVER_STATUS_NOT_INITIALIZED;
  if (!residual && !sweeps) return CUSOLVER_STATUS_INVALID_VALUE;
  if (jacobi->report_type == __CROSSWARP_NO_REPORT || !__crosswarp_has_report(jacobi))
    return CUSOLVER_STATUS_NOT_SUPPORTED;
  cudaStream_t stream = __crosswarp_own_spelling(blas->stream);
  if (cudaMemcpyAsync(&report, jacobi->report, sizeof report, cudaMemcpyDefault, stream) ||
      cudaStreamSynchronize(stream))
    return CUSOLVER_STATUS_EXECUTION_FAILED;
  if (residual) *residual = __crosswarp_is_double(jacobi->report_type) ? report.wide : report.narrow;
  if (sweeps) *sweeps = report.words[2];
  return CUSOLVER_STATUS_SUCCESS;
}

#define __CROSSWARP_JACOBI(name, Name)                                                                                 \
  __CROSSWARP_API cusolverStatus_t cusolverDnCreate##Name##Info(name##Info_t *made) {                                  \
    const cusolverStatus_t status = __crosswarp_solver_create((void *)made, sizeof **made);                            \
    if (!status) (*made)->jacobi.most_sweeps = 100, (*made)->jacobi.sorts = 1;                                         \
    return status;                                                                                                     \
  }                                                                                                                    \
  __CROSSWARP_API cusolverStatus_t cusolverDnDestroy##Name##Info(name##Info_t info) {                                  \
    if (info && __crosswarp_has_report(&info->jacobi)) cudaFree(info->jacobi.report);                                  \
    __crosswarp_free(info);                                                                                            \
    return CUSOLVER_STATUS_SUCCESS;                                                                                    \
  }                                                                                                                    \
  __CROSSWARP_SOLVER_SETTING(DnX##name##SetTolerance, name##Info_t, 1, object->jacobi.tolerance = value, double value) \
  __CROSSWARP_SOLVER_SETTING(DnX##name##SetMaxSweeps, name##Info_t, 1,                                                 \
                             object->jacobi.most_sweeps = value > 0 ? value : 100, int value)                          \
  __CROSSWARP_SOLVER_SETTING(DnX##name##SetSortEig, name##Info_t, 1, object->jacobi.sorts = value != 0, int value)     \
  __CROSSWARP_API cusolverStatus_t cusolverDnX##name##GetResidual(cusolverDnHandle_t handle, name##Info_t info,        \
                                                                  double *residual) {                                  \
    return __crosswarp_read_report(handle, (struct __crosswarp_jacobi *)info, residual, NULL);                         \
  }                                                                                                                    \
  __CROSSWARP_API cusolverStatus_t cusolverDnX##name##GetSweeps(cusolverDnHandle_t handle, name##Info_t info,          \
                                                                int *sweeps) {                                         \
    return __crosswarp_read_report(handle, (struct __crosswarp_jacobi *)info, NULL, sweeps);                           \
  }
__CROSSWARP_JACOBI(syevj, Syevj)
__CROSSWARP_JACOBI(gesvdj, Gesvdj)
#undef __CROSSWARP_JACOBI
