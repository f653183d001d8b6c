// The routines that hipBLAS lacks, made of those that it has or of a helper kernel.
#pragma once
#include <crosswarp/libraries/blas/routines.h>

// clang-format off
#define __CROSSWARP_GROUPS(Int, alpha_and_a, b, beta_and_c) \
  (const cublasOperation_t *, transa)(const cublasOperation_t *, transb)(const Int *, m)(const Int *, n)(const Int *, k) \
  alpha_and_a (const Int *, lda) b (const Int *, ldb) beta_and_c (const Int *, ldc)(Int, groups)(const Int *, sizes)

// Each group is one batch. The scalars are on the host.
#define __CROSSWARP_GROUPED(name, Int, signature, batch) \
  __CROSSWARP_API cublasStatus_t name(cublasHandle_t handle __CROSSWARP_EACH(PARAMETER, signature)) { \
    if (!(handle = __crosswarp_blas_own(handle))) return CUBLAS_STATUS_NOT_INITIALIZED; \
    if (handle->pointer_mode) return CUBLAS_STATUS_NOT_SUPPORTED; \
    if (__groups < 0 || (__groups && !(__transa && __transb && __m && __n && __k && __alpha && __lda && __ldb && \
                                       __beta && __ldc && __sizes))) \
      return CUBLAS_STATUS_INVALID_VALUE; \
    cublasStatus_t status = CUBLAS_STATUS_SUCCESS; \
    for (Int i = 0, first = 0; i < __groups && !status; first += __sizes[i++]) status = batch; \
    return status; \
  }
#define __CROSSWARP_PLAIN_GROUPED(letter, T, Int, suffix) \
  __CROSSWARP_GROUPED(cublas##letter##gemmGroupedBatched##suffix, Int, \
    __CROSSWARP_GROUPS(Int, (const T *, alpha)(const T *const *, a), (const T *const *, b), (const T *, beta)(T *const *, c)), \
    cublas##letter##gemmBatched##suffix(handle, __transa[i], __transb[i], __m[i], __n[i], __k[i], __alpha + i, \
      __a + first, __lda[i], __b + first, __ldb[i], __beta + i, __c + first, __ldc[i], __sizes[i]))
#define __CROSSWARP_TYPED_GROUPED(Int, suffix) \
  __CROSSWARP_GROUPED(cublasGemmGroupedBatchedEx##suffix, Int, \
    __CROSSWARP_GROUPS(Int, (const void *, alpha)(const void *const *, a)(cudaDataType, a_type), \
      (const void *const *, b)(cudaDataType, b_type), (const void *, beta)(void *const *, c)(cudaDataType, c_type)) \
    (cublasComputeType_t, compute), \
    cublasGemmBatchedEx##suffix(handle, __transa[i], __transb[i], __m[i], __n[i], __k[i], \
      __crosswarp_blas_nth_scalar(__alpha, i, __compute, __c_type), __a + first, __a_type, __lda[i], __b + first, \
      __b_type, __ldb[i], __crosswarp_blas_nth_scalar(__beta, i, __compute, __c_type), __c + first, __c_type, \
      __ldc[i], __sizes[i], __compute, CUBLAS_GEMM_DEFAULT))
// clang-format on

__CROSSWARP_API const void *__crosswarp_blas_nth_scalar(const void *scalars, int64_t index, int compute, int c_type) {
  cublasStatus_t unused = CUBLAS_STATUS_SUCCESS;
  const int type = __crosswarp_blas_scalar_type(__crosswarp_blas_gemm_compute(&unused, compute), c_type);
  return (const char *)scalars + (size_t)index * __crosswarp_size_of(type);
}

__CROSSWARP_PLAIN_GROUPED(S, float, int, )
__CROSSWARP_PLAIN_GROUPED(D, double, int, )
__CROSSWARP_PLAIN_GROUPED(S, float, int64_t, _64)
__CROSSWARP_PLAIN_GROUPED(D, double, int64_t, _64)
__CROSSWARP_TYPED_GROUPED(int, )
__CROSSWARP_TYPED_GROUPED(int64_t, _64)

#define __CROSSWARP_TYPED_UPDATE(name, plain, Scalar, Int, suffix)                                                     \
  __CROSSWARP_API cublasStatus_t cublas##name##suffix(                                                                 \
      cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, Int n, Int k, const Scalar *alpha,        \
      const void *a, cudaDataType a_type, Int lda, const Scalar *beta, void *c, cudaDataType c_type, Int ldc) {        \
    if (handle && (a_type != CUDA_C_32F || c_type != CUDA_C_32F))                                                      \
      return __crosswarp_blas_refuse("cublas" #name " of 8-bit integers");                                             \
    return cublas##plain##suffix(handle, uplo, trans, n, k, alpha, (const cuComplex *)a, lda, beta, (cuComplex *)c,    \
                                 ldc);                                                                                 \
  }
#define __CROSSWARP_TYPED_UPDATES(plain, Scalar)                                                                       \
  __CROSSWARP_TYPED_UPDATE(plain##Ex, plain, Scalar, int, )                                                            \
  __CROSSWARP_TYPED_UPDATE(plain##3mEx, plain, Scalar, int, )                                                          \
  __CROSSWARP_TYPED_UPDATE(plain##Ex, plain, Scalar, int64_t, _64)                                                     \
  __CROSSWARP_TYPED_UPDATE(plain##3mEx, plain, Scalar, int64_t, _64)
__CROSSWARP_TYPED_UPDATES(Cherk, float)
__CROSSWARP_TYPED_UPDATES(Csyrk, cuComplex)

// A step of -1 is that of the packed side.
__CROSSWARP_COLD cublasStatus_t __crosswarp_blas_copy_triangle(cublasHandle_t handle, int fill, int n, int lda,
                                                               __crosswarp_matrices from, __crosswarp_matrices to) {
  struct __crosswarp_blas_sum sum = __crosswarp_blas_copy_to(to, n, n, 1);
  sum.from = from, sum.fill = fill;
  handle = __crosswarp_blas_own(handle);
  if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
  if ((unsigned)fill > CUBLAS_FILL_MODE_UPPER || n < 0 || lda < n || (n && (!from.at || !to.at)))
    return CUBLAS_STATUS_INVALID_VALUE;
  const struct __crosswarp_vendor_scope scope = __crosswarp_enter_vendor(handle->stream);
  const int error = __crosswarp_run_helper(__crosswarp_blas_adder(), &sum, (int64_t)n * n, handle->stream);
  __crosswarp_leave_vendor(scope);
  return error ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS;
}

#define __CROSSWARP_PACKED(letter, T)                                                                                  \
  __CROSSWARP_API cublasStatus_t cublas##letter##tpttr(cublasHandle_t handle, cublasFillMode_t uplo, int n,            \
                                                       const T *packed, __typeof__(T) *a, int lda) {                   \
    return __crosswarp_blas_copy_triangle(handle, uplo, n, lda,                                                        \
                                          __crosswarp_blas_strided(packed, __CROSSWARP_TAG_##T, -1, 0),                \
                                          __crosswarp_blas_strided(a, __CROSSWARP_TAG_##T, lda, 0));                   \
  }                                                                                                                    \
  __CROSSWARP_API cublasStatus_t cublas##letter##trttp(cublasHandle_t handle, cublasFillMode_t uplo, int n,            \
                                                       const T *a, int lda, __typeof__(T) *packed) {                   \
    return __crosswarp_blas_copy_triangle(handle, uplo, n, lda,                                                        \
                                          __crosswarp_blas_strided(a, __CROSSWARP_TAG_##T, lda, 0),                    \
                                          __crosswarp_blas_strided(packed, __CROSSWARP_TAG_##T, -1, 0));               \
  }
__CROSSWARP_PACKED(S, float)
__CROSSWARP_PACKED(D, double)
__CROSSWARP_PACKED(C, cuComplex)
__CROSSWARP_PACKED(Z, cuDoubleComplex)

#undef __CROSSWARP_GROUPS
#undef __CROSSWARP_GROUPED
#undef __CROSSWARP_PLAIN_GROUPED
#undef __CROSSWARP_TYPED_GROUPED
#undef __CROSSWARP_TYPED_UPDATE
#undef __CROSSWARP_TYPED_UPDATES
#undef __CROSSWARP_PACKED
