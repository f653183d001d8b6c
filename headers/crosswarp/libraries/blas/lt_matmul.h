// cuBLASLt's product, its search for an algorithm, and its transform of matrices.
#pragma once
#include <crosswarp/libraries/blas/lt_grouped.h>

// hipBLASLt does not tell how a kernel reduces or what it multiplies with. The staged way sums in the compute type.
// The alignments and the count of waves need no counterpart: any kernel gives the same result.
__CROSSWARP_API cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t matmul,
                                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                                              cublasLtMatmulPreference_t preference, int wanted,
                                                              cublasLtMatmulHeuristicResult_t *results, int *count) {
  struct __crosswarp_lt_problem problem;
  if (count) *count = 0;
  cublasHandle_t own = __crosswarp_lt_own(handle);
  if (!own) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (!preference || wanted < 1 || !results || !count) return CUBLAS_STATUS_INVALID_VALUE;
  cublasLtMatrixLayout_t layouts[] = {a, b, c ? c : d, d};
  cublasStatus_t status = __crosswarp_lt_is_grouped(d) ? __crosswarp_lt_check_groups(matmul, layouts)
                                                       : __crosswarp_lt_state(&problem, matmul, a, b, c, d);
  if (status) return status;
  if (preference->search_mode) return __crosswarp_blas_refuse("CUBLASLT_MATMUL_PREF_SEARCH_MODE");
  if (~preference->implementations) return __crosswarp_blas_refuse("CUBLASLT_MATMUL_PREF_IMPL_MASK");
  if (!__crosswarp_lt_is_grouped(d) && !(~preference->reductions & CUBLASLT_REDUCTION_SCHEME_MASK) &&
      __crosswarp_lt_is_direct(own, &problem))
    status = __crosswarp_lt_find_direct(own, matmul, &problem, preference->workspace, wanted, results, count);
  if (!status && !*count)
    results[(*count)++] = __crosswarp_lt_result_of(
        __crosswarp_lt_new_algorithm(__crosswarp_lt_is_grouped(d) ? __CROSSWARP_LT_ANY : __CROSSWARP_LT_STAGED));
  return status;
}

__CROSSWARP_API int __crosswarp_lt_has_operands(cublasLtMatmulDesc_t matmul, cublasLtMatrixLayout_t a, int has_bias,
                                                int has_aux, struct __crosswarp_lt_operands x) {
  const int mode = matmul->pointer_mode;
  if (!x.alpha || !x.d || (a->rows && a->columns && (!x.a || !x.b)) || (has_bias && !matmul->bias) ||
      (has_aux && !matmul->aux))
    return 0;
  if (mode == CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO) return 1;
  const int has_host_beta =
      mode == CUBLASLT_POINTER_MODE_HOST || mode == CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST;
  return x.beta && (x.c || !has_host_beta || __crosswarp_blas_is_zero(x.beta, matmul->scale_type));
}

// Descriptors that hipBLASLt has taken before need no checks, which would add a twentieth to its call.
// Gives a status, or -1 if the product has to go through them.
__CROSSWARP_API int __crosswarp_lt_repeat(cublasHandle_t handle, cublasLtMatmulDesc_t matmul,
                                          cublasLtMatrixLayout_t *layouts, struct __crosswarp_lt_operands x,
                                          const struct __crosswarp_lt_algorithm *algorithm, void *workspace,
                                          size_t workspace_size, cudaStream_t stream) {
  cublasLtMatrixLayout_t c = layouts[__CROSSWARP_LT_C], d = layouts[__CROSSWARP_LT_D];
  const cublasLtMatrixLayout_t used[] = {layouts[0], layouts[1], x.c ? c : d, d};
  if (!matmul || matmul->emulation || !used[0] || !used[1] || !used[2] || !d || (c && c != used[2]) || !algorithm ||
      algorithm->kind == __CROSSWARP_LT_STAGED || (workspace_size && !workspace) || !__crosswarp_lt_is_bound(handle))
    return -1;
  struct __crosswarp_lt_call call;
  const struct __crosswarp_lt_known *known =
      __crosswarp_lt_connect(&call, handle, stream) ? NULL : __crosswarp_lt_recall(&call, *matmul, used);
  int outcome = -1;
  if (known && __crosswarp_lt_has_operands(matmul, used[0], known->has_bias, known->has_aux, x))
    outcome = __crosswarp_lt_run_known(&call, known, matmul, x, algorithm, workspace, workspace_size);
  return __crosswarp_lt_release(&call, outcome);
}

__CROSSWARP_COLD cublasStatus_t __crosswarp_lt_multiply(cublasHandle_t handle, cublasLtMatmulDesc_t matmul,
                                                        cublasLtMatrixLayout_t *layouts,
                                                        struct __crosswarp_lt_operands x,
                                                        const struct __crosswarp_lt_algorithm *algorithm,
                                                        void *workspace, size_t workspace_size, cudaStream_t stream) {
  struct __crosswarp_lt_problem problem;
  cublasLtMatrixLayout_t c = layouts[__CROSSWARP_LT_C], d = layouts[__CROSSWARP_LT_D];
  const cublasStatus_t status = __crosswarp_lt_state(&problem, matmul, layouts[0], layouts[1], c, d);
  if (status || !d->rows || !d->columns) return status;
  if (!algorithm || (x.c && !c) || (workspace_size && !workspace) ||
      !__crosswarp_lt_has_operands(matmul, layouts[0], problem.has_bias, problem.has_aux, x))
    return CUBLAS_STATUS_INVALID_VALUE;
  if (!x.c) problem.layouts[__CROSSWARP_LT_C] = *d;
  int outcome = -1;
  if (algorithm->kind != __CROSSWARP_LT_STAGED && __crosswarp_lt_is_direct(handle, &problem)) {
    struct __crosswarp_lt_call call;
    const cublasStatus_t failure = __crosswarp_lt_connect(&call, handle, stream);
    const struct __crosswarp_lt_known *known = failure ? NULL : __crosswarp_lt_learn(&call, matmul, &problem);
    if (known) outcome = __crosswarp_lt_run_known(&call, known, matmul, x, algorithm, workspace, workspace_size);
    outcome = __crosswarp_lt_release(&call, failure ? (int)failure : outcome);
  }
  return outcome < 0 ? __crosswarp_lt_run_staged(handle, &problem, x, stream) : (cublasStatus_t)outcome;
}

__CROSSWARP_COLD cublasStatus_t __crosswarp_lt_multiply_groups(cublasHandle_t handle, cublasLtMatmulDesc_t matmul,
                                                               cublasLtMatrixLayout_t *layouts,
                                                               struct __crosswarp_lt_operands x, cudaStream_t stream) {
  const struct __crosswarp_lt_algorithm any = __crosswarp_lt_new_algorithm(__CROSSWARP_LT_ANY);
  struct __crosswarp_lt_groups groups;
  cublasStatus_t status = __crosswarp_lt_check_groups(matmul, layouts);
  if (status) return status;
  __crosswarp_lt_list_groups(&groups, matmul, layouts, x);
  status = __crosswarp_lt_read_groups(&groups, stream);
  for (size_t group = 0; !status && group < groups.count; group++) {
    cublasLtMatmulDescOpaque_t plain = *matmul;
    cublasLtMatrixLayoutOpaque_t copies[] = {*layouts[0], *layouts[1], *layouts[2], *layouts[3]};
    cublasLtMatrixLayout_t own[] = {copies, copies + 1, copies + 2, copies + 3};
    struct __crosswarp_lt_operands operands = x;
    __crosswarp_lt_single_out(&groups, group, &plain, copies, &operands);
    status = __crosswarp_lt_multiply(handle, &plain, own, operands, &any, NULL, 0, stream);
  }
  __crosswarp_free(groups.copies);
  return status;
}

__CROSSWARP_API cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t matmul, const void *alpha,
                                              const void *a, cublasLtMatrixLayout_t a_layout, const void *b,
                                              cublasLtMatrixLayout_t b_layout, const void *beta, const void *c,
                                              cublasLtMatrixLayout_t c_layout, void *d, cublasLtMatrixLayout_t d_layout,
                                              const cublasLtMatmulAlgo_t *given, void *workspace, size_t workspace_size,
                                              cudaStream_t stream) {
  const struct __crosswarp_lt_operands operands = {alpha, a, b, beta, c, d};
  const struct __crosswarp_lt_algorithm any = __crosswarp_lt_new_algorithm(__CROSSWARP_LT_ANY);
  const int is_grouped = __crosswarp_lt_is_grouped(d_layout);
  cublasLtMatrixLayout_t layouts[] = {a_layout, b_layout, is_grouped && !c_layout ? d_layout : c_layout, d_layout};
  cublasHandle_t own = __crosswarp_lt_own(handle);
  if (!own) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (is_grouped) return __crosswarp_lt_multiply_groups(own, matmul, layouts, operands, stream);
  const struct __crosswarp_lt_algorithm *algorithm = given ? __crosswarp_lt_open(given) : &any;
  const int outcome =
      __crosswarp_lt_repeat(own, matmul, layouts, operands, algorithm, workspace, workspace_size, stream);
  if (outcome >= 0) return (cublasStatus_t)outcome;
  return __crosswarp_lt_multiply(own, matmul, layouts, operands, algorithm, workspace, workspace_size, stream);
}

// A term may be left out if its scalar is zero.
__CROSSWARP_COLD cublasStatus_t __crosswarp_lt_give_term(__crosswarp_lt_operand *term, const __crosswarp_scalar *scalar,
                                                         const void *at, cublasLtMatrixLayout_t layout, int operation,
                                                         cublasLtMatrixLayout_t c) {
  if (!at || !layout)
    return scalar->at || __crosswarp_blas_is_zero(scalar->bytes, scalar->type) ? CUBLAS_STATUS_SUCCESS
                                                                               : CUBLAS_STATUS_INVALID_VALUE;
  *term = __crosswarp_lt_operand_of(layout, at, operation, NULL, 0);
  if ((unsigned)operation > CUBLAS_OP_C || (operation ? layout->columns : layout->rows) != c->rows ||
      (operation ? layout->rows : layout->columns) != c->columns || layout->batch_count != c->batch_count)
    return CUBLAS_STATUS_INVALID_VALUE;
  return __crosswarp_lt_check_layout(layout);
}

__CROSSWARP_API cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t handle, cublasLtMatrixTransformDesc_t transform,
                                                       const void *alpha, const void *a,
                                                       cublasLtMatrixLayout_t a_layout, const void *beta, const void *b,
                                                       cublasLtMatrixLayout_t b_layout, void *c,
                                                       cublasLtMatrixLayout_t c_layout, cudaStream_t stream) {
  __crosswarp_lt_task task;
  if (!handle || !transform || !alpha || !c || !c_layout ||
      (unsigned)transform->pointer_mode > CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST)
    return __crosswarp_blas_check((cublasHandle_t)handle, 0);
  if (!__crosswarp_size_of(transform->scale_type) || !__crosswarp_size_of(c_layout->type))
    return __crosswarp_blas_refuse("a transform with these types");
  __CROSSWARP_CLEAR(task);
  task.m.pointer_mode = transform->pointer_mode, task.m.scale_type = transform->scale_type;
  task.z = __crosswarp_lt_operand_of(c_layout, c, CUBLAS_OP_N, NULL, 0);
  __crosswarp_lt_give_scalars(&task, alpha, beta);
  cublasStatus_t status = __crosswarp_lt_check_layout(c_layout);
  if (!status) status = __crosswarp_lt_give_term(&task.x, &task.alpha, a, a_layout, transform->transa, c_layout);
  if (!status) status = __crosswarp_lt_give_term(&task.y, &task.beta, b, b_layout, transform->transb, c_layout);
  if (status) return status;
  const struct __crosswarp_vendor_scope scope = __crosswarp_enter_vendor(stream);
  const int error =
      __crosswarp_run_helper(__crosswarp_lt_transformer(), &task, __crosswarp_lt_elements(&task.z), stream);
  __crosswarp_leave_vendor(scope);
  return error ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS;
}
