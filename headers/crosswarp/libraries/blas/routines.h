// Makes each row of routines.def a function that translates its arguments and calls hipBLAS.
#pragma once
#include <crosswarp/libraries/blas/signatures.h>
#include <crosswarp/libraries/blas/staged_shapes.h>

// The legacy API gives these names to other functions.
#ifdef CUBLAS_H_
#define __CROSSWARP_BLAS_NAME(name) __crosswarp_##name
#else
#define __CROSSWARP_BLAS_NAME(name) name
#endif

#define __CROSSWARP_BLAS_ROUTINE(name, symbol, twin, signature, staged)                                                \
  __CROSSWARP_API cublasStatus_t __CROSSWARP_BLAS_NAME(name)(                                                          \
      cublasHandle_t __handle __CROSSWARP_EACH(PARAMETER, signature)) {                                                \
    static struct __crosswarp_blas_routine __routine = {symbol, twin, __CROSSWARP_SCRATCH_NEED, NULL};                 \
    cublasStatus_t __status = CUBLAS_STATUS_SUCCESS;                                                                   \
    struct __crosswarp_blas_call __call;                                                                               \
    __handle = __crosswarp_blas_own(__handle);                                                                         \
    __CROSSWARP_EACH(CHECK, signature)                                                                                 \
    int __outcome = __CROSSWARP_UNSTAGED;                                                                              \
    if (__handle && !__status) __outcome = staged;                                                                     \
    if (__outcome != __CROSSWARP_UNSTAGED) return (cublasStatus_t)__outcome;                                           \
    uint64_t __shape = 1;                                                                                              \
    __CROSSWARP_EACH(SHAPE, signature)                                                                                 \
    __status = __crosswarp_blas_prepare(&__call, __handle, __status, &__routine, __shape);                             \
    if (__status) return __status;                                                                                     \
    do {                                                                                                               \
      __outcome = __CROSSWARP_CALL_VENDOR(__call.function, __call.turn.engine->hip, signature);                        \
    } while (__crosswarp_blas_must_repeat(&__call, __outcome));                                                        \
    return __crosswarp_blas_finish(&__call);                                                                           \
  }

#define __CROSSWARP_BLAS_SYNONYM(name, original, signature)                                                            \
  __CROSSWARP_API cublasStatus_t __CROSSWARP_BLAS_NAME(name)(                                                          \
      cublasHandle_t __handle __CROSSWARP_EACH(PARAMETER, signature)) {                                                \
    return __CROSSWARP_BLAS_NAME(original)(__handle __CROSSWARP_EACH(GIVEN, signature));                               \
  }

#include <crosswarp/libraries/blas/routines.def>

#undef __CROSSWARP_BLAS_ROUTINE
#undef __CROSSWARP_BLAS_SYNONYM
