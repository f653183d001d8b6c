// Makes each row of routines.def a function that translates its arguments and calls hipBLAS.
#pragma once
#include <crosswarp/blas/context.h>
#include <crosswarp/blas/signatures.h>

struct __crosswarp_blas_call {
  __crosswarp_blas_function function;
  void *hip;
};

// Both libraries number the pointer and atomics modes alike.
__CROSSWARP_API cublasStatus_t __crosswarp_blas_set_mode(void *library, const char *setter, void *hip, int mode) {
  __crosswarp_blas_function set;
  const cublasStatus_t status = __crosswarp_blas_require(&set, library, setter);
  return status ? status : __crosswarp_blas_status(((int (*)(void *, int))set)(hip, mode));
}

__CROSSWARP_API cublasStatus_t __crosswarp_blas_pass_state(cublasHandle_t handle,
                                                           struct __crosswarp_blas_engine *engine,
                                                           cudaStream_t stream) {
  void *library = handle->backends[__CROSSWARP_HIPBLAS].library;
  const int pointer_mode = (int)handle->pointer_mode, atomics_mode = (int)handle->atomics_mode;
  cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
  if (!engine->is_set || engine->stream != stream) {
    __crosswarp_blas_function set;
    status = __crosswarp_blas_require(&set, library, "hipblasSetStream");
    if (!status) status = __crosswarp_blas_status(((int (*)(void *, cudaStream_t))set)(engine->hip, stream));
  }
  if (!status && (!engine->is_set || engine->pointer_mode != pointer_mode))
    status = __crosswarp_blas_set_mode(library, "hipblasSetPointerMode", engine->hip, pointer_mode);
  if (!status && (!engine->is_set || engine->atomics_mode != atomics_mode))
    status = __crosswarp_blas_set_mode(library, "hipblasSetAtomicsMode", engine->hip, atomics_mode);
  engine->is_set = !status;
  engine->stream = stream;
  engine->pointer_mode = pointer_mode;
  engine->atomics_mode = atomics_mode;
  return status;
}

// In hipBLAS 2, a function whose plain name takes an older enumeration of types has a `twin` that takes HIP's.
// hipBLAS 3 has only the latter, under the plain name.
__CROSSWARP_API cublasStatus_t __crosswarp_blas_prepare(struct __crosswarp_blas_call *call, cublasHandle_t handle,
                                                        cublasStatus_t arguments, const char *name, const char *twin) {
  if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (arguments) return arguments;
  cudaStream_t stream = __crosswarp_blas_stream(handle->stream);
  struct __crosswarp_blas_engine *engine = NULL;
  __crosswarp_lock(&handle->lock);
  cublasStatus_t status = __crosswarp_blas_engine_for(&engine, handle, __CROSSWARP_HIPBLAS, &stream);
  if (!status) status = __crosswarp_blas_pass_state(handle, engine, stream);
  __crosswarp_unlock(&handle->lock);
  if (status) return status;
  void *library = handle->backends[__CROSSWARP_HIPBLAS].library;
  call->hip = engine->hip;
  call->function = twin ? __crosswarp_blas_symbol(library, twin) : NULL;
  return call->function ? CUBLAS_STATUS_SUCCESS : __crosswarp_blas_require(&call->function, library, name);
}

// What a signature's (type, name) or (type, name, translation) becomes in each part of the function.
#define __CROSSWARP_BLAS_PARAMETER(type, name, ...) , type __##name
#define __CROSSWARP_BLAS_GIVEN(type, name, ...) , __##name
#define __CROSSWARP_BLAS_CHECK(type, name, how, ...) how(&__status, __##name);
#define __CROSSWARP_BLAS_HIP_TYPE(type, name, how, ...) , __typeof__(how(&__status, __##name))
#define __CROSSWARP_BLAS_ARGUMENT(type, name, how, ...) , how(&__status, __##name)

#define __CROSSWARP_BLAS_ROUTINE(name, symbol, twin, signature)                                                        \
  __CROSSWARP_API cublasStatus_t name(cublasHandle_t __handle __CROSSWARP_BLAS_EACH(PARAMETER, signature)) {           \
    cublasStatus_t __status = CUBLAS_STATUS_SUCCESS;                                                                   \
    struct __crosswarp_blas_call __call = {NULL, NULL};                                                                \
    __CROSSWARP_BLAS_EACH(CHECK, signature)                                                                            \
    __status = __crosswarp_blas_prepare(&__call, __handle, __status, symbol, twin);                                    \
    if (__status) return __status;                                                                                     \
    return __crosswarp_blas_status(((int (*)(void *__CROSSWARP_BLAS_EACH(HIP_TYPE, signature)))__call.function)(       \
        __call.hip __CROSSWARP_BLAS_EACH(ARGUMENT, signature)));                                                       \
  }

#define __CROSSWARP_BLAS_SYNONYM(name, original, signature)                                                            \
  __CROSSWARP_API cublasStatus_t name(cublasHandle_t __handle __CROSSWARP_BLAS_EACH(PARAMETER, signature)) {           \
    return original(__handle __CROSSWARP_BLAS_EACH(GIVEN, signature));                                                 \
  }

#include <crosswarp/blas/routines.def>

#undef __CROSSWARP_BLAS_ROUTINE
#undef __CROSSWARP_BLAS_SYNONYM
