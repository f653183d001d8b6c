// The parts of the dense solvers' signatures, each parameter with its rule. Int is the type of sizes.
#pragma once

// clang-format off
#define __CROSSWARP_LA_SIZE(Int, name) (Int, name, __##name >= 0)
#define __CROSSWARP_LA_STEP(Int, name, rows) (Int, ld##name, __ld##name >= 1 && __ld##name >= (rows))
#define __CROSSWARP_LA_MATRIX(T, name, rows) (T *, name) __CROSSWARP_LA_STEP(int, name, rows)
#define __CROSSWARP_LA_VECTORS(T, Int, name, is_wanted, rows) (T *, name)(Int, ld##name, !(is_wanted) || __ld##name >= (rows))
#define __CROSSWARP_LA_UPLO (cublasFillMode_t, uplo, (unsigned)__uplo < 2)
#define __CROSSWARP_LA_SIDE (cublasSideMode_t, side, (unsigned)__side < 2)
#define __CROSSWARP_LA_TRANS (cublasOperation_t, trans, (unsigned)__trans < 3)
#define __CROSSWARP_LA_ADJOINT \
  (cublasOperation_t, trans, (unsigned)__trans < 3 && (__trans != CUBLAS_OP_T || !__crosswarp_is_complex(__type)))
#define __CROSSWARP_LA_JOBZ (cusolverEigMode_t, jobz, (unsigned)__jobz < 2)
#define __CROSSWARP_LA_FORM (cusolverEigType_t, form, (unsigned)__form - 1 < 3)
#define __CROSSWARP_LA_RANGE (cusolverEigRange_t, range, (unsigned)__range - CUSOLVER_EIG_RANGE_ALL < 3)
#define __CROSSWARP_LA_INDICES(Int) \
  (Int, first, __range != CUSOLVER_EIG_RANGE_I || (__first >= 1 && (__first <= __n || !__n))) \
  (Int, last, __range != CUSOLVER_EIG_RANGE_I || (__last <= __n && (__last >= __first || !__n)))(Int *, found)
#define __CROSSWARP_LA_SVD_JOBS(Int) \
  (signed char, left, __crosswarp_svd_job(__left) > 0) \
  (signed char, right, __crosswarp_svd_job(__right) > 0 && !__crosswarp_is_job(__left, "O") + !__crosswarp_is_job(__right, "O")) \
  (Int, m, __m >= 0)(Int, n, __n >= 0 && __n <= __m)
#define __CROSSWARP_LA_INFO (int *, info)
// clang-format on

__CROSSWARP_API int __crosswarp_is_job(int letter, const char *letters) {
  return letter && __builtin_strchr(letters, letter & ~('a' - 'A'));
}

// The problem that a function's arguments pose.
#define __CROSSWARP_LA_EIGENPROBLEM(form, b, ldb, count)                                                               \
  const struct __crosswarp_eigenproblem problem = {(int)(form), (int)__jobz, (int)__uplo, (int)__n, __a,               \
                                                   (int)__lda,  b,           ldb,         __w,      (int)(count)}
