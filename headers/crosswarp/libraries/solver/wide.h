// cuSOLVER's 64-bit interface, whose types are arguments.
#pragma once
#include <crosswarp/libraries/solver/routines.h>

// Takes the largest size, or any number that has its bits. Gives whether to go on.
__CROSSWARP_API int __crosswarp_solver_narrow(struct __crosswarp_solver *s, int64_t sizes) {
  if (sizes >> 31) __crosswarp_solver_lacks(s, "a matrix with 2^31 rows or columns");
  return !(sizes >> 31);
}

__CROSSWARP_API double __crosswarp_solver_bound(int type, int range, const void *bound) {
  if (range != CUSOLVER_EIG_RANGE_V || !bound) return 0;
  return __crosswarp_is_double(type) ? *(const double *)bound : *(const float *)bound;
}

// clang-format off
#define __CROSSWARP_X_OPTIONS (cusolverDnParams_t, options)
#define __CROSSWARP_X_SIZE(name) __CROSSWARP_LA_SIZE(int64_t, name)
#define __CROSSWARP_X_TYPE(name) (cudaDataType, name##_type, (int)__##name##_type == __type && __crosswarp_is_classic(__type))
#define __CROSSWARP_X_ARRAY(Data, name) __CROSSWARP_X_TYPE(name)(Data *, name)
#define __CROSSWARP_X_MATRIX(Data, name, rows) __CROSSWARP_X_ARRAY(Data, name) __CROSSWARP_LA_STEP(int64_t, name, rows)
#define __CROSSWARP_X_VECTORS(Data, name, is_wanted, rows) __CROSSWARP_X_TYPE(name) __CROSSWARP_LA_VECTORS(Data, int64_t, name, is_wanted, rows)
#define __CROSSWARP_X_REALS(Data, name) \
  (cudaDataType, name##_type, __##name##_type == (__crosswarp_is_double(__type) ? CUDA_R_64F : CUDA_R_32F))(Data *, name)
#define __CROSSWARP_X_SQUARE(Data) __CROSSWARP_LA_UPLO __CROSSWARP_X_SIZE(n) __CROSSWARP_X_MATRIX(Data, a, __n)
#define __CROSSWARP_X_GENERAL(Data) __CROSSWARP_X_SIZE(m) __CROSSWARP_X_SIZE(n) __CROSSWARP_X_MATRIX(Data, a, __m)
#define __CROSSWARP_X_SYSTEM(pivots) \
  __CROSSWARP_X_SIZE(n) __CROSSWARP_X_SIZE(nrhs) __CROSSWARP_X_MATRIX(const void, a, __n) pivots __CROSSWARP_X_MATRIX(void, b, __n) \
  __CROSSWARP_LA_INFO
#define __CROSSWARP_X_WORK (void *, on_device)(size_t, device_size)(void *, on_host)(size_t, host_size)

// `sizes` joins the bits of all the routine's sizes.
#define __CROSSWARP_X_ROUTINE(name, info, signature, sizes, ...) \
  __CROSSWARP_SOLVER_FUNCTION(X##name, (int)__a_type, info, signature, if (__crosswarp_solver_narrow(s, sizes)) { __VA_ARGS__; })
#define __CROSSWARP_X_BUFFER(name, signature, last) \
  __CROSSWARP_SOLVER_FUNCTION(X##name##_bufferSize, (int)__a_type, NULL, \
    signature (size_t *, device_size, __device_size)(size_t *, host_size, __host_size) last, \
    *__device_size = *__host_size = __CROSSWARP_SOLVER_WORKSPACE)
#define __CROSSWARP_X_SIZED(name, shape, last, sizes, ...) \
  __CROSSWARP_X_BUFFER(name, __CROSSWARP_X_OPTIONS shape(const void) __CROSSWARP_X_TYPE(compute), ) \
  __CROSSWARP_X_ROUTINE(name, __info, __CROSSWARP_X_OPTIONS shape(void) __CROSSWARP_X_TYPE(compute) __CROSSWARP_X_WORK __CROSSWARP_LA_INFO last, \
    sizes, __VA_ARGS__)

__CROSSWARP_X_SIZED(potrf, __CROSSWARP_X_SQUARE, , __lda, __crosswarp_potrf(s, __uplo, (int)__n, __a, (int)__lda))
__CROSSWARP_X_ROUTINE(potrs, __info, __CROSSWARP_X_OPTIONS __CROSSWARP_LA_UPLO __CROSSWARP_X_SYSTEM(), __nrhs | __lda | __ldb,
  __crosswarp_potrs(s, __uplo, (int)__n, (int)__nrhs, __a, (int)__lda, __b, (int)__ldb))

__CROSSWARP_X_BUFFER(getrf, __CROSSWARP_X_OPTIONS __CROSSWARP_X_GENERAL(const void) __CROSSWARP_X_TYPE(compute), )
__CROSSWARP_X_ROUTINE(getrf, __info,
  __CROSSWARP_X_OPTIONS __CROSSWARP_X_GENERAL(void)(int64_t *, pivots) __CROSSWARP_X_TYPE(compute) __CROSSWARP_X_WORK __CROSSWARP_LA_INFO,
  __n | __lda, __crosswarp_getrf(s, (int)__m, (int)__n, __a, (int)__lda, __pivots, 1))
__CROSSWARP_X_ROUTINE(getrs, __info, __CROSSWARP_X_OPTIONS __CROSSWARP_LA_TRANS __CROSSWARP_X_SYSTEM((const int64_t *, pivots)),
  __nrhs | __lda | __ldb, __crosswarp_getrs(s, __trans, (int)__n, (int)__nrhs, __a, (int)__lda, __pivots, 1, __b, (int)__ldb))

#define __CROSSWARP_X_GEQRF(Data) __CROSSWARP_X_GENERAL(Data) __CROSSWARP_X_ARRAY(Data, tau)
__CROSSWARP_X_SIZED(geqrf, __CROSSWARP_X_GEQRF, , __n | __lda, __crosswarp_geqrf(s, (int)__m, (int)__n, __a, (int)__lda, __tau))

#define __CROSSWARP_X_TRTRI \
  __CROSSWARP_LA_UPLO (cublasDiagType_t, diag, (unsigned)__diag < 2) __CROSSWARP_X_SIZE(n) __CROSSWARP_X_MATRIX(void, a, __n)
__CROSSWARP_X_BUFFER(trtri, __CROSSWARP_X_TRTRI, )
__CROSSWARP_X_ROUTINE(trtri, __info, __CROSSWARP_X_TRTRI __CROSSWARP_X_WORK __CROSSWARP_LA_INFO, __lda,
  __CROSSWARP_ROCSOLVER(s, "trtri", __crosswarp_roc_fill(__uplo), __CROSSWARP_HIPBLAS_DIAG_NON_UNIT + (int)__diag, (int)__n, __a, (int)__lda, __info))

#define __CROSSWARP_X_LARFT \
  __CROSSWARP_X_OPTIONS (cusolverDirectMode_t, direction, (unsigned)__direction < 2)(cusolverStorevMode_t, storage, (unsigned)__storage < 2) \
  __CROSSWARP_X_SIZE(n)(int64_t, k, __k >= 1) __CROSSWARP_X_MATRIX(const void, a, __storage ? __k : __n) __CROSSWARP_X_ARRAY(const void, tau) \
  __CROSSWARP_X_MATRIX(void, t, __k) __CROSSWARP_X_TYPE(compute)
__CROSSWARP_X_BUFFER(larft, __CROSSWARP_X_LARFT, )
__CROSSWARP_X_ROUTINE(larft, NULL, __CROSSWARP_X_LARFT __CROSSWARP_X_WORK, __n | __lda | __ldt,
  __CROSSWARP_ROCSOLVER(s, "larft", __CROSSWARP_FORWARDS + (int)__direction, __CROSSWARP_BY_COLUMNS + (int)__storage, (int)__n, (int)__k, __a,
    (int)__lda, __tau, __t, (int)__ldt))

#define __CROSSWARP_X_SYEV(Data) __CROSSWARP_LA_JOBZ __CROSSWARP_X_SQUARE(Data) __CROSSWARP_X_REALS(Data, w)
__CROSSWARP_X_SIZED(syevd, __CROSSWARP_X_SYEV, , __lda, __CROSSWARP_LA_EIGENPROBLEM(0, NULL, 0, 1); __crosswarp_syevd(s, problem))
__CROSSWARP_X_BUFFER(syevBatched, __CROSSWARP_X_OPTIONS __CROSSWARP_X_SYEV(const void) __CROSSWARP_X_TYPE(compute), __CROSSWARP_X_SIZE(count))
__CROSSWARP_X_ROUTINE(syevBatched, __info,
  __CROSSWARP_X_OPTIONS __CROSSWARP_X_SYEV(void) __CROSSWARP_X_TYPE(compute) __CROSSWARP_X_WORK __CROSSWARP_LA_INFO __CROSSWARP_X_SIZE(count),
  __lda | __count, __CROSSWARP_LA_EIGENPROBLEM(0, NULL, 0, __count); __crosswarp_syevd(s, problem))

#define __CROSSWARP_X_BOUND(name) __crosswarp_solver_bound(__type, __range, __##name)
#define __CROSSWARP_X_SYEVX(Data) \
  __CROSSWARP_LA_JOBZ __CROSSWARP_LA_RANGE __CROSSWARP_X_SQUARE(Data)(void *, low) \
  (void *, high, __range != CUSOLVER_EIG_RANGE_V || __CROSSWARP_X_BOUND(low) < __CROSSWARP_X_BOUND(high)) __CROSSWARP_LA_INDICES(int64_t) \
  __CROSSWARP_X_REALS(Data, w)
__CROSSWARP_X_SIZED(syevdx, __CROSSWARP_X_SYEVX, , __lda, __CROSSWARP_LA_EIGENPROBLEM(0, NULL, 0, 1);
  const int found = __crosswarp_syevdx(s, problem, __range, __CROSSWARP_X_BOUND(low), __CROSSWARP_X_BOUND(high), (int)__first, (int)__last);
  if (__found) *__found = found)

#define __CROSSWARP_X_GESVD(Data) \
  __CROSSWARP_LA_SVD_JOBS(int64_t) __CROSSWARP_X_MATRIX(Data, a, __m) __CROSSWARP_X_REALS(Data, values) \
  __CROSSWARP_X_VECTORS(Data, u, __crosswarp_is_job(__left, "AS"), __m) __CROSSWARP_X_VECTORS(Data, vt, __crosswarp_is_job(__right, "AS"), __n)
__CROSSWARP_X_SIZED(gesvd, __CROSSWARP_X_GESVD, , __lda | __ldu | __ldvt,
  __crosswarp_gesvd(s, __left, __right, (int)__m, (int)__n, __a, (int)__lda, __values, __u, (int)__ldu, __vt, (int)__ldvt, NULL))

#define __CROSSWARP_X_DECOMPOSE(rank, u_count, v_count) \
  const struct __crosswarp_svd problem = {__CROSSWARP_SINGLE(a, __type), __crosswarp_blas_strided(__values, s->real_type, 1, 0), \
    __CROSSWARP_SINGLE(u, __type), __CROSSWARP_SINGLE(v, __type), (int)__m, (int)__n, (int)(rank), (int)(u_count), (int)(v_count), 1, NULL}; \
  __crosswarp_svd_of_copy(s, problem, NULL)

// The exact method perturbs no singular value.
#define __CROSSWARP_X_GESVDP(Data) \
  __CROSSWARP_LA_JOBZ (int, is_thin) __CROSSWARP_X_GENERAL(Data) __CROSSWARP_X_REALS(Data, values) __CROSSWARP_X_VECTORS(Data, u, __jobz, __m) \
  __CROSSWARP_X_VECTORS(Data, v, __jobz, __n)
__CROSSWARP_X_SIZED(gesvdp, __CROSSWARP_X_GESVDP, (double *, perturbation), __n | __lda, const int64_t least = __m < __n ? __m : __n;
  __CROSSWARP_X_DECOMPOSE(least, !__jobz ? 0 : __is_thin ? least : __m, !__jobz ? 0 : __is_thin ? least : __n);
  if (__perturbation) *__perturbation = 0)

#define __CROSSWARP_X_GESVDR(Data) \
  (signed char, left, __crosswarp_is_job(__left, "SN"))(signed char, right, __crosswarp_is_job(__right, "SN")) __CROSSWARP_X_SIZE(m) \
  __CROSSWARP_X_SIZE(n)(int64_t, rank, __rank >= 0 && __rank <= __m && __rank <= __n) __CROSSWARP_X_SIZE(oversampling) \
  __CROSSWARP_X_SIZE(iterations) __CROSSWARP_X_MATRIX(Data, a, __m) __CROSSWARP_X_REALS(Data, values) \
  __CROSSWARP_X_VECTORS(Data, u, __crosswarp_is_job(__left, "S"), __m) __CROSSWARP_X_VECTORS(Data, v, __crosswarp_is_job(__right, "S"), __n)
__CROSSWARP_X_SIZED(gesvdr, __CROSSWARP_X_GESVDR, , __n | __lda,
  __CROSSWARP_X_DECOMPOSE(__rank, __crosswarp_is_job(__left, "S") ? __rank : 0, __crosswarp_is_job(__right, "S") ? __rank : 0))
// clang-format on
