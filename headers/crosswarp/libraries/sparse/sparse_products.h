// The generic API's product of two sparse matrices, C = alpha A B + beta C.
//
// The product is made in the program's buffers, since C has no arrays until the program knows its size.
#pragma once
#include <crosswarp/libraries/common/wrappers.h>
#include <crosswarp/libraries/sparse/kernels.h>

// The first buffer holds the count of products, the offsets and rocSPARSE's work area. The second holds the entries.
struct cusparseSpGEMMDescr {
  __crosswarp_sparse product;
  int64_t *count;
  void *work;
  cudaStream_t stream;
};

enum {
  __CROSSWARP_SPGEMM_SIZE = 1,
  __CROSSWARP_SPGEMM_COUNT,
  __CROSSWARP_SPGEMM_ALL,
  __CROSSWARP_SPGEMM_PATTERN,
  __CROSSWARP_SPGEMM_VALUES
};

struct __crosswarp_spgemm {
  cusparseStatus_t status;
  cusparseHandle_t handle;
  cusparseConstSpMatDescr_t a, b;
  cusparseSpMatDescr_t c;
  cusparseSpGEMMDescr_t plan;
};

// Alpha is applied along with beta, at the end.
__CROSSWARP_COLD void __crosswarp_spgemm_stage(struct __crosswarp_spgemm *g, int stage, size_t *size) {
  cusparseStatus_t *status = &g->status;
  __crosswarp_sparse *product = &g->plan->product;
  const double double_one[2] = {1, 0};
  const float float_one[2] = {1, 0};
  const void *one = __crosswarp_is_double(product->type) ? (const void *)double_one : (const void *)float_one;
  void *amd = __crosswarp_describe_sparse(status, product);
  __CROSSWARP_ROCSPARSE(status, set_pointer_mode, g->handle->amd, 0);
  // Each descriptor learns at the first stage that there is a product and no sum.
  for (int due = __CROSSWARP_SPGEMM_SIZE; due; due = due == stage ? 0 : stage)
    __CROSSWARP_ROCSPARSE(status, spgemm, g->handle->amd, 111, 111, one, __crosswarp_amd_spmat(status, g->a),
                          __crosswarp_amd_spmat(status, g->b), (void *)NULL, amd, amd,
                          __crosswarp_sparse_type(status, product->type), 0, due, size, g->plan->work);
  if (stage == __CROSSWARP_SPGEMM_COUNT)
    __CROSSWARP_ROCSPARSE(status, spmat_get_size, amd, &product->rows, &product->columns, &product->entries);
  product->slots = product->entries;
  __CROSSWARP_SPARSE_DROP("rocsparse_destroy_spmat_descr", amd);
}

// Gives whether there is a buffer to work in. With none, the call only asks for its size.
__CROSSWARP_COLD int __crosswarp_spgemm_has(struct __crosswarp_spgemm *g, size_t *size, const void *buffer,
                                            size_t bytes) {
  if (!buffer)
    __crosswarp_sparse_want(&g->status, size, bytes);
  else if (size && *size < bytes)
    __crosswarp_sparse_note(&g->status, CUSPARSE_STATUS_INSUFFICIENT_RESOURCES);
  return buffer && !g->status;
}

__CROSSWARP_COLD void __crosswarp_spgemm_count(struct __crosswarp_spgemm *g, size_t *size, void *buffer) {
  cusparseSpGEMMDescr_t plan = g->plan;
  const size_t offsets =
      __crosswarp_padded(((size_t)g->c->view.rows + 1) * __crosswarp_index_size(g->c->view.offset_type));
  size_t work = 0;
  __CROSSWARP_CLEAR(*plan);
  plan->product = g->c->view;
  plan->product.offsets = __crosswarp_sparse_unread(NULL), plan->product.entries = 0;
  __crosswarp_spgemm_stage(g, __CROSSWARP_SPGEMM_SIZE, &work);
  if (!__crosswarp_spgemm_has(g, size, buffer, 256 + offsets + work)) return;
  plan->count = (int64_t *)buffer, plan->product.offsets = (char *)buffer + 256,
  plan->work = (char *)buffer + 256 + offsets;
  plan->stream = __crosswarp_own_spelling(g->handle->stream);
  __crosswarp_sparse_claim_buffer(&g->status, g->handle);
  __crosswarp_spgemm_stage(g, __CROSSWARP_SPGEMM_COUNT, &work);
}

// Only the algorithms that save memory tell the number of products, and only those pay for it.
__CROSSWARP_COLD void __crosswarp_spgemm_count_products(struct __crosswarp_spgemm *g, int algorithm) {
  __crosswarp_sparse_task task = __crosswarp_sparse_task_for(&g->a->view);
  if (algorithm < CUSPARSE_SPGEMM_ALG1) g->plan->count = NULL;
  if (g->status || !g->plan->count) return;
  task.other = g->b->view, task.to = g->plan->count;
  __crosswarp_sparse_cuda(&g->status, cudaMemsetAsync(g->plan->count, 0, sizeof(int64_t), g->plan->stream));
  __crosswarp_sparse_count(&g->status, g->handle, &task, task.m.slots);
}

__CROSSWARP_API size_t __crosswarp_spgemm_index_bytes(const __crosswarp_sparse *m) {
  return (size_t)m->entries * __crosswarp_index_size(m->index_type);
}

__CROSSWARP_API size_t __crosswarp_spgemm_entry_bytes(const __crosswarp_sparse *m) {
  return __crosswarp_padded(__crosswarp_spgemm_index_bytes(m)) + (size_t)m->entries * __crosswarp_size_of(m->type);
}

// Tells C its size. It keeps its arrays, which the program replaces unless they are large enough.
__CROSSWARP_COLD void __crosswarp_spgemm_resize(struct __crosswarp_spgemm *g) {
  if (g->status) return;
  g->c->view.entries = g->c->view.slots = g->plan->product.entries;
  __crosswarp_sparse_changed(g->c);
}

__CROSSWARP_COLD int __crosswarp_spgemm_fill(struct __crosswarp_spgemm *g, int stage, size_t *size, void *buffer) {
  __crosswarp_sparse *product = &g->plan->product;
  size_t work = 0;
  if (!__crosswarp_sparse_need(&g->status, g->plan->work != NULL) ||
      !__crosswarp_spgemm_has(g, size, buffer, __crosswarp_spgemm_entry_bytes(product)))
    return 0;
  product->indices = buffer,
  product->values = (char *)buffer + __crosswarp_padded(__crosswarp_spgemm_index_bytes(product));
  if (product->entries) __crosswarp_spgemm_stage(g, stage, &work);
  __crosswarp_spgemm_resize(g);
  return !g->status;
}

__CROSSWARP_COLD void __crosswarp_spgemm_copy_pattern(struct __crosswarp_spgemm *g) {
  const __crosswarp_sparse *from = &g->plan->product, *to = &g->c->view;
  cudaStream_t stream = __crosswarp_own_spelling(g->handle->stream);
  if (!__crosswarp_sparse_need(&g->status, from->indices && to->offsets && (to->indices || !from->entries))) return;
  __crosswarp_sparse_cuda(&g->status,
                          cudaMemcpyAsync((void *)(size_t)to->offsets, from->offsets,
                                          ((size_t)from->rows + 1) * __crosswarp_index_size(from->offset_type),
                                          cudaMemcpyDefault, stream) ||
                              cudaMemcpyAsync((void *)(size_t)to->indices, from->indices,
                                              __crosswarp_spgemm_index_bytes(from), cudaMemcpyDefault, stream));
}

__CROSSWARP_COLD void __crosswarp_spgemm_add(struct __crosswarp_spgemm *g, const void *alpha, const void *beta) {
  __crosswarp_sparse_task task = __crosswarp_sparse_task_for(&g->c->view);
  const int64_t entries = g->plan->product.entries;
  if (!__crosswarp_sparse_need(&g->status, alpha && beta && (task.m.values || !entries))) return;
  task.alpha = __crosswarp_scalar_of(alpha, task.m.type, g->handle->pointer_mode);
  task.beta = __crosswarp_scalar_of(beta, task.m.type, g->handle->pointer_mode);
  task.from = g->plan->product.values;
  __crosswarp_sparse_add(&g->status, g->handle, &task, entries);
}

__CROSSWARP_COLD int __crosswarp_spgemm_fits(struct __crosswarp_spgemm *g, int is_transposed, int compute) {
  const __crosswarp_sparse *a = &g->a->view, *b = &g->b->view, *c = &g->c->view;
  if (is_transposed || a->format != CUSPARSE_FORMAT_CSR || b->format != a->format || c->format != a->format ||
      !__crosswarp_is_classic(compute) || a->type != compute || b->type != compute || c->type != compute ||
      a->batch * b->batch * c->batch > 1)
    __crosswarp_sparse_refuse(&g->status, "SpGEMM with these types, a transpose, a batch or another format than CSR");
  return __crosswarp_sparse_need(&g->status, a->rows == c->rows && a->columns == b->rows && b->columns == c->columns);
}

// clang-format off
#define __CROSSWARP_SPGEMM_OPERANDS \
  cusparseHandle_t handle, cusparseOperation_t a_operation, cusparseOperation_t b_operation, cusparseConstSpMatDescr_t a, \
  cusparseConstSpMatDescr_t b, cusparseSpMatDescr_t c, cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr_t plan
#define __CROSSWARP_SPGEMM_NUMBERS \
  cusparseHandle_t handle, cusparseOperation_t a_operation, cusparseOperation_t b_operation, const void *alpha, \
  cusparseConstSpMatDescr_t a, cusparseConstSpMatDescr_t b, const void *beta, cusparseSpMatDescr_t c, \
  cudaDataType compute, cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr_t plan
#define __CROSSWARP_SPGEMM(compute, ...) \
  __CROSSWARP_SPARSE_OWN(handle, deputy); \
  struct __crosswarp_spgemm call = {CUSPARSE_STATUS_SUCCESS, handle, a, b, c, plan}, *g = &call; \
  __CROSSWARP_SPARSE_CALL(handle, a && b && c && plan && (unsigned)algorithm <= CUSPARSE_SPGEMM_ALG3, \
    __extension__({ if (__crosswarp_spgemm_fits(g, a_operation || b_operation, compute)) { __VA_ARGS__; } }); \
    status = g->status)
// clang-format on

__CROSSWARP_API cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *made) {
  return __crosswarp_sparse_create((void *)made, sizeof **made, NULL, 0, 1);
}

__CROSSWARP_API cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t plan) {
  __crosswarp_free(plan);
  return CUSPARSE_STATUS_SUCCESS;
}

__CROSSWARP_API cusparseStatus_t cusparseSpGEMM_workEstimation(__CROSSWARP_SPGEMM_NUMBERS, size_t *size, void *buffer) {
  (void)alpha, (void)beta;
  __CROSSWARP_SPGEMM(compute, __crosswarp_spgemm_count(g, size, buffer);
                     __crosswarp_spgemm_count_products(g, algorithm));
}

__CROSSWARP_API cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t plan, int64_t *count) {
  if (!plan || !plan->count || !count) return CUSPARSE_STATUS_INVALID_VALUE;
  return cudaMemcpyAsync(count, plan->count, sizeof *count, cudaMemcpyDefault, plan->stream) ||
                 cudaStreamSynchronize(plan->stream)
             ? CUSPARSE_STATUS_EXECUTION_FAILED
             : CUSPARSE_STATUS_SUCCESS;
}

// The product needs no more than its own entries, so there is nothing to save by chunks.
__CROSSWARP_API cusparseStatus_t cusparseSpGEMM_estimateMemory(__CROSSWARP_SPGEMM_NUMBERS, float chunk, size_t *size,
                                                               void *buffer, size_t *compute_size) {
  (void)alpha, (void)beta, (void)chunk;
  __CROSSWARP_SPGEMM(compute,
                     if (__crosswarp_spgemm_has(g, size, buffer, 0)) __crosswarp_spgemm_fill(g, 0, compute_size, NULL));
}

__CROSSWARP_API cusparseStatus_t cusparseSpGEMM_compute(__CROSSWARP_SPGEMM_NUMBERS, size_t *size, void *buffer) {
  (void)alpha, (void)beta;
  __CROSSWARP_SPGEMM(compute, __crosswarp_spgemm_fill(g, __CROSSWARP_SPGEMM_ALL, size, buffer));
}

__CROSSWARP_API cusparseStatus_t cusparseSpGEMM_copy(__CROSSWARP_SPGEMM_NUMBERS) {
  __CROSSWARP_SPGEMM(compute, __crosswarp_spgemm_copy_pattern(g); __crosswarp_spgemm_add(g, alpha, beta));
}

// A program that reuses a pattern keeps only its fourth and fifth buffers.
__CROSSWARP_API cusparseStatus_t cusparseSpGEMMreuse_workEstimation(__CROSSWARP_SPGEMM_OPERANDS, size_t *size,
                                                                    void *buffer) {
  __CROSSWARP_SPGEMM(c->view.type, __crosswarp_spgemm_has(g, size, buffer, 0));
}

__CROSSWARP_API cusparseStatus_t cusparseSpGEMMreuse_nnz(__CROSSWARP_SPGEMM_OPERANDS, size_t *size2, void *buffer2,
                                                         size_t *size3, void *buffer3, size_t *size4, void *buffer4) {
  __CROSSWARP_SPGEMM(c->view.type, __crosswarp_spgemm_has(g, size2, buffer2, 0);
                     __crosswarp_spgemm_has(g, size3, buffer3, 0); __crosswarp_spgemm_count(g, size4, buffer4);
                     plan->count = NULL; if (buffer4) __crosswarp_spgemm_resize(g));
}

__CROSSWARP_API cusparseStatus_t cusparseSpGEMMreuse_copy(__CROSSWARP_SPGEMM_OPERANDS, size_t *size, void *buffer) {
  __CROSSWARP_SPGEMM(c->view.type, if (__crosswarp_spgemm_fill(g, __CROSSWARP_SPGEMM_PATTERN, size, buffer))
                                       __crosswarp_spgemm_copy_pattern(g));
}

__CROSSWARP_API cusparseStatus_t cusparseSpGEMMreuse_compute(__CROSSWARP_SPGEMM_NUMBERS) {
  size_t work = 0;
  __CROSSWARP_SPGEMM(compute, if (__crosswarp_sparse_need(&g->status, plan->product.indices != NULL) &&
                                  plan->product.entries) __crosswarp_spgemm_stage(g, __CROSSWARP_SPGEMM_VALUES, &work);
                     __crosswarp_spgemm_add(g, alpha, beta));
}
#undef __CROSSWARP_SPGEMM
