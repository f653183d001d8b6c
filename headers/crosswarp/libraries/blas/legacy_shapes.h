// The legacy API's parameters for each shape of signatures.h, and the arguments that they become.
#pragma once

// clang-format off
#define __CROSSWARP_LEGACY_INDEX(name, T, Real) \
  __CROSSWARP_LEGACY_RESULT(int, name, (int n, const T *x, int incx), \
    (n, x, incx))
#define __CROSSWARP_LEGACY_NORM(name, T, Real) \
  __CROSSWARP_LEGACY_RESULT(Real, name, (int n, const T *x, int incx), \
    (n, x, incx))
#define __CROSSWARP_LEGACY_DOT(name, T, Real) \
  __CROSSWARP_LEGACY_RESULT(T, name, (int n, const T *x, int incx, const T *y, int incy), \
    (n, x, incx, y, incy))
#define __CROSSWARP_LEGACY_SCAL(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (int n, Real alpha, T *x, int incx), \
    (n, &alpha, x, incx))
#define __CROSSWARP_LEGACY_AXPY(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (int n, T alpha, const T *x, int incx, T *y, int incy), \
    (n, &alpha, x, incx, y, incy))
#define __CROSSWARP_LEGACY_COPY(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (int n, const T *x, int incx, T *y, int incy), \
    (n, x, incx, y, incy))
#define __CROSSWARP_LEGACY_SWAP(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (int n, T *x, int incx, T *y, int incy), \
    (n, x, incx, y, incy))
#define __CROSSWARP_LEGACY_ROT(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (int n, T *x, int incx, T *y, int incy, Real c, T s), \
    (n, x, incx, y, incy, &c, &s))
#define __CROSSWARP_LEGACY_REAL_ROT(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (int n, T *x, int incx, T *y, int incy, Real c, Real s), \
    (n, x, incx, y, incy, &c, &s))
#define __CROSSWARP_LEGACY_ROTM(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (int n, T *x, int incx, T *y, int incy, const T *param), \
    (n, x, incx, y, incy, param))
#define __CROSSWARP_LEGACY_ROTMG(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (T *d1, T *d2, T *x1, const T *y1, T *param), \
    (d1, d2, x1, y1, param))
#define __CROSSWARP_LEGACY_GEMV(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char trans, int m, int n, T alpha, const T *a, int lda, const T *x, int incx, T \
    beta, T *y, int incy), \
    (__crosswarp_legacy_operation(trans), m, n, &alpha, a, lda, x, incx, &beta, y, incy))
#define __CROSSWARP_LEGACY_GBMV(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char trans, int m, int n, int kl, int ku, T alpha, const T *a, int lda, const T \
    *x, int incx, T beta, T *y, int incy), \
    (__crosswarp_legacy_operation(trans), m, n, kl, ku, &alpha, a, lda, x, incx, &beta, y, incy))
#define __CROSSWARP_LEGACY_TRMV(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char uplo, char trans, char diag, int n, const T *a, int lda, T *x, int incx), \
    (__crosswarp_legacy_fill(uplo), __crosswarp_legacy_operation(trans), __crosswarp_legacy_diagonal(diag), n, a, \
    lda, x, incx))
#define __CROSSWARP_LEGACY_TBMV(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char uplo, char trans, char diag, int n, int k, const T *a, int lda, T *x, int \
    incx), \
    (__crosswarp_legacy_fill(uplo), __crosswarp_legacy_operation(trans), __crosswarp_legacy_diagonal(diag), n, k, a, \
    lda, x, incx))
#define __CROSSWARP_LEGACY_TPMV(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char uplo, char trans, char diag, int n, const T *a, T *x, int incx), \
    (__crosswarp_legacy_fill(uplo), __crosswarp_legacy_operation(trans), __crosswarp_legacy_diagonal(diag), n, a, x, \
    incx))
#define __CROSSWARP_LEGACY_SYMV(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char uplo, int n, T alpha, const T *a, int lda, const T *x, int incx, T beta, T \
    *y, int incy), \
    (__crosswarp_legacy_fill(uplo), n, &alpha, a, lda, x, incx, &beta, y, incy))
#define __CROSSWARP_LEGACY_SBMV(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char uplo, int n, int k, T alpha, const T *a, int lda, const T *x, int incx, T \
    beta, T *y, int incy), \
    (__crosswarp_legacy_fill(uplo), n, k, &alpha, a, lda, x, incx, &beta, y, incy))
#define __CROSSWARP_LEGACY_SPMV(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char uplo, int n, T alpha, const T *a, const T *x, int incx, T beta, T *y, int \
    incy), \
    (__crosswarp_legacy_fill(uplo), n, &alpha, a, x, incx, &beta, y, incy))
#define __CROSSWARP_LEGACY_GER(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (int m, int n, T alpha, const T *x, int incx, const T *y, int incy, T *a, int \
    lda), \
    (m, n, &alpha, x, incx, y, incy, a, lda))
#define __CROSSWARP_LEGACY_SYR(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char uplo, int n, Real alpha, const T *x, int incx, T *a, int lda), \
    (__crosswarp_legacy_fill(uplo), n, &alpha, x, incx, a, lda))
#define __CROSSWARP_LEGACY_SPR(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char uplo, int n, Real alpha, const T *x, int incx, T *a), \
    (__crosswarp_legacy_fill(uplo), n, &alpha, x, incx, a))
#define __CROSSWARP_LEGACY_SYR2(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char uplo, int n, T alpha, const T *x, int incx, const T *y, int incy, T *a, int \
    lda), \
    (__crosswarp_legacy_fill(uplo), n, &alpha, x, incx, y, incy, a, lda))
#define __CROSSWARP_LEGACY_SPR2(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char uplo, int n, T alpha, const T *x, int incx, const T *y, int incy, T *a), \
    (__crosswarp_legacy_fill(uplo), n, &alpha, x, incx, y, incy, a))
#define __CROSSWARP_LEGACY_GEMM(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char transa, char transb, int m, int n, int k, T alpha, const T *a, int lda, \
    const T *b, int ldb, T beta, T *c, int ldc), \
    (__crosswarp_legacy_operation(transa), __crosswarp_legacy_operation(transb), m, n, k, &alpha, a, lda, b, ldb, \
    &beta, c, ldc))
#define __CROSSWARP_LEGACY_SYRK(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char uplo, char trans, int n, int k, Real alpha, const T *a, int lda, Real beta, \
    T *c, int ldc), \
    (__crosswarp_legacy_fill(uplo), __crosswarp_legacy_operation(trans), n, k, &alpha, a, lda, &beta, c, ldc))
#define __CROSSWARP_LEGACY_SYR2K(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char uplo, char trans, int n, int k, T alpha, const T *a, int lda, const T *b, \
    int ldb, Real beta, T *c, int ldc), \
    (__crosswarp_legacy_fill(uplo), __crosswarp_legacy_operation(trans), n, k, &alpha, a, lda, b, ldb, &beta, c, \
    ldc))
#define __CROSSWARP_LEGACY_SYMM(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char side, char uplo, int m, int n, T alpha, const T *a, int lda, const T *b, int \
    ldb, T beta, T *c, int ldc), \
    (__crosswarp_legacy_side(side), __crosswarp_legacy_fill(uplo), m, n, &alpha, a, lda, b, ldb, &beta, c, ldc))
#define __CROSSWARP_LEGACY_TRSM(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char side, char uplo, char trans, char diag, int m, int n, T alpha, const T *a, \
    int lda, T *b, int ldb), \
    (__crosswarp_legacy_side(side), __crosswarp_legacy_fill(uplo), __crosswarp_legacy_operation(trans), \
    __crosswarp_legacy_diagonal(diag), m, n, &alpha, a, lda, b, ldb))
#define __CROSSWARP_LEGACY_TRMM(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (char side, char uplo, char trans, char diag, int m, int n, T alpha, const T *a, \
    int lda, T *b, int ldb), \
    (__crosswarp_legacy_side(side), __crosswarp_legacy_fill(uplo), __crosswarp_legacy_operation(trans), \
    __crosswarp_legacy_diagonal(diag), m, n, &alpha, a, lda, b, ldb, b, ldb))
// The complex ones take their second number by value.
#define __CROSSWARP_LEGACY_ROTG(name, T, Real) __CROSSWARP_LEGACY_ROTG_##T(name, T, Real)
#define __CROSSWARP_LEGACY_ROTG_float(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (T *a, T *b, Real *c, T *s), \
    (a, b, c, s))
#define __CROSSWARP_LEGACY_ROTG_cuComplex(name, T, Real) \
  __CROSSWARP_LEGACY_CALL(name, (T *a, T b, Real *c, T *s), \
    (a, &b, c, s))
#define __CROSSWARP_LEGACY_ROTG_double __CROSSWARP_LEGACY_ROTG_float
#define __CROSSWARP_LEGACY_ROTG_cuDoubleComplex __CROSSWARP_LEGACY_ROTG_cuComplex
// clang-format on
