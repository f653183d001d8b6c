// The older ways to call cublasGemmEx and its batched forms.
#pragma once
#include <crosswarp/libraries/blas/routines.h>

// The name gives the type to compute in.
#define __CROSSWARP_FIXED_GEMM(name, general, Scalar, Int)                                                             \
  __CROSSWARP_API cublasStatus_t name(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb,       \
                                      Int m, Int n, Int k, const Scalar *alpha, const void *a, cudaDataType a_type,    \
                                      Int lda, const void *b, cudaDataType b_type, Int ldb, const Scalar *beta,        \
                                      void *c, cudaDataType c_type, Int ldc) {                                         \
    /* cublasGemmEx takes the scalars to be complex if C is. */                                                        \
    if (handle && (c_type == CUDA_C_32F) != (sizeof(Scalar) == sizeof(cuComplex))) return CUBLAS_STATUS_NOT_SUPPORTED; \
    return general(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc,       \
                   CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);                                                           \
  }
__CROSSWARP_FIXED_GEMM(cublasSgemmEx, cublasGemmEx, float, int)
__CROSSWARP_FIXED_GEMM(cublasCgemmEx, cublasGemmEx, cuComplex, int)
__CROSSWARP_FIXED_GEMM(cublasCgemm3mEx, cublasGemmEx, cuComplex, int)
__CROSSWARP_FIXED_GEMM(cublasSgemmEx_64, cublasGemmEx_64, float, int64_t)
__CROSSWARP_FIXED_GEMM(cublasCgemmEx_64, cublasGemmEx_64, cuComplex, int64_t)
__CROSSWARP_FIXED_GEMM(cublasCgemm3mEx_64, cublasGemmEx_64, cuComplex, int64_t)
#undef __CROSSWARP_FIXED_GEMM

#ifdef __cplusplus
__CROSSWARP_API cublasStatus_t cublasMigrateComputeType(cublasHandle_t handle, cudaDataType type,
                                                        cublasComputeType_t *compute) {
  handle = __crosswarp_blas_own(handle);
  if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (!compute) return CUBLAS_STATUS_INVALID_VALUE;
  const int plain = __crosswarp_blas_compute_for(type);
  if (plain == type) return CUBLAS_STATUS_NOT_SUPPORTED;
  // Each pedantic type follows its plain one.
  *compute = (cublasComputeType_t)(plain + ((handle->math_mode & 0xf) == CUBLAS_PEDANTIC_MATH));
  return CUBLAS_STATUS_SUCCESS;
}

#define __CROSSWARP_GEMM_OVERLOAD(name, signature)                                                                     \
  __CROSSWARP_API cublasStatus_t name(cublasHandle_t handle __CROSSWARP_EACH(PARAMETER, signature), cudaDataType type, \
                                      cublasGemmAlgo_t algorithm) {                                                    \
    cublasComputeType_t compute = CUBLAS_COMPUTE_32F;                                                                  \
    const cublasStatus_t status = cublasMigrateComputeType(handle, type, &compute);                                    \
    return status ? status : name(handle __CROSSWARP_EACH(GIVEN, signature), compute, algorithm);                      \
  }
__CROSSWARP_GEMM_OVERLOAD(cublasGemmEx, __CROSSWARP_SIGNATURE_GEMM_EX(int))
__CROSSWARP_GEMM_OVERLOAD(cublasGemmBatchedEx, __CROSSWARP_SIGNATURE_GEMM_BATCHED_EX(int))
__CROSSWARP_GEMM_OVERLOAD(cublasGemmStridedBatchedEx, __CROSSWARP_SIGNATURE_GEMM_STRIDED_EX(int))
#undef __CROSSWARP_GEMM_OVERLOAD
#endif
