// The solvers of eigenvalues and singular values that both of cuSOLVER's interfaces share.
#pragma once
#include <crosswarp/libraries/solver/call.h>

enum { __CROSSWARP_ALL_VECTORS = 191, __CROSSWARP_SOME_VECTORS, __CROSSWARP_VECTORS_IN_A, __CROSSWARP_NO_VECTORS };
enum { __CROSSWARP_FAST_SVD = 201, __CROSSWARP_EIGENPROBLEM = 220, __CROSSWARP_UNSORTED = 251 };

// A x = w x, or with a B the generalised problem of the kind `form`. A batch is packed.
struct __crosswarp_eigenproblem {
  int form, has_vectors, uplo, n;
  void *a;
  int lda;
  void *b;
  int ldb;
  void *w;
  int count;
};

#define __CROSSWARP_EIGEN_JOB(p) 213 - 2 * (p).has_vectors, __crosswarp_roc_fill((p).uplo), (p).n, (p).a, (p).lda

__CROSSWARP_COLD void __crosswarp_syevd(struct __crosswarp_solver *s, struct __crosswarp_eigenproblem p) {
  if (!__crosswarp_solver_open(s, __crosswarp_solver_bytes(s->real_type, p.n, 1, p.count))) return;
  if (p.form)
    __CROSSWARP_ROCSOLVER(s, "sy/hegvd", __CROSSWARP_EIGENPROBLEM + p.form, __CROSSWARP_EIGEN_JOB(p), p.b, p.ldb, p.w,
                          s->stage.memory, s->info);
  else
    __CROSSWARP_ROCSOLVER(s, "sy/heevd_strided_batched", __CROSSWARP_EIGEN_JOB(p), (int64_t)p.lda * p.n, p.w,
                          (int64_t)p.n, s->stage.memory, (int64_t)p.n, s->info, p.count);
}

// Gives how many eigenvalues are in the range. To tell that, rocSOLVER waits for the stream.
__CROSSWARP_COLD int __crosswarp_syevdx(struct __crosswarp_solver *s, struct __crosswarp_eigenproblem p, int range,
                                        double low, double high, int first, int last) {
  const int job = 213 - 2 * p.has_vectors, choice = range == CUSOLVER_EIG_RANGE_V ? 232 : 233;
  // cuSOLVER leaves the rest of the spectrum after the part that was asked for.
  if (range == CUSOLVER_EIG_RANGE_ALL || (range == CUSOLVER_EIG_RANGE_I && first == 1)) {
    __crosswarp_syevd(s, p);
    return range == CUSOLVER_EIG_RANGE_ALL ? p.n : last;
  }
  int found = 0;
  low = __crosswarp_solver_real(s, low), high = __crosswarp_solver_real(s, high);
  if (p.form)
    __CROSSWARP_ROCSOLVER(s, "sy/hegvdx_inplace", __CROSSWARP_EIGENPROBLEM + p.form, job, choice,
                          __crosswarp_roc_fill(p.uplo), p.n, p.a, p.lda, p.b, p.ldb, low, high, first, last, 0.0,
                          &found, p.w, s->info);
  else
    __CROSSWARP_ROCSOLVER(s, "sy/heevdx_inplace", job, choice, __crosswarp_roc_fill(p.uplo), p.n, p.a, p.lda, low, high,
                          first, last, 0.0, &found, p.w, s->info);
  if (!s->stage.call.status) __crosswarp_blas_cuda(&s->stage, cudaStreamSynchronize(__crosswarp_solver_stream(s)));
  return found;
}

// Opens the call, and gives the room for the residuals. The counts of sweeps follow a double for each.
__CROSSWARP_COLD double *__crosswarp_open_report(struct __crosswarp_solver *s, struct __crosswarp_jacobi *jacobi,
                                                 int count, int is_batch) {
  if (!__crosswarp_solver_open(s, is_batch ? (size_t)count * (sizeof(double) + sizeof(int)) : 0)) return NULL;
  jacobi->report_type = is_batch ? (int)__CROSSWARP_NO_REPORT : s->real_type;
  if (is_batch) return (double *)(void *)s->stage.memory;
  const int has_report = __crosswarp_has_report(jacobi);
  if (has_report && jacobi->owner == __crosswarp_current_owner()) return (double *)jacobi->report;
  if (has_report) cudaFree(jacobi->report);
  jacobi->owner = __crosswarp_current_owner(), jacobi->life = __crosswarp_blas_pool_of(jacobi->owner)->id;
  if (cudaMalloc(&jacobi->report, 2 * sizeof(double)))
    jacobi->report = NULL, s->stage.call.status = CUBLAS_STATUS_ALLOC_FAILED;
  return (double *)jacobi->report;
}

// The values, to the power `power`, are the eigenvalues of the matrix that was rotated.
// clang-format off
#define __CROSSWARP_JACOBI_OUTCOME \
  struct __crosswarp_jacobi_outcome { \
    __crosswarp_address info, residuals, sweeps, values; \
    double tolerance; \
    int type, order, power, most_sweeps, is_generalised; \
  };
__CROSSWARP_JACOBI_OUTCOME

// rocSOLVER tells the order plus i if B's minor i is not positive, and 1 if it did not converge. Of a small matrix it
// never tells the latter.
__CROSSWARP_HELPER(jacobi_informer, __CROSSWARP_SOURCE_OF(__CROSSWARP_JACOBI_OUTCOME),
  typedef struct __crosswarp_jacobi_outcome task;
  static void run(task t, long i) {
    global int *info = (global int *)t.info + i;
    int has_failed = *info;
    if (!has_failed && ((global int *)t.sweeps)[i] >= t.most_sweeps) {
      const double residual = load(t.residuals, t.type, i).x, least = t.type == R_32F ? 0x1p-23 : 0x1p-52;
      double square = residual * residual;
      for (long k = 0; k < t.order; k++) {
        const double value = load(t.values, t.type, i * t.order + k).x;
        square += t.power == 2 ? value * value * value * value : value * value;
      }
      has_failed = !(residual <= (t.tolerance > 0 ? t.tolerance : least) * __builtin_sqrt(square));
    }
    *info = t.is_generalised && *info > t.order ? *info - t.order : has_failed ? t.order + 1 : 0;
  })
// clang-format on

__CROSSWARP_API void __crosswarp_renumber_info(struct __crosswarp_solver *s, const struct __crosswarp_jacobi *jacobi,
                                               const double *residuals, const void *values, int order, int power,
                                               int is_generalised, int count) {
  const struct __crosswarp_jacobi_outcome outcome = {
      s->info, residuals, residuals + count,   values,        jacobi->tolerance, s->real_type,
      order,   power,     jacobi->most_sweeps, is_generalised};
  __crosswarp_blas_help(&s->stage, __crosswarp_jacobi_informer(), &outcome, count);
}

// Only a batch may be left unsorted.
__CROSSWARP_COLD void __crosswarp_syevj(struct __crosswarp_solver *s, struct __crosswarp_eigenproblem p,
                                        struct __crosswarp_jacobi *jacobi, int is_batch) {
  double *residuals = __crosswarp_open_report(s, jacobi, p.count, is_batch);
  const double tolerance = __crosswarp_solver_real(s, jacobi->tolerance);
  if (!residuals) return;
  if (p.form)
    __CROSSWARP_ROCSOLVER(s, "sy/hegvj", __CROSSWARP_EIGENPROBLEM + p.form, __CROSSWARP_EIGEN_JOB(p), p.b, p.ldb,
                          tolerance, residuals, jacobi->most_sweeps, residuals + 1, p.w, s->info);
  else
    __CROSSWARP_ROCSOLVER(s, "sy/heevj_strided_batched", __CROSSWARP_UNSORTED + (jacobi->sorts || !is_batch),
                          __CROSSWARP_EIGEN_JOB(p), (int64_t)p.lda * p.n, tolerance, residuals, jacobi->most_sweeps,
                          residuals + p.count, p.w, (int64_t)p.n, s->info, p.count);
  __crosswarp_renumber_info(s, jacobi, residuals, p.w, p.n, 1, p.form, p.count);
}

// Gives -1 for another letter.
__CROSSWARP_API int __crosswarp_svd_job(int letter) {
  const char *letters = "ASON", *found = letter ? __builtin_strchr(letters, letter & ~('a' - 'A')) : NULL;
  return found ? __CROSSWARP_ALL_VECTORS + (int)(found - letters) : -1;
}

__CROSSWARP_COLD void __crosswarp_gesvd(struct __crosswarp_solver *s, int left, int right, int m, int n, void *a,
                                        int lda, void *values, void *u, int ldu, void *vt, int ldvt,
                                        void *superdiagonal) {
  if (!__crosswarp_solver_open(s, superdiagonal ? 0 : __crosswarp_solver_bytes(s->real_type, n, 1, 1))) return;
  __CROSSWARP_ROCSOLVER(s, "gesvd", __crosswarp_svd_job(left), __crosswarp_svd_job(right), m, n, a, lda, values, u,
                        ldu < 1 ? 1 : ldu, vt, ldvt < 1 ? 1 : ldvt, superdiagonal ? superdiagonal : s->stage.memory,
                        (int)__CROSSWARP_FAST_SVD, s->info);
}

// A = U S V', for a batch. Of the vectors, the first `u_count` and `v_count` are wanted, and of the values `rank`.
// clang-format off
#define __CROSSWARP_SVD \
  struct __crosswarp_svd { \
    __crosswarp_matrices a, values, u, v; \
    int m, n, rank, u_count, v_count, count; \
    __crosswarp_address squares; \
  };
__CROSSWARP_SVD

// For each column, two sums of squares: that of A - U S V' and zero, or below the full rank those of U S V' and of S.
__CROSSWARP_HELPER(svd_checker, __CROSSWARP_SOURCE_OF(__CROSSWARP_BLAS_SUM __CROSSWARP_SVD),
  typedef struct __crosswarp_svd task;
  static number entry(__crosswarp_matrices x, long batch, long row, long column) { return load(x.at, x.type, batch * x.stride + row + column * x.step); }
  static void run(task t, long i) {
    const long column = i % t.n, batch = i / t.n;
    double sum = 0;
    for (long row = 0; row < t.m; row++) {
      number x = t.rank == t.n ? -entry(t.a, batch, row, column) : (number)0;
      for (long k = 0; k < t.rank; k++)
        x += entry(t.values, batch, k, 0).x * times(entry(t.u, batch, row, k), conjugate_if(1, entry(t.v, batch, column, k)));
      sum += x.x * x.x + x.y * x.y;
    }
    const double value = t.rank < t.n && column < t.rank ? entry(t.values, batch, column, 0).x : 0;
    store(t.squares, C_64F, i, (number)(sum, value * value));
  })
// clang-format on

// Waits for the stream.
__CROSSWARP_COLD void __crosswarp_measure_svd(struct __crosswarp_solver *s, struct __crosswarp_svd p,
                                              double *residuals) {
  const size_t size = (size_t)p.n * (size_t)p.count * 2 * sizeof(double);
  double *squares = (double *)__builtin_malloc(size);
  cudaStream_t stream = __crosswarp_solver_stream(s);
  if (!squares) s->stage.call.status = CUBLAS_STATUS_ALLOC_FAILED;
  p.squares = __crosswarp_solver_take(s, CUDA_C_64F, p.n, 1, p.count).at;
  __crosswarp_blas_help(&s->stage, __crosswarp_svd_checker(), &p, (int64_t)p.n * p.count);
  if (!s->stage.call.status)
    __crosswarp_blas_cuda(&s->stage, cudaMemcpyAsync(squares, p.squares, size, cudaMemcpyDefault, stream) ||
                                         cudaStreamSynchronize(stream));
  for (size_t batch = 0; squares && !s->stage.call.status && batch < (size_t)p.count; batch++) {
    double sums[2] = {0, 0};
    for (size_t i = 0; i < 2 * (size_t)p.n; i++) sums[i % 2] += squares[2 * (size_t)p.n * batch + i];
    residuals[batch] = __builtin_fabs(__builtin_sqrt(sums[0]) - __builtin_sqrt(sums[1]));
  }
  __crosswarp_free(squares);
}

// Stands for the polar, randomised and approximate methods, with the exact decomposition of a copy of A.
__CROSSWARP_COLD void __crosswarp_svd_of_copy(struct __crosswarp_solver *s, struct __crosswarp_svd p,
                                              double *residuals) {
  const int least = p.m < p.n ? p.m : p.n, u_count = p.u_count && p.u_count < least ? least : p.u_count,
            v_count = p.v_count && p.v_count < least ? least : p.v_count;
  if (!__crosswarp_solver_open(s, __crosswarp_solver_bytes(s->type, p.m, p.n, p.count) +
                                      __crosswarp_solver_bytes(s->type, p.m, u_count, p.count) +
                                      __crosswarp_solver_bytes(s->type, v_count, p.n, p.count) +
                                      2 * __crosswarp_solver_bytes(s->real_type, least, 1, p.count) +
                                      __crosswarp_solver_bytes(CUDA_C_64F, p.n, 1, p.count)))
    return;
  const __crosswarp_matrices a = __crosswarp_solver_take(s, s->type, p.m, p.n, p.count),
                             u = __crosswarp_solver_take(s, s->type, p.m, u_count, p.count),
                             vt = __crosswarp_solver_take(s, s->type, v_count, p.n, p.count),
                             values = __crosswarp_solver_take(s, s->real_type, least, 1, p.count),
                             superdiagonal = __crosswarp_solver_take(s, s->real_type, least, 1, p.count);
  const int left = __crosswarp_svd_job(!u_count          ? 'N'
                                       : u_count > least ? 'A'
                                                         : 'S'),
            right = __crosswarp_svd_job(!v_count          ? 'N'
                                        : v_count > least ? 'A'
                                                          : 'S');
  __crosswarp_solver_copy(s, a, p.a, p.m, p.n, p.count, 0);
  __CROSSWARP_ROCSOLVER(s, "gesvd_strided_batched", left, right, p.m, p.n, a.at, (int)a.step, a.stride, values.at,
                        values.stride, u.at, (int)u.step, u.stride, vt.at, (int)vt.step, vt.stride, superdiagonal.at,
                        superdiagonal.stride, (int)__CROSSWARP_FAST_SVD, s->info, p.count);
  __crosswarp_solver_copy(s, p.values, values, p.rank, 1, p.count, 0);
  __crosswarp_solver_copy(s, p.u, u, p.m, p.u_count, p.count, 0);
  __crosswarp_solver_copy(s, p.v, vt, p.n, p.v_count, p.count, 1);
  if (residuals && p.u_count && p.v_count && p.count) __crosswarp_measure_svd(s, p, residuals);
}

__CROSSWARP_COLD void __crosswarp_gesvdj(struct __crosswarp_solver *s, int job, int m, int n, void *a, int lda,
                                         void *values, void *u, int ldu, void *v, int ldv,
                                         struct __crosswarp_jacobi *jacobi, int count, int is_batch) {
  const int least = m < n ? m : n, vectors = __crosswarp_svd_job(job);
  double *residuals = __crosswarp_open_report(s, jacobi, count, is_batch);
  if (!residuals) return;
  __CROSSWARP_ROCSOLVER(s, "gesvdj_notransv_strided_batched", vectors, vectors, m, n, a, lda, (int64_t)lda * n,
                        __crosswarp_solver_real(s, jacobi->tolerance), residuals, jacobi->most_sweeps,
                        residuals + count, values, (int64_t)least, u, ldu < 1 ? 1 : ldu, (int64_t)ldu * m, v,
                        ldv < 1 ? 1 : ldv, (int64_t)ldv * n, s->info, count);
  __crosswarp_renumber_info(s, jacobi, residuals, values, least, 2, 0, count);
}
