// One call of a dense solver: the checks of its arguments, its memory, and the routines of rocSOLVER that it runs.
//
// rocSOLVER takes its memory from the handle, so the program's workspace is not used, and a small one is asked for.
#pragma once
#include <crosswarp/libraries/blas/stage.h>
#include <crosswarp/libraries/common/invoke.h>
#include <crosswarp/libraries/common/wrappers.h>
#include <crosswarp/libraries/solver/handle.h>

enum { __CROSSWARP_SOLVER_WORKSPACE = 256 };

struct __crosswarp_solver {
  struct __crosswarp_blas_stage stage;
  cublasHandle_t blas;
  int type, real_type;
  int *info;
  size_t used;     // Of the stage's memory.
  size_t foreseen; // The scratch memory of a routine that would run when it is asked how much it needs.
};

__CROSSWARP_API cudaStream_t __crosswarp_solver_stream(const struct __crosswarp_solver *s) {
  return __crosswarp_own_spelling(s->blas->stream);
}

// An `info` that names a bad argument.
__CROSSWARP_HELPER(
    solver_informer, "", typedef long task __attribute__((ext_vector_type(2)));
    static void run(task t, long i) { ((global int *)t.x)[i] = -t.y; })

// `rules` says of the handle and then of each argument whether it is valid.
__CROSSWARP_API cusolverStatus_t __crosswarp_solver_check(struct __crosswarp_solver *s, cublasHandle_t blas, int type,
                                                          int *info, const char *rules, size_t count) {
  const char *bad = (const char *)__builtin_memchr(rules, 0, count);
  s->blas = __crosswarp_blas_own(blas);
  if (!s->blas) return CUSOLVER_STATUS_NOT_INITIALIZED;
  s->type = type, s->info = info, s->used = s->foreseen = 0;
  s->real_type = __crosswarp_is_double(type) ? CUDA_R_64F : CUDA_R_32F;
  s->stage.call.turn.handle = NULL, s->stage.call.status = CUBLAS_STATUS_SUCCESS;
  if (!bad) return CUSOLVER_STATUS_SUCCESS;
  const int64_t task[] = {(int64_t)info, bad - rules};
  const struct __crosswarp_vendor_scope scope = __crosswarp_enter_vendor(s->blas->stream);
  if (info) __crosswarp_run_helper(__crosswarp_solver_informer(), task, 1, s->blas->stream);
  __crosswarp_leave_vendor(scope);
  return CUSOLVER_STATUS_INVALID_VALUE;
}

// Too many give a size that no device has.
__CROSSWARP_API size_t __crosswarp_solver_bytes(int type, int64_t rows, int64_t columns, int64_t count) {
  const struct __crosswarp_blas_sum whole =
      __crosswarp_blas_copy_to(__crosswarp_blas_strided(NULL, type, 0, 0), rows, columns, count);
  return __crosswarp_blas_bytes(&whole, type);
}

// A solver that needs memory of its own opens the call first. Gives whether all is well.
__CROSSWARP_API int __crosswarp_solver_open(struct __crosswarp_solver *s, size_t size) {
  struct __crosswarp_blas_call *call = &s->stage.call;
  if (call->status || call->turn.handle) return !call->status;
  const cublasStatus_t status = __CROSSWARP_WITH_FUNCTION(__crosswarp_rocsolver(), "rocsolver_sgetrf", !__function)
                                    ? CUBLAS_STATUS_NOT_INITIALIZED
                                    : __crosswarp_blas_demand_stage(&s->stage, s->blas, s->blas->stream, size);
  if (status) call->turn.handle = NULL, call->status = status;
  return !status;
}

// Gives the next part of that memory, as a packed batch.
__CROSSWARP_API __crosswarp_matrices __crosswarp_solver_take(struct __crosswarp_solver *s, int type, int64_t rows,
                                                             int64_t columns, int64_t count) {
  const size_t at = (size_t)s->stage.memory + s->used;
  s->used += __crosswarp_solver_bytes(type, rows, columns, count);
  return __crosswarp_blas_strided((const void *)at, type, rows ? rows : 1, rows * columns);
}

__CROSSWARP_API void __crosswarp_solver_copy(struct __crosswarp_solver *s, __crosswarp_matrices to,
                                             __crosswarp_matrices from, int64_t rows, int64_t columns, int64_t count,
                                             int is_adjoint) {
  struct __crosswarp_blas_sum sum = __crosswarp_blas_copy_to(to, rows, columns, count);
  sum.from = from, sum.is_adjoint = is_adjoint;
  if (!s->stage.call.status && (!from.at || !to.at) && !__crosswarp_blas_is_empty(&sum))
    s->stage.call.status = CUBLAS_STATUS_INVALID_VALUE;
  __crosswarp_blas_add(&s->stage, &sum);
}

// For the routines that in rocSOLVER have no `info`.
__CROSSWARP_API void __crosswarp_solver_succeed(struct __crosswarp_solver *s) {
  if (s->info && !s->stage.call.status)
    __crosswarp_blas_cuda(&s->stage, cudaMemsetAsync(s->info, 0, sizeof *s->info, __crosswarp_solver_stream(s)));
}

__CROSSWARP_COLD void __crosswarp_solver_lacks(struct __crosswarp_solver *s, const char *what) {
  __crosswarp_solver_refuse(what);
  s->stage.call.status = CUBLAS_STATUS_NOT_SUPPORTED;
}

__CROSSWARP_API cusolverStatus_t __crosswarp_solver_close(struct __crosswarp_solver *s) {
  return __crosswarp_solver_status(s->stage.call.turn.handle ? __crosswarp_blas_leave_stage(&s->stage)
                                                             : s->stage.call.status);
}

// A name such as "sy/he" has two letters for real types and two for complex ones. Gives whether to call the routine.
__CROSSWARP_COLD int __crosswarp_solver_choose(struct __crosswarp_solver *s, __crosswarp_any_function slots[4],
                                               const char *name) {
  struct __crosswarp_blas_call *call = &s->stage.call;
  const int is_complex = __crosswarp_is_complex(s->type), letter = __crosswarp_is_double(s->type) + 2 * is_complex;
  if (!__crosswarp_solver_open(s, 0)) return 0;
  const int has_two = name[2] == '/';
  char symbol[64] = "";
  if (!__atomic_load_n(&slots[letter], __ATOMIC_RELAXED))
    __builtin_snprintf(symbol, sizeof symbol, "rocsolver_%c%.2s%s", "sdcz"[letter],
                       has_two && is_complex ? name + 3 : name, name + (has_two ? 5 : 2));
  __crosswarp_blas_stage_rocsolver(&s->stage, &slots[letter], symbol);
  size_t unused = 0;
  if (s->foreseen && call->is_asking) {
    call->is_asking = 0;
    call->rocblas->stop_device_memory_size_query(call->turn.engine->hip, &unused);
    call->status = __crosswarp_blas_provide(call, s->foreseen);
  }
  return !call->status;
}

// Runs a routine, unless a step has failed. The arguments give its type, as in common/invoke.h.
#define __CROSSWARP_ROCSOLVER(s, name, ...)                                                                            \
  __extension__({                                                                                                      \
    static __crosswarp_any_function __slots[4];                                                                        \
    struct __crosswarp_blas_call *__call = &(s)->stage.call;                                                           \
    for (int __is_due = __crosswarp_solver_choose(s, __slots, name); __is_due;)                                        \
      __is_due = __crosswarp_blas_must_repeat(__call, __crosswarp_blas_from_rocsolver(__CROSSWARP_APPLY_TO(            \
                                                          __call->function, __call->turn.engine->hip, __VA_ARGS__)));  \
  })

// A float is passed in the low half of the register that would hold a double. This gives the double for either type.
__CROSSWARP_API double __crosswarp_solver_real(const struct __crosswarp_solver *s, double value) {
  const float narrow = (float)value;
  if (s->real_type == CUDA_R_32F) __builtin_memcpy(&value, &narrow, sizeof narrow);
  return value;
}

// rocBLAS's numbers for choices that have been checked. The transpose of a real matrix is also its adjoint.
__CROSSWARP_API int __crosswarp_roc_fill(int fill) {
  return fill ? __CROSSWARP_HIPBLAS_FILL_MODE_UPPER : __CROSSWARP_HIPBLAS_FILL_MODE_LOWER;
}
__CROSSWARP_API int __crosswarp_roc_side(int side) { return __CROSSWARP_HIPBLAS_SIDE_LEFT + side; }
__CROSSWARP_API int __crosswarp_roc_operation(const struct __crosswarp_solver *s, int operation) {
  return __CROSSWARP_HIPBLAS_OP_N + (__crosswarp_is_complex(s->type) ? operation : operation != 0);
}

// Defines a function from its signature, in which a third part is a rule. The rest are its steps, which may use the
// call, `s`.
#define __CROSSWARP_SOLVER_FUNCTION(name, type, info, signature, ...)                                                  \
  __CROSSWARP_API cusolverStatus_t cusolverDn##name(                                                                   \
      cusolverDnHandle_t __handle __CROSSWARP_EACH(PARAMETER, signature)) {                                            \
    const int __type __attribute__((unused)) = (type);                                                                 \
    const char __rules[] = {1 __CROSSWARP_EACH(RULE, signature)};                                                      \
    struct __crosswarp_solver __solver, *s = &__solver;                                                                \
    const cusolverStatus_t __status =                                                                                  \
        __crosswarp_solver_check(s, __crosswarp_solver_blas(__handle), __type, info, __rules, sizeof __rules);         \
    if (__status) return __status;                                                                                     \
    __VA_ARGS__;                                                                                                       \
    return __crosswarp_solver_close(s);                                                                                \
  }
