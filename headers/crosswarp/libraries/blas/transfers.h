// Copies of vectors and matrices between the host and the device. They need no hipBLAS.
#pragma once
#include <crosswarp/libraries/blas/types.h>
#include <crosswarp/runtime/cudart/pitched.h>

// Copies a matrix by its columns, in *stream or, if `stream` is null, before it returns.
__CROSSWARP_API cublasStatus_t __crosswarp_blas_copy(int64_t rows, int64_t columns, int64_t size, const void *from,
                                                     int64_t from_step, void *to, int64_t to_step,
                                                     const cudaStream_t *stream) {
  size_t from_pitch, to_pitch, total;
  if (rows < 0 || columns < 0 || size <= 0 || from_step <= 0 || to_step <= 0) return CUBLAS_STATUS_INVALID_VALUE;
  if (!rows || !columns) return CUBLAS_STATUS_SUCCESS;
  if (columns == 1) from_step = to_step = rows;
  if (from_step < rows || to_step < rows || __builtin_mul_overflow(from_step, size, &from_pitch) ||
      __builtin_mul_overflow(to_step, size, &to_pitch) ||
      __builtin_mul_overflow((size_t)rows * (size_t)size, columns, &total))
    return CUBLAS_STATUS_INVALID_VALUE;
  const size_t width = (size_t)rows * (size_t)size, height = (size_t)columns;
  const int is_dense = from_step == rows && to_step == rows;
  cudaError_t error;
  if (stream) {
    cudaStream_t queue = *stream ? *stream : cudaStreamLegacy;
    error = is_dense ? cudaMemcpyAsync(to, from, total, cudaMemcpyDefault, queue)
                     : cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, cudaMemcpyDefault, queue);
  } else {
    error = is_dense ? cudaMemcpy(to, from, total, cudaMemcpyDefault)
                     : cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, cudaMemcpyDefault);
  }
  return error ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS;
}

// A vector is a matrix of one row.
#define __CROSSWARP_TRANSFERS(verb, Int, suffix)                                                                       \
  __CROSSWARP_API cublasStatus_t cublas##verb##Vector##suffix(Int n, Int size, const void *x, Int incx, void *y,       \
                                                              Int incy) {                                              \
    return __crosswarp_blas_copy(1, n, size, x, incx, y, incy, NULL);                                                  \
  }                                                                                                                    \
  __CROSSWARP_API cublasStatus_t cublas##verb##VectorAsync##suffix(Int n, Int size, const void *x, Int incx, void *y,  \
                                                                   Int incy, cudaStream_t stream) {                    \
    return __crosswarp_blas_copy(1, n, size, x, incx, y, incy, &stream);                                               \
  }                                                                                                                    \
  __CROSSWARP_API cublasStatus_t cublas##verb##Matrix##suffix(Int rows, Int columns, Int size, const void *a, Int lda, \
                                                              void *b, Int ldb) {                                      \
    return __crosswarp_blas_copy(rows, columns, size, a, lda, b, ldb, NULL);                                           \
  }                                                                                                                    \
  __CROSSWARP_API cublasStatus_t cublas##verb##MatrixAsync##suffix(Int rows, Int columns, Int size, const void *a,     \
                                                                   Int lda, void *b, Int ldb, cudaStream_t stream) {   \
    return __crosswarp_blas_copy(rows, columns, size, a, lda, b, ldb, &stream);                                        \
  }
__CROSSWARP_TRANSFERS(Set, int, )
__CROSSWARP_TRANSFERS(Get, int, )
__CROSSWARP_TRANSFERS(Set, int64_t, _64)
__CROSSWARP_TRANSFERS(Get, int64_t, _64)
#undef __CROSSWARP_TRANSFERS
