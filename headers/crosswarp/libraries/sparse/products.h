// The generic API's operations on sparse vectors, and its products of a sparse matrix with dense ones.
#pragma once
#include <crosswarp/libraries/common/wrappers.h>
#include <crosswarp/libraries/sparse/kernels.h>

#define __CROSSWARP_VECTORS_FIT (x && y && x->view.rows == y->view.rows)
#define __CROSSWARP_X __crosswarp_amd_spvec(&status, x)
#define __CROSSWARP_Y __crosswarp_amd_dnvec(&status, y)

__CROSSWARP_API cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void *alpha, cusparseConstSpVecDescr_t x,
                                               const void *beta, cusparseDnVecDescr_t y) {
  __CROSSWARP_SPARSE_CALL(
      handle, __CROSSWARP_VECTORS_FIT,
      __CROSSWARP_ROCSPARSE(&status, axpby, handle->amd, alpha, __CROSSWARP_X, beta, __CROSSWARP_Y));
}

__CROSSWARP_API cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t y,
                                                cusparseSpVecDescr_t x) {
  __CROSSWARP_SPARSE_CALL(handle, __CROSSWARP_VECTORS_FIT,
                          __CROSSWARP_ROCSPARSE(&status, gather, handle->amd, __CROSSWARP_Y, __CROSSWARP_X));
}

__CROSSWARP_API cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t x,
                                                 cusparseDnVecDescr_t y) {
  __CROSSWARP_SPARSE_CALL(handle, __CROSSWARP_VECTORS_FIT,
                          __CROSSWARP_ROCSPARSE(&status, scatter, handle->amd, __CROSSWARP_X, __CROSSWARP_Y));
}

__CROSSWARP_API cusparseStatus_t cusparseRot(cusparseHandle_t handle, const void *c, const void *s,
                                             cusparseSpVecDescr_t x, cusparseDnVecDescr_t y) {
  __CROSSWARP_SPARSE_CALL(handle, __CROSSWARP_VECTORS_FIT,
                          __CROSSWARP_ROCSPARSE(&status, rot, handle->amd, c, s, __CROSSWARP_X, __CROSSWARP_Y));
}

__CROSSWARP_API cusparseStatus_t cusparseSpVV_bufferSize(cusparseHandle_t handle, cusparseOperation_t operation,
                                                         cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y,
                                                         const void *result, cudaDataType compute, size_t *size) {
  (void)operation, (void)result, (void)compute;
  __CROSSWARP_SPARSE_CALL(handle, __CROSSWARP_VECTORS_FIT, __crosswarp_sparse_want(&status, size, 0));
}

__CROSSWARP_API cusparseStatus_t cusparseSpVV(cusparseHandle_t handle, cusparseOperation_t operation,
                                              cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y, void *result,
                                              cudaDataType compute, void *buffer) {
  size_t size = 0;
  __CROSSWARP_SPARSE_CALL(
      handle, __CROSSWARP_VECTORS_FIT, __crosswarp_sparse_claim_buffer(&status, handle); __CROSSWARP_ROCSPARSE(
          &status, spvv, handle->amd,
          __crosswarp_sparse_operation(&status, operation == CUSPARSE_OPERATION_TRANSPOSE ? 0 : (int)operation),
          __CROSSWARP_X, __CROSSWARP_Y, result, __crosswarp_sparse_type(&status, compute), &size,
          __crosswarp_sparse_unread(buffer)));
}
#undef __CROSSWARP_VECTORS_FIT
#undef __CROSSWARP_X
#undef __CROSSWARP_Y

__CROSSWARP_API int __crosswarp_product_fits(int a_operation, const __crosswarp_sparse *a, int x_operation,
                                             const __crosswarp_dense *x, const __crosswarp_dense *y) {
  return (unsigned)a_operation < 3 && (unsigned)x_operation < 3 && __CROSSWARP_ROWS(*a, a_operation) == y->rows &&
         __CROSSWARP_COLUMNS(*a, a_operation) == __CROSSWARP_ROWS(*x, x_operation) &&
         __CROSSWARP_COLUMNS(*x, x_operation) == y->columns && (a->batch == 1 || a->batch == y->batch) &&
         (x->batch == 1 || x->batch == y->batch) && (y->values || !y->rows || !y->columns) &&
         (x->values || !x->rows || !x->columns);
}

// rocSPARSE takes some mixes of types for invalid values.
__CROSSWARP_API int __crosswarp_was_refused(cusparseStatus_t status, const __crosswarp_sparse *a) {
  return status == CUSPARSE_STATUS_NOT_SUPPORTED ||
         (status == CUSPARSE_STATUS_INVALID_VALUE && !__crosswarp_is_classic(a->type) && a->values);
}

// Takes over a product that rocSPARSE has refused.
__CROSSWARP_COLD void __crosswarp_multiply_instead(cusparseStatus_t *status, cusparseHandle_t handle, int a_operation,
                                                   int x_operation, const void *alpha, const __crosswarp_sparse *a,
                                                   const __crosswarp_dense *x, const void *beta,
                                                   const __crosswarp_dense *y, int compute) {
  __crosswarp_sparse_task task = __crosswarp_sparse_task_for(a);
  *status = CUSPARSE_STATUS_SUCCESS;
  task.x_operation = x_operation;
  if (!__crosswarp_sparse_give(&task, handle, alpha, x, beta, y, compute) || a_operation ||
      a->format == CUSPARSE_FORMAT_CSC || a->format == CUSPARSE_FORMAT_COO)
    __crosswarp_sparse_refuse(status, "a product with these types, in this format or transposed");
  __crosswarp_sparse_multiply(status, handle, &task, y->rows * y->columns * y->batch);
}

// ROCm 6's rocSPARSE adds with atomics that most GPUs drop outside their own memory.
__CROSSWARP_API void __crosswarp_check_sums(cusparseStatus_t *status, int operation, int format, const void *sums) {
  struct cudaPointerAttributes memory;
  if (!__crosswarp_has_hip_7() && (format == CUSPARSE_FORMAT_COO || (format == CUSPARSE_FORMAT_CSC) == !operation) &&
      sums && !cudaPointerGetAttributes(&memory, sums) && memory.type != cudaMemoryTypeDevice)
    __crosswarp_sparse_refuse(status, "a transposed, CSC or COO product into host or managed memory, before ROCm 7");
}

// clang-format off
#define __CROSSWARP_SPMV \
  (cusparseOperation_t, operation)(const void *, alpha)(cusparseConstSpMatDescr_t, a)(cusparseConstDnVecDescr_t, x) \
  (const void *, beta)(cusparseDnVecDescr_t, y)(cudaDataType, compute)(cusparseSpMVAlg_t, algorithm)
#define __CROSSWARP_SPMM \
  (cusparseOperation_t, a_operation)(cusparseOperation_t, x_operation)(const void *, alpha) \
  (cusparseConstSpMatDescr_t, a)(cusparseConstDnMatDescr_t, x)(const void *, beta)(cusparseDnMatDescr_t, y) \
  (cudaDataType, compute)(cusparseSpMMAlg_t, algorithm)
#define __CROSSWARP_SDDMM \
  (cusparseOperation_t, x_operation)(cusparseOperation_t, y_operation)(const void *, alpha) \
  (cusparseConstDnMatDescr_t, x)(cusparseConstDnMatDescr_t, y)(const void *, beta)(cusparseSpMatDescr_t, c) \
  (cudaDataType, compute)(cusparseSDDMMAlg_t, algorithm)
// clang-format on

// The adaptive method keeps an analysis of the pattern, so it serves only after the program has asked for one.
__CROSSWARP_API void __crosswarp_spmv(cusparseStatus_t *status, cusparseHandle_t handle, int stage, size_t *size,
                                      void *buffer __CROSSWARP_EACH(PARAMETER, __CROSSWARP_SPMV)) {
  enum { __segmented = 1, __adaptive, __by_rows, __atomic = 5, __blocks };
  const int format = __a->view.format, is_analysis = stage == __CROSSWARP_ROCSPARSE_ANALYSIS_STAGE;
  const int may_adapt = format == CUSPARSE_FORMAT_CSR && !__operation && __algorithm != CUSPARSE_SPMV_CSR_ALG2;
  int method = may_adapt && (is_analysis || __a->is_analysed) ? __adaptive : __by_rows;
  if (format == CUSPARSE_FORMAT_BSR) method = __blocks;
  if (format == CUSPARSE_FORMAT_COO) method = __algorithm == CUSPARSE_SPMV_COO_ALG2 ? __segmented : __atomic;
  if (!__crosswarp_sparse_need(status, __crosswarp_product_fits(__operation, &__a->view, 0, &__x->view, &__y->view)))
    return;
  if (stage == __CROSSWARP_ROCSPARSE_SIZE_STAGE) {
    __crosswarp_sparse_want(status, size, 0);
    return;
  }
  if (is_analysis && (!may_adapt || __crosswarp_any_capture())) return;
  if (is_analysis) __crosswarp_sparse_changed((cusparseSpMatDescr_t)(size_t)__a);
  if (!is_analysis) __crosswarp_check_sums(status, __operation, format, __y->view.values);
  if (*status) return;
  if (method == __segmented) __crosswarp_sparse_claim_buffer(status, handle);
  void *a = __crosswarp_amd_spmat(status, __a), *x = __crosswarp_amd_dnvec(status, __x),
       *y = __crosswarp_amd_dnvec(status, __y);
  const int compute = __crosswarp_sparse_type(status, __compute);
  __CROSSWARP_ROCSPARSE(status, spmv, handle->amd, __crosswarp_sparse_operation(status, __operation), __alpha, a, x,
                        __beta, y, compute, method, stage, size, __crosswarp_sparse_unread(buffer));
  if (is_analysis) ((cusparseSpMatDescr_t)(size_t)__a)->is_analysed = !*status;
  if (!__crosswarp_was_refused(*status, &__a->view)) return;
  if (is_analysis)
    *status = CUSPARSE_STATUS_SUCCESS;
  else
    __crosswarp_multiply_instead(status, handle, __operation, 0, __alpha, &__a->view, &__x->view, __beta, &__y->view,
                                 __compute);
}

// None of these methods keeps an analysis, and only the segmented one needs a buffer.
__CROSSWARP_API void __crosswarp_spmm(cusparseStatus_t *status, cusparseHandle_t handle, int stage, size_t *size,
                                      void *buffer __CROSSWARP_EACH(PARAMETER, __CROSSWARP_SPMM)) {
  enum { __segmented = 2, __atomic, __by_rows, __blocks = 8 };
  int method = __a->view.format == CUSPARSE_FORMAT_BSR ? __blocks : __by_rows;
  if (__a->view.format == CUSPARSE_FORMAT_COO)
    method = __algorithm == CUSPARSE_SPMM_COO_ALG2 && !__a_operation ? __segmented : __atomic;
  if (!__crosswarp_sparse_need(
          status, __crosswarp_product_fits(__a_operation, &__a->view, __x_operation, &__x->view, &__y->view)) ||
      stage == __CROSSWARP_ROCSPARSE_ANALYSIS_STAGE)
    return;
  if (stage == __CROSSWARP_ROCSPARSE_SIZE_STAGE && method != __segmented) {
    __crosswarp_sparse_want(status, size, 0);
    return;
  }
  if (stage != __CROSSWARP_ROCSPARSE_SIZE_STAGE)
    __crosswarp_check_sums(status, __a_operation, __a->view.format, __y->view.values);
  if (*status) return;
  void *a = __crosswarp_amd_spmat(status, __a), *x = __crosswarp_amd_dnmat(status, __x),
       *y = __crosswarp_amd_dnmat(status, __y);
  const int compute = __crosswarp_sparse_type(status, __compute);
  __CROSSWARP_ROCSPARSE(status, spmm, handle->amd, __crosswarp_sparse_operation(status, __a_operation),
                        __crosswarp_sparse_operation(status, __x_operation), __alpha, a, x, __beta, y, compute, method,
                        stage, size, method == __segmented ? buffer : __crosswarp_sparse_unread(buffer));
  if (__crosswarp_was_refused(*status, &__a->view))
    __crosswarp_multiply_instead(status, handle, __a_operation, __x_operation, __alpha, &__a->view, &__x->view, __beta,
                                 &__y->view, __compute);
}

// rocSPARSE would ignore a batch, and reads the old values even where beta is zero.
__CROSSWARP_API void __crosswarp_sddmm(cusparseStatus_t *status, cusparseHandle_t handle, int stage, size_t *size,
                                       void *buffer __CROSSWARP_EACH(PARAMETER, __CROSSWARP_SDDMM)) {
  const __crosswarp_dense *x = &__x->view, *y = &__y->view;
  const __crosswarp_sparse *c = &__c->view;
  __crosswarp_sparse_task task = __crosswarp_sparse_task_for(c);
  const int fits = (unsigned)__x_operation < 3 && (unsigned)__y_operation < 3 &&
                   __algorithm == CUSPARSE_SDDMM_ALG_DEFAULT && __CROSSWARP_ROWS(*x, __x_operation) == c->rows &&
                   __CROSSWARP_COLUMNS(*y, __y_operation) == c->columns &&
                   __CROSSWARP_COLUMNS(*x, __x_operation) == __CROSSWARP_ROWS(*y, __y_operation) &&
                   (x->batch == 1 || x->batch == c->batch) && (y->batch == 1 || y->batch == c->batch);
  if (!__crosswarp_sparse_need(status, fits) || stage == __CROSSWARP_ROCSPARSE_ANALYSIS_STAGE) return;
  if (stage == __CROSSWARP_ROCSPARSE_SIZE_STAGE) {
    __crosswarp_sparse_want(status, size, 0);
    return;
  }
  if (!__crosswarp_sparse_need(status, !c->slots || (c->values && x->values && y->values))) return;
  task.x_operation = __x_operation, task.y_operation = __y_operation;
  if (!__crosswarp_sparse_give(&task, handle, __alpha, x, __beta, y, __compute) ||
      c->format == CUSPARSE_FORMAT_BLOCKED_ELL || c->format == CUSPARSE_FORMAT_SLICED_ELLPACK) {
    __crosswarp_sparse_refuse(status, "SDDMM with these types, or in this format");
    return;
  }
  if (c->batch == 1 && c->format == CUSPARSE_FORMAT_CSR && __crosswarp_is_classic(c->type) &&
      c->type == (int)__compute && x->type == c->type && y->type == c->type && __x_operation < 2 && __y_operation < 2 &&
      !handle->pointer_mode) {
    if (!task.beta.bytes[0] && !task.beta.bytes[1])
      __crosswarp_sparse_cuda(status, cudaMemsetAsync((void *)(size_t)c->values, 0,
                                                      (size_t)c->slots * __crosswarp_size_of(c->type),
                                                      __crosswarp_own_spelling(handle->stream)));
    __CROSSWARP_ROCSPARSE(status, sddmm, handle->amd, __crosswarp_sparse_operation(status, __x_operation),
                          __crosswarp_sparse_operation(status, __y_operation), __alpha,
                          __crosswarp_amd_dnmat(status, __x), __crosswarp_amd_dnmat(status, __y), __beta,
                          __crosswarp_amd_spmat(status, __c), __crosswarp_sparse_type(status, __compute), 0,
                          __crosswarp_sparse_unread(buffer));
  } else {
    __crosswarp_sparse_sample(status, handle, &task, c->slots * c->batch);
  }
}

#define __CROSSWARP_STAGE(name, run, signature, operands, stage, size, buffer, last)                                   \
  __CROSSWARP_API cusparseStatus_t cusparse##name(cusparseHandle_t handle __CROSSWARP_EACH(PARAMETER, signature),      \
                                                  last) {                                                              \
    size_t unused = 0;                                                                                                 \
    (void)unused;                                                                                                      \
    __CROSSWARP_SPARSE_CALL(                                                                                           \
        handle, __alpha && __beta && __x && __y && (operands),                                                         \
        run(&status, handle, __CROSSWARP_ROCSPARSE_##stage##_STAGE, size, buffer __CROSSWARP_EACH(GIVEN, signature))); \
  }
#define __CROSSWARP_STAGES(name, run, signature, operands)                                                             \
  __CROSSWARP_STAGE(name##_bufferSize, run, signature, operands, SIZE, size, NULL, size_t *size)                       \
  __CROSSWARP_STAGE(name##_preprocess, run, signature, operands, ANALYSIS, &unused, buffer, void *buffer)              \
  __CROSSWARP_STAGE(name, run, signature, operands, COMPUTE, &unused, buffer, void *buffer)
__CROSSWARP_STAGES(SpMV, __crosswarp_spmv, __CROSSWARP_SPMV, __a)
__CROSSWARP_STAGES(SpMM, __crosswarp_spmm, __CROSSWARP_SPMM, __a)
__CROSSWARP_STAGES(SDDMM, __crosswarp_sddmm, __CROSSWARP_SDDMM, __c)
#undef __CROSSWARP_STAGE
#undef __CROSSWARP_STAGES
