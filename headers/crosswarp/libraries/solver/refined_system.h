// Solves a system of doubles with factors in single precision, and refines the solution, by LAPACK's scheme in dsgesv.
#pragma once
#include <crosswarp/libraries/solver/factors.h>

// In place of a count of iterations: why the system is solved in its main precision.
enum { __CROSSWARP_UNREFINED = -1, __CROSSWARP_TOO_LARGE_FOR_FLOAT = -2, __CROSSWARP_SINGULAR_IN_FLOAT = -3 };

// The norms are those of infinity. `findings` is on the device. `tolerance`, if positive, may tighten LAPACK's bound.
// clang-format off
#define __CROSSWARP_REFINED_SYSTEM \
  struct __crosswarp_refined_findings { double norm_of_a; int info, is_inexact; }; \
  struct __crosswarp_refined_system { \
    __crosswarp_matrices a, b, x, residual, correction; \
    int64_t n, nrhs; \
    __crosswarp_address findings; \
    double tolerance; \
  };
__CROSSWARP_REFINED_SYSTEM
#define __CROSSWARP_REFINED_SOURCE __CROSSWARP_SOURCE_OF(__CROSSWARP_BLAS_SUM __CROSSWARP_REFINED_SYSTEM)

// The bits of magnitudes are in the order of their values, with a NaN above all.
__CROSSWARP_HELPER(solver_norm_finder, __CROSSWARP_REFINED_SOURCE,
  typedef struct __crosswarp_refined_system task;
  static void run(task t, long row) {
    double sum = 0;
    for (long column = 0; column < t.n; column++) {
      const number x = load(t.a.at, t.a.type, row + column * t.a.step);
      sum += __builtin_sqrt(x.x * x.x + x.y * x.y);
    }
    __atomic_fetch_max((global unsigned long *)t.findings, __builtin_astype(__builtin_fabs(sum), unsigned long), __ATOMIC_RELAXED);
  })

__CROSSWARP_HELPER(solver_residual_judge, __CROSSWARP_REFINED_SOURCE,
  typedef struct __crosswarp_refined_system task;
  static double norm(__crosswarp_matrices m, long rows, long column) {
    double most = 0;
    for (long row = 0; row < rows; row++) {
      const number x = load(m.at, m.type, row + column * m.step);
      const double size = __builtin_fabs(x.x) + __builtin_fabs(x.y);
      if (__builtin_isnan(size) || size > most) most = size;
    }
    return most;
  }
  static void run(task t, long column) {
    global struct __crosswarp_refined_findings *findings = (global struct __crosswarp_refined_findings *)t.findings;
    const double usual = __builtin_sqrt((double)t.n) * 0x1p-53, bound = t.tolerance > 0 && t.tolerance < usual ? t.tolerance : usual;
    const double allowed = norm(t.x, t.n, column) * findings->norm_of_a * bound;
    if (!__builtin_isfinite(allowed) || !(norm(t.residual, t.n, column) <= allowed))
      __atomic_store_n(&findings->is_inexact, 1, __ATOMIC_RELAXED);
  })

__CROSSWARP_HELPER(solver_corrector, __CROSSWARP_REFINED_SOURCE,
  typedef struct __crosswarp_refined_system task;
  static void run(task t, long i) {
    const long place = i % t.n + i / t.n * t.x.step;
    store(t.x.at, t.x.type, place, load(t.x.at, t.x.type, place) + load(t.correction.at, t.correction.type, i));
  })
// clang-format on

// Waits for the stream. Gives whether all is well.
__CROSSWARP_COLD int __crosswarp_read_findings(struct __crosswarp_solver *s, struct __crosswarp_refined_findings *to,
                                               const struct __crosswarp_refined_system *system) {
  cudaStream_t stream = __crosswarp_solver_stream(s);
  if (!s->stage.call.status)
    __crosswarp_blas_cuda(&s->stage, cudaMemcpyAsync(to, system->findings, sizeof *to, cudaMemcpyDefault, stream) ||
                                         cudaStreamSynchronize(stream));
  return !s->stage.call.status;
}

__CROSSWARP_COLD void __crosswarp_find_residual(struct __crosswarp_solver *s,
                                                const struct __crosswarp_refined_system *p) {
  static const double minus_one[2] __attribute__((aligned(16))) = {-1, 0};
  struct __crosswarp_blas_call *call = &s->stage.call;
  const int plain = __CROSSWARP_HIPBLAS_OP_N, n = (int)p->n;
  const char *name = __crosswarp_is_complex(p->a.type) ? "hipblasZgemm" : "hipblasDgemm";
  __crosswarp_solver_copy(s, p->residual, p->b, n, p->nrhs, 1, 0);
  for (int is_due = __crosswarp_blas_stage_routine(&s->stage, name); is_due;)
    is_due = __crosswarp_blas_must_repeat(
        call, __CROSSWARP_APPLY_TO(call->function, call->turn.engine->hip, plain, plain, n, (int)p->nrhs, n,
                                   &minus_one[0], p->a.at, (int)p->a.step, p->x.at, (int)p->x.step,
                                   __crosswarp_blas_one(p->a.type), p->residual.at, n));
}

// The call's type is that of the factors. Gives the number of corrections after the first solution, or why it gave up.
__CROSSWARP_COLD int __crosswarp_refine(struct __crosswarp_solver *s, const struct __crosswarp_refined_system *p,
                                        const void *pivots, int most_iterations) {
  const int n = (int)p->n, nrhs = (int)p->nrhs;
  const __crosswarp_matrices factors = __crosswarp_solver_take(s, s->type, n, n, 1);
  struct __crosswarp_refined_findings found, *findings = (struct __crosswarp_refined_findings *)(size_t)p->findings;
  cudaStream_t stream = __crosswarp_solver_stream(s);
  __crosswarp_blas_cuda(&s->stage, cudaMemsetAsync(findings, 0, sizeof found, stream));
  __crosswarp_solver_copy(s, factors, p->a, n, n, 1, 0);
  __crosswarp_blas_help(&s->stage, __crosswarp_solver_norm_finder(), p, n);
  __CROSSWARP_ROCSOLVER(s, "getrf", n, n, factors.at, n, pivots, &findings->info);
  if (!__crosswarp_read_findings(s, &found, p)) return __CROSSWARP_UNREFINED;
  if (!(found.norm_of_a <= (double)__FLT_MAX__)) return __CROSSWARP_TOO_LARGE_FOR_FLOAT;
  if (found.info) return __CROSSWARP_SINGULAR_IN_FLOAT;
  for (int iteration = 0;; iteration++) {
    __crosswarp_solver_copy(s, p->correction, iteration ? p->residual : p->b, n, nrhs, 1, 0);
    __CROSSWARP_ROCSOLVER(s, "getrs", (int)__CROSSWARP_HIPBLAS_OP_N, n, nrhs, factors.at, n, pivots, p->correction.at,
                          n);
    if (iteration)
      __crosswarp_blas_help(&s->stage, __crosswarp_solver_corrector(), p, p->n * p->nrhs);
    else
      __crosswarp_solver_copy(s, p->x, p->correction, n, nrhs, 1, 0);
    __crosswarp_find_residual(s, p);
    __crosswarp_blas_cuda(&s->stage, cudaMemsetAsync(&findings->is_inexact, 0, sizeof found.is_inexact, stream));
    __crosswarp_blas_help(&s->stage, __crosswarp_solver_residual_judge(), p, nrhs);
    if (!__crosswarp_read_findings(s, &found, p)) return __CROSSWARP_UNREFINED;
    if (!found.is_inexact) return iteration;
    if (iteration >= most_iterations) return -most_iterations;
  }
}

struct __crosswarp_refinement {
  int most_iterations; // Zero if no lower precision is allowed.
  double tolerance;
};

// Gives the count of iterations. If that is negative, A now holds its factors.
__CROSSWARP_COLD int __crosswarp_refined_gesv(struct __crosswarp_solver *s, struct __crosswarp_refinement refinement,
                                              int n, int nrhs, void *a, int lda, const void *pivots, const void *b,
                                              int ldb, void *x, int ldx) {
  const int type = s->type, low = __crosswarp_is_complex(type) ? CUDA_C_32F : CUDA_R_32F;
  const size_t size = __crosswarp_solver_bytes(CUDA_R_32I, n, 1, 1) + __crosswarp_solver_bytes(CUDA_R_64F, 2, 1, 1) +
                      __crosswarp_solver_bytes(type, n, nrhs, 1) + __crosswarp_solver_bytes(low, n, nrhs, 1) +
                      __crosswarp_solver_bytes(low, n, n, 1);
  int iterations = __CROSSWARP_UNREFINED;
  // Refinement reads B again, and waits for the stream.
  if (refinement.most_iterations > 0 && type != low && n && nrhs && x != b &&
      !__crosswarp_is_capturing(__crosswarp_vendor_stream(s->blas->stream)) && __crosswarp_solver_open(s, size)) {
    const void *own_pivots = __crosswarp_solver_take(s, CUDA_R_32I, n, 1, 1).at;
    struct __crosswarp_refined_system system;
    system.a = __crosswarp_blas_strided(a, type, lda, 0), system.b = __crosswarp_blas_strided(b, type, ldb, 0);
    system.x = __crosswarp_blas_strided(x, type, ldx, 0);
    system.n = n, system.nrhs = nrhs, system.tolerance = refinement.tolerance;
    system.findings = __crosswarp_solver_take(s, CUDA_R_64F, 2, 1, 1).at;
    system.residual = __crosswarp_solver_take(s, type, n, nrhs, 1);
    system.correction = __crosswarp_solver_take(s, low, n, nrhs, 1);
    s->type = low;
    iterations = __crosswarp_refine(s, &system, pivots ? pivots : own_pivots, refinement.most_iterations);
    s->type = type;
  }
  if (iterations < 0)
    __crosswarp_gesv(s, n, nrhs, a, lda, pivots, b, ldb, x, ldx);
  else
    __crosswarp_solver_succeed(s);
  return iterations;
}
