// The parameters that follow the handle, for each shape of routine.
//
// The translations are functions of values.h. T is the type of the elements,
// Real that of the scalars that are real in some complex routines, and Int that of sizes.
#pragma once
#include <crosswarp/libraries/common/wrappers.h>

// clang-format off
#define __CROSSWARP_BLAS_OP(name) (cublasOperation_t, name, __crosswarp_blas_operation)
#define __CROSSWARP_BLAS_TYPE(name) (cudaDataType, name, __crosswarp_blas_type)
#define __CROSSWARP_BLAS_UPLO (cublasFillMode_t, uplo, __crosswarp_blas_fill)
#define __CROSSWARP_BLAS_DIAG (cublasDiagType_t, diag, __crosswarp_blas_diagonal)
#define __CROSSWARP_BLAS_SIDE (cublasSideMode_t, side, __crosswarp_blas_side)
#define __CROSSWARP_BLAS_METHOD \
  (cublasComputeType_t, compute, __crosswarp_blas_gemm_compute) \
  (cublasGemmAlgo_t, algorithm, __crosswarp_blas_algorithm)

// Level 1.
#define __CROSSWARP_SIGNATURE_INDEX(T, Real, Int) (Int, n)(const T *, x)(Int, incx)(Int *, result)
#define __CROSSWARP_SIGNATURE_NORM(T, Real, Int) (Int, n)(const T *, x)(Int, incx)(Real *, result)
#define __CROSSWARP_SIGNATURE_DOT(T, Real, Int) (Int, n)(const T *, x)(Int, incx)(const T *, y)(Int, incy)(T *, result)
#define __CROSSWARP_SIGNATURE_SCAL(T, Real, Int) (Int, n)(const Real *, alpha)(T *, x)(Int, incx)
#define __CROSSWARP_SIGNATURE_AXPY(T, Real, Int) (Int, n)(const T *, alpha)(const T *, x)(Int, incx)(T *, y)(Int, incy)
#define __CROSSWARP_SIGNATURE_COPY(T, Real, Int) (Int, n)(const T *, x)(Int, incx)(T *, y)(Int, incy)
#define __CROSSWARP_SIGNATURE_SWAP(T, Real, Int) (Int, n)(T *, x)(Int, incx)(T *, y)(Int, incy)
#define __CROSSWARP_SIGNATURE_ROT(T, Real, Int) \
  (Int, n)(T *, x)(Int, incx)(T *, y)(Int, incy)(const Real *, c)(const T *, s)
#define __CROSSWARP_SIGNATURE_REAL_ROT(T, Real, Int) \
  (Int, n)(T *, x)(Int, incx)(T *, y)(Int, incy)(const Real *, c)(const Real *, s)
#define __CROSSWARP_SIGNATURE_ROTG(T, Real, Int) (T *, a)(T *, b)(Real *, c)(T *, s)
#define __CROSSWARP_SIGNATURE_ROTM(T, Real, Int) (Int, n)(T *, x)(Int, incx)(T *, y)(Int, incy)(const T *, param)
#define __CROSSWARP_SIGNATURE_ROTMG(T, Real, Int) (T *, d1)(T *, d2)(T *, x1)(const T *, y1)(T *, param)

// Level 2.
#define __CROSSWARP_SIGNATURE_GEMV(T, Real, Int) \
  __CROSSWARP_BLAS_OP(trans) (Int, m)(Int, n)(const T *, alpha)(const T *, a)(Int, lda)(const T *, x)(Int, incx) \
  (const T *, beta)(T *, y)(Int, incy)
#define __CROSSWARP_SIGNATURE_GBMV(T, Real, Int) \
  __CROSSWARP_BLAS_OP(trans) (Int, m)(Int, n)(Int, kl)(Int, ku)(const T *, alpha)(const T *, a)(Int, lda) \
  (const T *, x)(Int, incx)(const T *, beta)(T *, y)(Int, incy)
#define __CROSSWARP_SIGNATURE_TRMV(T, Real, Int) \
  __CROSSWARP_BLAS_UPLO __CROSSWARP_BLAS_OP(trans) __CROSSWARP_BLAS_DIAG (Int, n)(const T *, a)(Int, lda)(T *, x) \
  (Int, incx)
#define __CROSSWARP_SIGNATURE_TBMV(T, Real, Int) \
  __CROSSWARP_BLAS_UPLO __CROSSWARP_BLAS_OP(trans) __CROSSWARP_BLAS_DIAG (Int, n)(Int, k)(const T *, a)(Int, lda) \
  (T *, x)(Int, incx)
#define __CROSSWARP_SIGNATURE_TPMV(T, Real, Int) \
  __CROSSWARP_BLAS_UPLO __CROSSWARP_BLAS_OP(trans) __CROSSWARP_BLAS_DIAG (Int, n)(const T *, a)(T *, x)(Int, incx)
#define __CROSSWARP_SIGNATURE_SYMV(T, Real, Int) \
  __CROSSWARP_BLAS_UPLO (Int, n)(const T *, alpha)(const T *, a)(Int, lda)(const T *, x)(Int, incx)(const T *, beta) \
  (T *, y)(Int, incy)
#define __CROSSWARP_SIGNATURE_SBMV(T, Real, Int) \
  __CROSSWARP_BLAS_UPLO (Int, n)(Int, k)(const T *, alpha)(const T *, a)(Int, lda)(const T *, x)(Int, incx) \
  (const T *, beta)(T *, y)(Int, incy)
#define __CROSSWARP_SIGNATURE_SPMV(T, Real, Int) \
  __CROSSWARP_BLAS_UPLO (Int, n)(const T *, alpha)(const T *, a)(const T *, x)(Int, incx)(const T *, beta)(T *, y) \
  (Int, incy)
#define __CROSSWARP_SIGNATURE_GER(T, Real, Int) \
  (Int, m)(Int, n)(const T *, alpha)(const T *, x)(Int, incx)(const T *, y)(Int, incy)(T *, a)(Int, lda)
#define __CROSSWARP_SIGNATURE_SYR(T, Real, Int) \
  __CROSSWARP_BLAS_UPLO (Int, n)(const Real *, alpha)(const T *, x)(Int, incx)(T *, a)(Int, lda)
#define __CROSSWARP_SIGNATURE_SPR(T, Real, Int) \
  __CROSSWARP_BLAS_UPLO (Int, n)(const Real *, alpha)(const T *, x)(Int, incx)(T *, a)
#define __CROSSWARP_SIGNATURE_SYR2(T, Real, Int) \
  __CROSSWARP_BLAS_UPLO (Int, n)(const T *, alpha)(const T *, x)(Int, incx)(const T *, y)(Int, incy)(T *, a) \
  (Int, lda)
#define __CROSSWARP_SIGNATURE_SPR2(T, Real, Int) \
  __CROSSWARP_BLAS_UPLO (Int, n)(const T *, alpha)(const T *, x)(Int, incx)(const T *, y)(Int, incy)(T *, a)
#define __CROSSWARP_SIGNATURE_GEMV_BATCHED(T, Real, Int) \
  __CROSSWARP_BLAS_OP(trans) (Int, m)(Int, n)(const T *, alpha)(const T *const *, a)(Int, lda)(const T *const *, x) \
  (Int, incx)(const T *, beta)(T *const *, y)(Int, incy)(Int, count)
#define __CROSSWARP_SIGNATURE_GEMV_STRIDED(T, Real, Int) \
  __CROSSWARP_BLAS_OP(trans) (Int, m)(Int, n)(const T *, alpha)(const T *, a)(Int, lda)(long long, stride_a) \
  (const T *, x)(Int, incx)(long long, stride_x)(const T *, beta)(T *, y)(Int, incy)(long long, stride_y)(Int, count)

// Level 3.
#define __CROSSWARP_SIGNATURE_GEMM(T, Real, Int) \
  __CROSSWARP_BLAS_OP(transa) __CROSSWARP_BLAS_OP(transb) (Int, m)(Int, n)(Int, k)(const T *, alpha)(const T *, a) \
  (Int, lda)(const T *, b)(Int, ldb)(const T *, beta)(T *, c)(Int, ldc)
#define __CROSSWARP_SIGNATURE_GEMM_BATCHED(T, Real, Int) \
  __CROSSWARP_BLAS_OP(transa) __CROSSWARP_BLAS_OP(transb) (Int, m)(Int, n)(Int, k)(const T *, alpha) \
  (const T *const *, a)(Int, lda)(const T *const *, b)(Int, ldb)(const T *, beta)(T *const *, c)(Int, ldc) \
  (Int, count)
#define __CROSSWARP_SIGNATURE_GEMM_STRIDED(T, Real, Int) \
  __CROSSWARP_BLAS_OP(transa) __CROSSWARP_BLAS_OP(transb) (Int, m)(Int, n)(Int, k)(const T *, alpha)(const T *, a) \
  (Int, lda)(long long, stride_a)(const T *, b)(Int, ldb)(long long, stride_b)(const T *, beta)(T *, c)(Int, ldc) \
  (long long, stride_c)(Int, count)
#define __CROSSWARP_SIGNATURE_SYRK(T, Real, Int) \
  __CROSSWARP_BLAS_UPLO __CROSSWARP_BLAS_OP(trans) (Int, n)(Int, k)(const Real *, alpha)(const T *, a)(Int, lda) \
  (const Real *, beta)(T *, c)(Int, ldc)
#define __CROSSWARP_SIGNATURE_SYR2K(T, Real, Int) \
  __CROSSWARP_BLAS_UPLO __CROSSWARP_BLAS_OP(trans) (Int, n)(Int, k)(const T *, alpha)(const T *, a)(Int, lda) \
  (const T *, b)(Int, ldb)(const Real *, beta)(T *, c)(Int, ldc)
#define __CROSSWARP_SIGNATURE_SYRKX __CROSSWARP_SIGNATURE_SYR2K
#define __CROSSWARP_SIGNATURE_SYMM(T, Real, Int) \
  __CROSSWARP_BLAS_SIDE __CROSSWARP_BLAS_UPLO (Int, m)(Int, n)(const T *, alpha)(const T *, a)(Int, lda) \
  (const T *, b)(Int, ldb)(const T *, beta)(T *, c)(Int, ldc)
#define __CROSSWARP_SIGNATURE_TRSM(T, Real, Int) \
  __CROSSWARP_BLAS_SIDE __CROSSWARP_BLAS_UPLO __CROSSWARP_BLAS_OP(trans) __CROSSWARP_BLAS_DIAG (Int, m)(Int, n) \
  (const T *, alpha)(const T *, a)(Int, lda)(T *, b)(Int, ldb)
#define __CROSSWARP_SIGNATURE_TRSM_BATCHED(T, Real, Int) \
  __CROSSWARP_BLAS_SIDE __CROSSWARP_BLAS_UPLO __CROSSWARP_BLAS_OP(trans) __CROSSWARP_BLAS_DIAG (Int, m)(Int, n) \
  (const T *, alpha)(const T *const *, a)(Int, lda)(T *const *, b)(Int, ldb)(Int, count)
#define __CROSSWARP_SIGNATURE_TRMM(T, Real, Int) \
  __CROSSWARP_BLAS_SIDE __CROSSWARP_BLAS_UPLO __CROSSWARP_BLAS_OP(trans) __CROSSWARP_BLAS_DIAG (Int, m)(Int, n) \
  (const T *, alpha)(const T *, a)(Int, lda)(const T *, b)(Int, ldb)(T *, c)(Int, ldc)
#define __CROSSWARP_SIGNATURE_GEAM(T, Real, Int) \
  __CROSSWARP_BLAS_OP(transa) __CROSSWARP_BLAS_OP(transb) (Int, m)(Int, n)(const T *, alpha)(const T *, a)(Int, lda) \
  (const T *, beta)(const T *, b)(Int, ldb)(T *, c)(Int, ldc)
#define __CROSSWARP_SIGNATURE_DGMM(T, Real, Int) \
  __CROSSWARP_BLAS_SIDE (Int, m)(Int, n)(const T *, a)(Int, lda)(const T *, x)(Int, incx)(T *, c)(Int, ldc)

// Solvers.
#define __CROSSWARP_SIGNATURE_GETRF(T, Real, Int) \
  (Int, n)(T *const *, a)(Int, lda)(int *, pivots)(int *, info)(Int, count)
#define __CROSSWARP_SIGNATURE_GETRI(T, Real, Int) \
  (Int, n)(const T *const *, a)(Int, lda)(const int *, pivots)(T *const *, c)(Int, ldc)(int *, info)(Int, count)
#define __CROSSWARP_SIGNATURE_GETRS(T, Real, Int) \
  __CROSSWARP_BLAS_OP(trans) (Int, n)(Int, nrhs)(const T *const *, a)(Int, lda) \
  (const int *, pivots, __crosswarp_blas_needed)(T *const *, b)(Int, ldb)(int *, info)(Int, count)
#define __CROSSWARP_SIGNATURE_GEQRF(T, Real, Int) \
  (Int, m)(Int, n)(T *const *, a)(Int, lda)(T *const *, tau)(int *, info)(Int, count)
#define __CROSSWARP_SIGNATURE_GELS(T, Real, Int) \
  __CROSSWARP_BLAS_OP(trans) (Int, m)(Int, n)(Int, nrhs)(T *const *, a)(Int, lda)(T *const *, c)(Int, ldc) \
  (int *, info)(int *, infos, __crosswarp_blas_needed)(Int, count)

// Routines whose types are arguments.
#define __CROSSWARP_SIGNATURE_NRM2_EX(Int) \
  (Int, n)(const void *, x) __CROSSWARP_BLAS_TYPE(x_type) (Int, incx)(void *, result) \
  __CROSSWARP_BLAS_TYPE(result_type) __CROSSWARP_BLAS_TYPE(execution_type)
#define __CROSSWARP_SIGNATURE_DOT_EX(Int) \
  (Int, n)(const void *, x) __CROSSWARP_BLAS_TYPE(x_type) (Int, incx)(const void *, y) __CROSSWARP_BLAS_TYPE(y_type) \
  (Int, incy)(void *, result) __CROSSWARP_BLAS_TYPE(result_type) __CROSSWARP_BLAS_TYPE(execution_type)
#define __CROSSWARP_SIGNATURE_SCAL_EX(Int) \
  (Int, n)(const void *, alpha) __CROSSWARP_BLAS_TYPE(alpha_type) (void *, x) __CROSSWARP_BLAS_TYPE(x_type) \
  (Int, incx) __CROSSWARP_BLAS_TYPE(execution_type)
#define __CROSSWARP_SIGNATURE_AXPY_EX(Int) \
  (Int, n)(const void *, alpha) __CROSSWARP_BLAS_TYPE(alpha_type) (const void *, x) __CROSSWARP_BLAS_TYPE(x_type) \
  (Int, incx)(void *, y) __CROSSWARP_BLAS_TYPE(y_type) (Int, incy) __CROSSWARP_BLAS_TYPE(execution_type)
#define __CROSSWARP_SIGNATURE_ROT_EX(Int) \
  (Int, n)(void *, x) __CROSSWARP_BLAS_TYPE(x_type) (Int, incx)(void *, y) __CROSSWARP_BLAS_TYPE(y_type) (Int, incy) \
  (const void *, c)(const void *, s) __CROSSWARP_BLAS_TYPE(cs_type) __CROSSWARP_BLAS_TYPE(execution_type)
#define __CROSSWARP_SIGNATURE_GEMM_EX(Int) \
  __CROSSWARP_BLAS_OP(transa) __CROSSWARP_BLAS_OP(transb) (Int, m)(Int, n)(Int, k)(const void *, alpha) \
  (const void *, a) __CROSSWARP_BLAS_TYPE(a_type) (Int, lda)(const void *, b) __CROSSWARP_BLAS_TYPE(b_type) \
  (Int, ldb)(const void *, beta)(void *, c) __CROSSWARP_BLAS_TYPE(c_type) (Int, ldc)
#define __CROSSWARP_SIGNATURE_GEMM_BATCHED_EX(Int) \
  __CROSSWARP_BLAS_OP(transa) __CROSSWARP_BLAS_OP(transb) (Int, m)(Int, n)(Int, k)(const void *, alpha) \
  (const void *const *, a) __CROSSWARP_BLAS_TYPE(a_type) (Int, lda)(const void *const *, b) \
  __CROSSWARP_BLAS_TYPE(b_type) (Int, ldb)(const void *, beta)(void *const *, c) __CROSSWARP_BLAS_TYPE(c_type) \
  (Int, ldc)(Int, count)
#define __CROSSWARP_SIGNATURE_GEMM_STRIDED_EX(Int) \
  __CROSSWARP_BLAS_OP(transa) __CROSSWARP_BLAS_OP(transb) (Int, m)(Int, n)(Int, k)(const void *, alpha) \
  (const void *, a) __CROSSWARP_BLAS_TYPE(a_type) (Int, lda)(long long, stride_a)(const void *, b) \
  __CROSSWARP_BLAS_TYPE(b_type) (Int, ldb)(long long, stride_b)(const void *, beta)(void *, c) \
  __CROSSWARP_BLAS_TYPE(c_type) (Int, ldc)(long long, stride_c)(Int, count)
// clang-format on
