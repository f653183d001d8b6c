// How each shape of signatures.h is staged, from the parameters of its routine.
// A row takes hipBLAS's name for the 64-bit form, and the cudaDataType of T and of Real.
#pragma once
#include <crosswarp/libraries/blas/staged_solvers.h>

// clang-format off
#define __CROSSWARP_TAG_float CUDA_R_32F
#define __CROSSWARP_TAG_double CUDA_R_64F
#define __CROSSWARP_TAG_cuComplex CUDA_C_32F
#define __CROSSWARP_TAG_cuDoubleComplex CUDA_C_64F
#define __CROSSWARP_TAG___half CUDA_R_16F
#define __CROSSWARP_SINGLE(x, type) __crosswarp_blas_strided(__##x, type, __ld##x, 0)
#define __CROSSWARP_STRIDED(x, type) __crosswarp_blas_strided(__##x, type, __ld##x, __stride_##x)
#define __CROSSWARP_LISTED(x, type) __crosswarp_blas_listed((const void *)__##x, type, __ld##x)
#define __CROSSWARP_AMD(translation, x) __crosswarp_blas_##translation(&__status, __##x)
#define __CROSSWARP_IF_ON_DEVICE(staged) \
  (__handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE ? (staged) : (int)__CROSSWARP_UNSTAGED)
#define __CROSSWARP_WITH_BETA(type, staged) (__handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE ? (staged) \
  : (__beta = (__typeof__(__beta))__crosswarp_blas_host_beta(__beta, type), (int)__CROSSWARP_UNSTAGED))

#define __CROSSWARP_AS_GEMM(form, a_type, b_type, c_type, count, compute) \
  __CROSSWARP_WITH_BETA(__crosswarp_blas_scalar_type(compute, c_type), \
  __crosswarp_stage_gemm(__handle, __CROSSWARP_AMD(operation, transa), __CROSSWARP_AMD(operation, transb), __m, __n, \
                         __k, __alpha, form(a, a_type), form(b, b_type), __beta, form(c, c_type), count, compute))
#define __CROSSWARP_AS_PLAIN_GEMM(form, T, count) \
  __CROSSWARP_AS_GEMM(form, T, T, T, count, __crosswarp_blas_compute_in(T))
#define __CROSSWARP_AS_GEMM_EX(form, count) \
  __CROSSWARP_AS_GEMM(form, __a_type, __b_type, __c_type, count, __CROSSWARP_AMD(gemm_compute, compute))
#define __CROSSWARP_AS_UPDATE(T, alpha_type, b, beta_type, is_mirrored) __CROSSWARP_WITH_BETA(beta_type, \
  __crosswarp_stage_update(__handle, __uplo, __CROSSWARP_AMD(operation, trans), __n, __k, __alpha, alpha_type, \
                           __CROSSWARP_SINGLE(a, T), b, __beta, beta_type, __CROSSWARP_SINGLE(c, T), is_mirrored))
#define __CROSSWARP_TRIANGLE(a) \
  __crosswarp_blas_triangle_of(__CROSSWARP_AMD(side, side), __CROSSWARP_AMD(fill, uplo), \
                               __CROSSWARP_AMD(operation, trans), __CROSSWARP_AMD(diagonal, diag), a)
#define __CROSSWARP_AS_TRIANGULAR(name, kind, a, b, result, count) __CROSSWARP_IF_ON_DEVICE( \
  __crosswarp_stage_triangular(__handle, name, kind, __CROSSWARP_TRIANGLE(a), __alpha, b, \
                               __crosswarp_blas_copy_to(result, __m, __n, count)))

#define __CROSSWARP_STAGED_GEMM(name, T, Real) __CROSSWARP_AS_PLAIN_GEMM(__CROSSWARP_SINGLE, T, 1)
#define __CROSSWARP_STAGED_GEMM_BATCHED(name, T, Real) __CROSSWARP_AS_PLAIN_GEMM(__CROSSWARP_LISTED, T, __count)
#define __CROSSWARP_STAGED_GEMM_STRIDED(name, T, Real) __CROSSWARP_AS_PLAIN_GEMM(__CROSSWARP_STRIDED, T, __count)
#define __CROSSWARP_STAGED_GEMM_EX __CROSSWARP_AS_GEMM_EX(__CROSSWARP_SINGLE, 1)
#define __CROSSWARP_STAGED_GEMM_BATCHED_EX __CROSSWARP_AS_GEMM_EX(__CROSSWARP_LISTED, __count)
#define __CROSSWARP_STAGED_GEMM_STRIDED_EX __CROSSWARP_AS_GEMM_EX(__CROSSWARP_STRIDED, __count)
#define __CROSSWARP_STAGED_SYRK(name, T, Real) __CROSSWARP_AS_UPDATE(T, Real, __CROSSWARP_SINGLE(a, T), Real, 0)
#define __CROSSWARP_STAGED_SYRKX(name, T, Real) __CROSSWARP_AS_UPDATE(T, T, __CROSSWARP_SINGLE(b, T), Real, 0)
#define __CROSSWARP_STAGED_SYR2K(name, T, Real) __CROSSWARP_AS_UPDATE(T, T, __CROSSWARP_SINGLE(b, T), Real, 1)
#define __CROSSWARP_STAGED_SYMM(name, T, Real) __CROSSWARP_WITH_BETA(T, \
  __crosswarp_stage_symm(__handle, name, __CROSSWARP_AMD(side, side), __CROSSWARP_AMD(fill, uplo), __m, __n, __alpha, \
                         __CROSSWARP_SINGLE(a, T), __CROSSWARP_SINGLE(b, T), __beta, __CROSSWARP_SINGLE(c, T)))
#define __CROSSWARP_STAGED_TRMM(name, T, Real) __CROSSWARP_AS_TRIANGULAR( \
  name, __CROSSWARP_TRMM, __CROSSWARP_SINGLE(a, T), __CROSSWARP_SINGLE(b, T), __CROSSWARP_SINGLE(c, T), 1)
#define __CROSSWARP_STAGED_TRSM(name, T, Real) __CROSSWARP_AS_TRIANGULAR( \
  name, __CROSSWARP_TRSM, __CROSSWARP_SINGLE(a, T), __CROSSWARP_SINGLE(b, T), __CROSSWARP_SINGLE(b, T), 1)
#define __CROSSWARP_STAGED_TRSM_BATCHED(name, T, Real) \
  (__crosswarp_blas_is_large(__side == CUBLAS_SIDE_LEFT ? __m : __n, __side == CUBLAS_SIDE_LEFT ? __n : __m) \
  ? __crosswarp_stage_large_trsm(__handle, __CROSSWARP_TRIANGLE(__CROSSWARP_LISTED(a, T)), __alpha, \
                                 __crosswarp_blas_copy_to(__CROSSWARP_LISTED(b, T), __m, __n, __count)) \
  : __CROSSWARP_AS_TRIANGULAR(name, __CROSSWARP_TRSM_LISTED, __CROSSWARP_LISTED(a, T), __CROSSWARP_LISTED(b, T), \
                              __CROSSWARP_LISTED(b, T), __count))
#define __CROSSWARP_STAGED_GETRF(name, T, Real) \
  __crosswarp_stage_solver(__handle, __CROSSWARP_GETRF, 0, __n, __n, 0, __CROSSWARP_LISTED(a, T), \
                           __CROSSWARP_LISTED(a, T), __pivots, NULL, __info, __count)
#define __CROSSWARP_STAGED_GETRI(name, T, Real) \
  __crosswarp_stage_solver(__handle, __CROSSWARP_GETRI, 0, __n, __n, __n, __CROSSWARP_LISTED(a, T), \
                           __CROSSWARP_LISTED(c, T), __pivots, NULL, __info, __count)
#define __CROSSWARP_STAGED_GETRS(name, T, Real) \
  __crosswarp_stage_solver(__handle, __CROSSWARP_GETRS, __CROSSWARP_AMD(operation, trans), __n, __n, __nrhs, \
                           __CROSSWARP_LISTED(a, T), __CROSSWARP_LISTED(b, T), __pivots, __info, NULL, __count)
#define __CROSSWARP_STAGED_GELS(name, T, Real) \
  __crosswarp_stage_solver(__handle, __CROSSWARP_GELS, __CROSSWARP_AMD(operation, trans), __m, __n, __nrhs, \
                           __CROSSWARP_LISTED(a, T), __CROSSWARP_LISTED(c, T), NULL, __info, __infos, __count)
// clang-format on
