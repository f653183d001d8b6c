// Gives rocSPARSE's descriptors and numbers for ours. On a failure, each function sets *status.
#pragma once
#include <crosswarp/libraries/sparse/handle.h>

enum {
  __CROSSWARP_ROCSPARSE_SIZE_STAGE = 1,
  __CROSSWARP_ROCSPARSE_ANALYSIS_STAGE,
  __CROSSWARP_ROCSPARSE_COMPUTE_STAGE
};

__CROSSWARP_API int __crosswarp_sparse_operation(cusparseStatus_t *status, int operation) {
  return 111 + (__crosswarp_sparse_need(status, (unsigned)operation <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE)
                    ? operation
                    : 0);
}

__CROSSWARP_API int __crosswarp_sparse_type(cusparseStatus_t *status, int type) {
  switch (type) {
  case CUDA_R_32F: return 151;
  case CUDA_R_64F: return 152;
  case CUDA_C_32F: return 154;
  case CUDA_C_64F: return 155;
  case CUDA_R_8I: return 160;
  case CUDA_R_32I: return 162;
  default: break;
  }
  if ((type == CUDA_R_16F || type == CUDA_R_16BF) && __crosswarp_has_hip_7()) return type == CUDA_R_16F ? 150 : 168;
  __crosswarp_sparse_note(status, CUSPARSE_STATUS_NOT_SUPPORTED);
  return 151;
}

// For what rocSPARSE wants to be given and does not read.
__CROSSWARP_API void *__crosswarp_sparse_unread(const void *given) { return (void *)(given ? (size_t)given : 256); }

__CROSSWARP_API size_t __crosswarp_index_size(int index_type) { return (size_t)1 << index_type; }

// Both libraries number the types of indices and their bases alike.
__CROSSWARP_COLD void *__crosswarp_describe_sparse(cusparseStatus_t *status, const __crosswarp_sparse *m) {
  const int type = __crosswarp_sparse_type(status, m->type);
  const int64_t side = m->block_rows;
  void *made = NULL;
  if (m->format == CUSPARSE_FORMAT_CSR) {
    __CROSSWARP_ROCSPARSE(status, create_csr_descr, &made, m->rows, m->columns, m->entries, m->offsets, m->indices,
                          m->values, m->offset_type, m->index_type, m->base, type);
    if (m->batch > 1)
      __CROSSWARP_ROCSPARSE(status, csr_set_strided_batch, made, m->batch, m->offsets_stride, m->values_stride);
  } else if (m->format == CUSPARSE_FORMAT_COO) {
    __CROSSWARP_ROCSPARSE(status, create_coo_descr, &made, m->rows, m->columns, m->entries, m->offsets, m->indices,
                          m->values, m->index_type, m->base, type);
    if (m->batch > 1) __CROSSWARP_ROCSPARSE(status, coo_set_strided_batch, made, m->batch, m->values_stride);
  } else if (m->format == CUSPARSE_FORMAT_CSC && m->batch == 1) {
    __CROSSWARP_ROCSPARSE(status, create_csc_descr, &made, m->rows, m->columns, m->entries, m->offsets, m->indices,
                          m->values, m->offset_type, m->index_type, m->base, type);
  } else if (m->format == CUSPARSE_FORMAT_BSR && m->batch == 1 && side == m->block_columns) {
    __CROSSWARP_ROCSPARSE(status, create_bsr_descr, &made, m->rows / side, m->columns / side, m->entries,
                          (int)(m->order == CUSPARSE_ORDER_COL), side, m->offsets, m->indices, m->values,
                          m->offset_type, m->index_type, m->base, type);
  } else {
    __crosswarp_sparse_note(status, CUSPARSE_STATUS_NOT_SUPPORTED); // Its Blocked ELL has another layout.
  }
  if (*status) __CROSSWARP_SPARSE_DROP("rocsparse_destroy_spmat_descr", made);
  return made;
}

__CROSSWARP_COLD void *__crosswarp_describe_dense(cusparseStatus_t *status, const __crosswarp_dense *m) {
  const int type = __crosswarp_sparse_type(status, m->type);
  void *made = NULL;
  __CROSSWARP_ROCSPARSE(status, create_dnmat_descr, &made, m->rows, m->columns, m->step,
                        __crosswarp_sparse_unread(m->values), type, (int)(m->order == CUSPARSE_ORDER_COL));
  if (m->batch > 1) __CROSSWARP_ROCSPARSE(status, dnmat_set_strided_batch, made, m->batch, m->stride);
  if (*status) __CROSSWARP_SPARSE_DROP("rocsparse_destroy_dnmat_descr", made);
  return made;
}

__CROSSWARP_API void *__crosswarp_describe_vector(cusparseStatus_t *status, const __crosswarp_dense *v) {
  const int type = __crosswarp_sparse_type(status, v->type);
  void *made = NULL;
  __CROSSWARP_ROCSPARSE(status, create_dnvec_descr, &made, v->rows, __crosswarp_sparse_unread(v->values), type);
  return made;
}

__CROSSWARP_API void *__crosswarp_describe_sparse_vector(cusparseStatus_t *status, const __crosswarp_sparse *v) {
  const int type = __crosswarp_sparse_type(status, v->type);
  void *made = NULL;
  __CROSSWARP_ROCSPARSE(status, create_spvec_descr, &made, v->rows, v->entries, v->indices, v->values, v->index_type,
                        v->base, type);
  return made;
}

// Threads may share a descriptor, so the first that has described it wins.
#define __CROSSWARP_OPERAND(Kind, kind, describe)                                                                      \
  __CROSSWARP_API void *__crosswarp_amd_##kind(cusparseStatus_t *status, cusparseConst##Kind##Descr_t ours) {          \
    void **slot = (void **)(size_t)&ours->amd, *kept = __atomic_load_n(slot, __ATOMIC_ACQUIRE);                        \
    void *made = kept ? NULL : describe(status, &ours->view);                                                          \
    if (made && __atomic_compare_exchange_n(slot, &kept, made, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) return made;    \
    __CROSSWARP_SPARSE_DROP("rocsparse_destroy_" #kind "_descr", made);                                                \
    return kept;                                                                                                       \
  }                                                                                                                    \
  __CROSSWARP_API void __crosswarp_drop_##kind(cusparse##Kind##Descr_t ours) {                                         \
    __CROSSWARP_SPARSE_DROP("rocsparse_destroy_" #kind "_descr", ours->amd);                                           \
  }                                                                                                                    \
  __CROSSWARP_API cusparseStatus_t cusparseDestroy##Kind(cusparseConst##Kind##Descr_t ours) {                          \
    if (ours) __crosswarp_drop_##kind((cusparse##Kind##Descr_t)(size_t)ours);                                          \
    __crosswarp_free((void *)(size_t)ours);                                                                            \
    return CUSPARSE_STATUS_SUCCESS;                                                                                    \
  }
__CROSSWARP_OPERAND(SpVec, spvec, __crosswarp_describe_sparse_vector)
__CROSSWARP_OPERAND(DnVec, dnvec, __crosswarp_describe_vector)
__CROSSWARP_OPERAND(SpMat, spmat, __crosswarp_describe_sparse)
__CROSSWARP_OPERAND(DnMat, dnmat, __crosswarp_describe_dense)
#undef __CROSSWARP_OPERAND

// Freeing an analysis would end a capture.
__CROSSWARP_API void __crosswarp_sparse_changed(cusparseSpMatDescr_t matrix) {
  const struct __crosswarp_vendor_scope scope = __crosswarp_enter_vendor(NULL);
  __crosswarp_drop_spmat(matrix);
  __crosswarp_leave_vendor(scope);
  matrix->is_analysed = 0;
}

// The sizes of op(matrix).
#define __CROSSWARP_ROWS(view, operation) ((operation) ? (view).columns : (view).rows)
#define __CROSSWARP_COLUMNS(view, operation) ((operation) ? (view).rows : (view).columns)

// No program minds a small buffer, and some take an empty one for a failure.
__CROSSWARP_API void __crosswarp_sparse_want(cusparseStatus_t *status, size_t *size, size_t bytes) {
  if (__crosswarp_sparse_need(status, size != NULL)) *size = __crosswarp_padded(bytes + !bytes);
}
