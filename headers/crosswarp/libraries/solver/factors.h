// The factorisations and the solvers of linear systems that both of cuSOLVER's interfaces share.
#pragma once
#include <crosswarp/libraries/solver/call.h>

// rocSOLVER's numbers for how reflections are ordered and stored. The other way follows each.
enum { __CROSSWARP_FORWARDS = 171, __CROSSWARP_BY_COLUMNS = 181 };

__CROSSWARP_COLD void __crosswarp_potrf(struct __crosswarp_solver *s, int uplo, int n, void *a, int lda) {
  __CROSSWARP_ROCSOLVER(s, "potrf", __crosswarp_roc_fill(uplo), n, a, lda, s->info);
}

__CROSSWARP_COLD void __crosswarp_potrs(struct __crosswarp_solver *s, int uplo, int n, int nrhs, const void *a, int lda,
                                        void *b, int ldb) {
  __CROSSWARP_ROCSOLVER(s, "potrs", __crosswarp_roc_fill(uplo), n, nrhs, a, lda, b, ldb);
  __crosswarp_solver_succeed(s);
}

__CROSSWARP_COLD void __crosswarp_geqrf(struct __crosswarp_solver *s, int m, int n, void *a, int lda, void *tau) {
  __CROSSWARP_ROCSOLVER(s, "geqrf", m, n, a, lda, tau);
  __crosswarp_solver_succeed(s);
}

// With no array for the pivots, no rows are exchanged. Wide pivots have 64 bits.
__CROSSWARP_COLD void __crosswarp_getrf(struct __crosswarp_solver *s, int m, int n, void *a, int lda, void *pivots,
                                        int is_wide) {
  if (!pivots)
    __CROSSWARP_ROCSOLVER(s, "getrf_npvt", m, n, a, lda, s->info);
  else if (is_wide)
    __CROSSWARP_ROCSOLVER(s, "getrf_info32", (int64_t)m, (int64_t)n, a, (int64_t)lda, pivots, s->info);
  else
    __CROSSWARP_ROCSOLVER(s, "getrf", m, n, a, lda, pivots, s->info);
}

// rocSOLVER needs pivots, so for none it gets those that exchange nothing.
__CROSSWARP_COLD void __crosswarp_getrs(struct __crosswarp_solver *s, int trans, int n, int nrhs, const void *a,
                                        int lda, const void *pivots, int is_wide, void *b, int ldb) {
  if (!pivots && __crosswarp_solver_open(s, (size_t)n * sizeof(int64_t))) {
    const struct __crosswarp_progression rows = {s->stage.memory, 1, 1};
    __crosswarp_blas_help(&s->stage, __crosswarp_blas_lister(), &rows, n);
    pivots = rows.list, is_wide = 1;
  }
  const int operation = __crosswarp_roc_operation(s, trans);
  if (is_wide)
    __CROSSWARP_ROCSOLVER(s, "getrs_64", operation, (int64_t)n, (int64_t)nrhs, a, (int64_t)lda, pivots, b,
                          (int64_t)ldb);
  else
    __CROSSWARP_ROCSOLVER(s, "getrs", operation, n, nrhs, a, lda, pivots, b, ldb);
  __crosswarp_solver_succeed(s);
}

__CROSSWARP_COLD void __crosswarp_sytrf(struct __crosswarp_solver *s, int uplo, int n, void *a, int lda, int *pivots) {
  if (n && !pivots) __crosswarp_solver_lacks(s, "sytrf without pivots");
  __CROSSWARP_ROCSOLVER(s, "sytrf", __crosswarp_roc_fill(uplo), n, a, lda, pivots, s->info);
}

// Solves for X, and leaves B alone.
__CROSSWARP_COLD void __crosswarp_gesv(struct __crosswarp_solver *s, int n, int nrhs, void *a, int lda,
                                       const void *pivots, const void *b, int ldb, void *x, int ldx) {
  if (!__crosswarp_solver_open(s, pivots ? 0 : (size_t)n * sizeof(int))) return;
  __crosswarp_solver_copy(s, __crosswarp_blas_strided(x, s->type, ldx, 0), __crosswarp_blas_strided(b, s->type, ldb, 0),
                          n, nrhs, 1, 0);
  __CROSSWARP_ROCSOLVER(s, "gesv", n, nrhs, a, lda, pivots ? pivots : s->stage.memory, x, ldx, s->info);
}

// The same by least squares, where A has at least as many rows as columns.
__CROSSWARP_COLD void __crosswarp_gels(struct __crosswarp_solver *s, int m, int n, int nrhs, void *a, int lda,
                                       const void *b, int ldb, void *x, int ldx) {
  if (!__crosswarp_solver_open(s, __crosswarp_solver_bytes(s->type, m, nrhs, 1))) return;
  const __crosswarp_matrices copy = __crosswarp_solver_take(s, s->type, m, nrhs, 1);
  __crosswarp_solver_copy(s, copy, __crosswarp_blas_strided(b, s->type, ldb, 0), m, nrhs, 1, 0);
  __CROSSWARP_ROCSOLVER(s, "gels", (int)__CROSSWARP_HIPBLAS_OP_N, m, n, nrhs, a, lda, copy.at, (int)copy.step, s->info);
  __crosswarp_solver_copy(s, __crosswarp_blas_strided(x, s->type, ldx, 0), copy, n, nrhs, 1, 0);
}
