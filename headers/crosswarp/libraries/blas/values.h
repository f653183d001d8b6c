// Translates the enumerations of cuBLAS to those of hipBLAS, and statuses back.
//
// Each function gives AMD's value. If there is none it sets *status, which it otherwise leaves alone.
#pragma once
#include <crosswarp/libraries/blas/library.h>
#include <crosswarp/libraries/common/numbers.h>
#include <crosswarp/libraries/common/statuses.h>

enum { __CROSSWARP_HIPBLAS_OP_N = 111, __CROSSWARP_HIPBLAS_OP_T, __CROSSWARP_HIPBLAS_OP_C };
enum { __CROSSWARP_HIPBLAS_FILL_MODE_UPPER = 121, __CROSSWARP_HIPBLAS_FILL_MODE_LOWER };
enum { __CROSSWARP_HIPBLAS_DIAG_NON_UNIT = 131, __CROSSWARP_HIPBLAS_DIAG_UNIT };
enum { __CROSSWARP_HIPBLAS_SIDE_LEFT = 141, __CROSSWARP_HIPBLAS_SIDE_RIGHT };
enum { __CROSSWARP_HIPBLAS_GEMM_DEFAULT = 160 };
enum {
  __CROSSWARP_HIPBLAS_COMPUTE_16F = 0,
  __CROSSWARP_HIPBLAS_COMPUTE_32F = 2,
  __CROSSWARP_HIPBLAS_COMPUTE_64F = 7,
  __CROSSWARP_HIPBLAS_COMPUTE_32I = 9
};

__CROSSWARP_STATUS_MAP(
    cublasStatus_t, __crosswarp_blas_status, CUBLAS_STATUS_INTERNAL_ERROR, CUBLAS_STATUS_SUCCESS,
    CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_ALLOC_FAILED, CUBLAS_STATUS_INVALID_VALUE, CUBLAS_STATUS_MAPPING_ERROR,
    CUBLAS_STATUS_EXECUTION_FAILED, CUBLAS_STATUS_INTERNAL_ERROR, CUBLAS_STATUS_NOT_SUPPORTED,
    CUBLAS_STATUS_ARCH_MISMATCH,
    CUBLAS_STATUS_NOT_INITIALIZED, // A null handle.
    CUBLAS_STATUS_NOT_SUPPORTED)   // A value that is valid, or we would not have passed it, but unknown to AMD.

// Gives hipBLAS's status for rocSOLVER's. Its 9 and 10 are answers about memory.
__CROSSWARP_API int __crosswarp_blas_from_rocsolver(int status) {
  enum { __not_initialized = 1, __no_memory, __invalid, __internal = 6, __unsupported, __wrong_gpu };
  static const char statuses[] = {0,          __not_initialized, __unsupported, __invalid,  __invalid, __no_memory,
                                  __internal, __internal,        __internal,    0,          0,         __invalid,
                                  __internal, __internal,        __unsupported, __wrong_gpu};
  return (size_t)status < sizeof statuses ? statuses[status] : (int)__internal;
}

__CROSSWARP_API int __crosswarp_blas_none(cublasStatus_t *status, cublasStatus_t reason) {
  *status = reason;
  return -1;
}

__CROSSWARP_API int __crosswarp_blas_operation(cublasStatus_t *status, int operation) {
  switch (operation) {
  case CUBLAS_OP_N: return __CROSSWARP_HIPBLAS_OP_N;
  case CUBLAS_OP_T: return __CROSSWARP_HIPBLAS_OP_T;
  case CUBLAS_OP_C: return __CROSSWARP_HIPBLAS_OP_C;
  case CUBLAS_OP_CONJG: return __crosswarp_blas_none(status, __crosswarp_blas_refuse("CUBLAS_OP_CONJG"));
  default: return __crosswarp_blas_none(status, CUBLAS_STATUS_INVALID_VALUE);
  }
}

__CROSSWARP_API int __crosswarp_blas_fill(cublasStatus_t *status, int fill) {
  switch (fill) {
  case CUBLAS_FILL_MODE_LOWER: return __CROSSWARP_HIPBLAS_FILL_MODE_LOWER;
  case CUBLAS_FILL_MODE_UPPER: return __CROSSWARP_HIPBLAS_FILL_MODE_UPPER;
  default: return __crosswarp_blas_none(status, CUBLAS_STATUS_INVALID_VALUE);
  }
}

__CROSSWARP_API int __crosswarp_blas_diagonal(cublasStatus_t *status, int diagonal) {
  switch (diagonal) {
  case CUBLAS_DIAG_NON_UNIT: return __CROSSWARP_HIPBLAS_DIAG_NON_UNIT;
  case CUBLAS_DIAG_UNIT: return __CROSSWARP_HIPBLAS_DIAG_UNIT;
  default: return __crosswarp_blas_none(status, CUBLAS_STATUS_INVALID_VALUE);
  }
}

__CROSSWARP_API int __crosswarp_blas_side(cublasStatus_t *status, int side) {
  switch (side) {
  case CUBLAS_SIDE_LEFT: return __CROSSWARP_HIPBLAS_SIDE_LEFT;
  case CUBLAS_SIDE_RIGHT: return __CROSSWARP_HIPBLAS_SIDE_RIGHT;
  default: return __crosswarp_blas_none(status, CUBLAS_STATUS_INVALID_VALUE);
  }
}

// HIP numbers these types as CUDA does, and hipBLAS knows no others.
__CROSSWARP_API int __crosswarp_blas_type(cublasStatus_t *status, int type) {
  if (type >= CUDA_R_32F && type <= CUDA_C_16BF) return type;
  return __crosswarp_blas_none(status, __crosswarp_blas_refuse("a data type after CUDA_C_16BF in cuBLAS"));
}

// A FAST or EMULATED type allows a shortcut and a PEDANTIC one forbids it. AMD's plain types take none, so they serve
// for all three, except that halves may be summed in single precision.
__CROSSWARP_API int __crosswarp_blas_compute(cublasStatus_t *status, int type) {
  switch (type) {
  case CUBLAS_COMPUTE_16F: return __CROSSWARP_HIPBLAS_COMPUTE_16F;
  case CUBLAS_COMPUTE_32F:
  case CUBLAS_COMPUTE_32F_PEDANTIC:
  case CUBLAS_COMPUTE_32F_FAST_16F:
  case CUBLAS_COMPUTE_32F_FAST_16BF:
  case CUBLAS_COMPUTE_32F_FAST_TF32:
  case CUBLAS_COMPUTE_32F_EMULATED_16BFX9: return __CROSSWARP_HIPBLAS_COMPUTE_32F;
  case CUBLAS_COMPUTE_64F:
  case CUBLAS_COMPUTE_64F_PEDANTIC:
  case CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT: return __CROSSWARP_HIPBLAS_COMPUTE_64F;
  case CUBLAS_COMPUTE_32I:
  case CUBLAS_COMPUTE_32I_PEDANTIC: return __CROSSWARP_HIPBLAS_COMPUTE_32I;
  case CUBLAS_COMPUTE_16F_PEDANTIC:
    return __crosswarp_blas_none(status, __crosswarp_blas_refuse("CUBLAS_COMPUTE_16F_PEDANTIC"));
  default: return __crosswarp_blas_none(status, CUBLAS_STATUS_INVALID_VALUE);
  }
}

// C has no overloads, so a cudaDataType may come where the compute type belongs, as it did before CUDA 11.
__CROSSWARP_API int __crosswarp_blas_compute_for(int type) {
  switch (type) {
  case CUDA_R_16F: return CUBLAS_COMPUTE_16F;
  case CUDA_R_32F:
  case CUDA_C_32F: return CUBLAS_COMPUTE_32F;
  case CUDA_R_64F:
  case CUDA_C_64F: return CUBLAS_COMPUTE_64F;
  case CUDA_R_32I: return CUBLAS_COMPUTE_32I;
  default: return type;
  }
}

__CROSSWARP_API int __crosswarp_blas_gemm_compute(cublasStatus_t *status, int type) {
  return __crosswarp_blas_compute(status, __crosswarp_blas_compute_for(type));
}

// From sm_80 on, cuBLAS too picks the kernel itself, whichever algorithm is named.
__CROSSWARP_API int __crosswarp_blas_algorithm(cublasStatus_t *status, int algorithm) {
  if ((algorithm >= CUBLAS_GEMM_DEFAULT && algorithm <= CUBLAS_GEMM_ALGO23) || algorithm == CUBLAS_GEMM_AUTOTUNE ||
      (algorithm >= CUBLAS_GEMM_DEFAULT_TENSOR_OP && algorithm <= CUBLAS_GEMM_ALGO15_TENSOR_OP))
    return __CROSSWARP_HIPBLAS_GEMM_DEFAULT;
  return __crosswarp_blas_none(status, CUBLAS_STATUS_INVALID_VALUE);
}

// For an array that cuBLAS can do without and hipBLAS cannot.
__CROSSWARP_API const int *__crosswarp_blas_needed(cublasStatus_t *status, const int *array) {
  if (!array) *status = __crosswarp_blas_refuse("getrsBatched without pivots, or gelsBatched without devInfoArray");
  return array;
}
