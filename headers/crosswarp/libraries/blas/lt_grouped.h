// cuBLASLt's grouped product. Its sizes and addresses are on the device, so they are read before each group is run.
#pragma once
#include <crosswarp/libraries/blas/lt_direct.h>
#include <crosswarp/libraries/blas/lt_staged.h>

// The lists that a product has, each with a number or an address for every group. A layout has four.
enum {
  __CROSSWARP_LT_ROWS,
  __CROSSWARP_LT_COLUMNS,
  __CROSSWARP_LT_STEPS,
  __CROSSWARP_LT_ADDRESSES,
  __CROSSWARP_LT_ALPHAS = 4 * __CROSSWARP_LT_MATRICES,
  __CROSSWARP_LT_BETAS,
  __CROSSWARP_LT_BIASES,
  __CROSSWARP_LT_A_SCALES,
  __CROSSWARP_LT_B_SCALES,
  __CROSSWARP_LT_LISTS
};

struct __crosswarp_lt_groups {
  size_t count;
  struct {
    const void *at;
    size_t width;
  } lists[__CROSSWARP_LT_LISTS];
  int64_t *copies;
};

__CROSSWARP_API int __crosswarp_lt_is_grouped(cublasLtMatrixLayout_t layout) {
  return layout && layout->batch_mode == CUBLASLT_BATCH_MODE_GROUPED;
}

__CROSSWARP_COLD cublasStatus_t __crosswarp_lt_check_groups(cublasLtMatmulDesc_t m, cublasLtMatrixLayout_t *layouts) {
  if (!m || m->pointer_mode > CUBLASLT_POINTER_MODE_DEVICE ||
      (uint64_t)(m->alpha_list_stride | m->beta_list_stride) > 1 ||
      ((m->alpha_list_stride || m->beta_list_stride) && !m->pointer_mode))
    return CUBLAS_STATUS_INVALID_VALUE;
  for (int i = 0; i < __CROSSWARP_LT_MATRICES; i++) {
    const cublasLtMatrixLayoutOpaque_t *layout = layouts[i];
    if (!__crosswarp_lt_is_grouped(layouts[i]) || layout->batch_count < 1 ||
        layout->batch_count != layouts[0]->batch_count || !layout->row_list || !layout->column_list ||
        !layout->step_list || (unsigned)(layout->size_width | layout->step_width) > CUBLASLT_INTEGER_WIDTH_64)
      return CUBLAS_STATUS_INVALID_VALUE;
  }
  if (m->aux || m->c_scale || m->d_scale || m->d_out_scale || m->d_amax || (m->bias && m->bias_stride != 1))
    return __crosswarp_blas_refuse("a grouped product with these scales or this epilogue");
  return CUBLAS_STATUS_SUCCESS;
}

// Waits for the stream.
__CROSSWARP_COLD cublasStatus_t __crosswarp_lt_read_groups(struct __crosswarp_lt_groups *groups, cudaStream_t stream) {
  if (__crosswarp_is_capturing(__crosswarp_vendor_stream(stream)))
    return __crosswarp_blas_refuse("a grouped product in a capture");
  groups->copies = (int64_t *)__builtin_calloc(__CROSSWARP_LT_LISTS * groups->count, sizeof(int64_t));
  if (!groups->copies) return CUBLAS_STATUS_ALLOC_FAILED;
  const struct __crosswarp_vendor_scope scope = __crosswarp_enter_vendor(stream);
  int failed = 0;
  for (size_t i = 0; i < __CROSSWARP_LT_LISTS; i++)
    if (groups->lists[i].at)
      failed |= (int)cudaMemcpyAsync(groups->copies + i * groups->count, groups->lists[i].at,
                                     groups->lists[i].width * groups->count, cudaMemcpyDefault,
                                     __crosswarp_own_spelling(stream));
  failed |= (int)cudaStreamSynchronize(__crosswarp_own_spelling(stream));
  __crosswarp_leave_vendor(scope);
  return failed ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS;
}

__CROSSWARP_API int64_t __crosswarp_lt_listed(const struct __crosswarp_lt_groups *groups, int list, size_t group) {
  const int64_t *copy = groups->copies + (size_t)list * groups->count;
  int32_t narrow = 0;
  if (groups->lists[list].width == sizeof *copy) return copy[group];
  __builtin_memcpy(&narrow, (const char *)copy + group * sizeof narrow, sizeof narrow);
  return narrow;
}

// `shared` serves all the groups if there is no such list.
__CROSSWARP_API void *__crosswarp_lt_address(const struct __crosswarp_lt_groups *groups, int list, size_t group,
                                             const void *shared) {
  return (void *)(groups->lists[list].at ? (size_t)__crosswarp_lt_listed(groups, list, group) : (size_t)shared);
}

__CROSSWARP_COLD void __crosswarp_lt_list_groups(struct __crosswarp_lt_groups *groups, cublasLtMatmulDesc_t m,
                                                 cublasLtMatrixLayout_t *layouts, struct __crosswarp_lt_operands x) {
  const void *const addresses[] = {x.a, x.b, x.c, x.d};
  __CROSSWARP_CLEAR(*groups);
  groups->count = (size_t)layouts[0]->batch_count;
  for (int i = 0; i < __CROSSWARP_LT_LISTS; i++) groups->lists[i].width = sizeof(void *);
  for (int i = 0; i < __CROSSWARP_LT_MATRICES; i++) {
    const void *const lists[] = {layouts[i]->row_list, layouts[i]->column_list, layouts[i]->step_list, addresses[i]};
    const int32_t widths[] = {layouts[i]->size_width, layouts[i]->size_width, layouts[i]->step_width, 1};
    for (int j = 0; j < 4; j++)
      groups->lists[4 * i + j].at = lists[j], groups->lists[4 * i + j].width = 4U << widths[j];
  }
  groups->lists[__CROSSWARP_LT_ALPHAS].at = m->alpha_list_stride ? x.alpha : NULL;
  groups->lists[__CROSSWARP_LT_BETAS].at = m->beta_list_stride ? x.beta : NULL;
  groups->lists[__CROSSWARP_LT_BIASES].at = m->bias;
  groups->lists[__CROSSWARP_LT_A_SCALES].at = m->a_scale_mode ? m->a_scale : NULL;
  groups->lists[__CROSSWARP_LT_B_SCALES].at = m->b_scale_mode ? m->b_scale : NULL;
}

// Makes one group a plain product.
__CROSSWARP_COLD void __crosswarp_lt_single_out(const struct __crosswarp_lt_groups *groups, size_t group,
                                                cublasLtMatmulDesc_t m, cublasLtMatrixLayoutOpaque_t *layouts,
                                                struct __crosswarp_lt_operands *x) {
  void *matrices[__CROSSWARP_LT_MATRICES];
  for (int i = 0; i < __CROSSWARP_LT_MATRICES; i++) {
    layouts[i].batch_mode = CUBLASLT_BATCH_MODE_STRIDED, layouts[i].batch_count = 1;
    layouts[i].rows = (uint64_t)__crosswarp_lt_listed(groups, 4 * i + __CROSSWARP_LT_ROWS, group);
    layouts[i].columns = (uint64_t)__crosswarp_lt_listed(groups, 4 * i + __CROSSWARP_LT_COLUMNS, group);
    layouts[i].step = __crosswarp_lt_listed(groups, 4 * i + __CROSSWARP_LT_STEPS, group);
    matrices[i] = __crosswarp_lt_address(groups, 4 * i + __CROSSWARP_LT_ADDRESSES, group, NULL);
  }
  x->a = matrices[0], x->b = matrices[1], x->c = matrices[2], x->d = matrices[3];
  x->alpha = __crosswarp_lt_address(groups, __CROSSWARP_LT_ALPHAS, group, x->alpha);
  x->beta = __crosswarp_lt_address(groups, __CROSSWARP_LT_BETAS, group, x->beta);
  m->bias = __crosswarp_lt_address(groups, __CROSSWARP_LT_BIASES, group, NULL);
  m->a_scale = __crosswarp_lt_address(groups, __CROSSWARP_LT_A_SCALES, group, m->a_scale);
  m->b_scale = __crosswarp_lt_address(groups, __CROSSWARP_LT_B_SCALES, group, m->b_scale);
  if (m->a_scale_mode == CUBLASLT_MATMUL_MATRIX_SCALE_PER_BATCH_SCALAR_32F) m->a_scale_mode = 0;
  if (m->b_scale_mode == CUBLASLT_MATMUL_MATRIX_SCALE_PER_BATCH_SCALAR_32F) m->b_scale_mode = 0;
  m->alpha_list_stride = m->beta_list_stride = m->bias_stride = 0;
}
