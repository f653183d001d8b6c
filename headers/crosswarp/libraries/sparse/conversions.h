// The generic API's conversions between dense and sparse matrices.
#pragma once
#include <crosswarp/libraries/sparse/kernels.h>

#define __CROSSWARP_SAME_SHAPE                                                                                         \
  (sparse && dense && !algorithm && sparse->view.rows == dense->view.rows &&                                           \
   sparse->view.columns == dense->view.columns && sparse->view.type == dense->view.type)

__CROSSWARP_API cusparseStatus_t cusparseSparseToDense_bufferSize(cusparseHandle_t handle,
                                                                  cusparseConstSpMatDescr_t sparse,
                                                                  cusparseDnMatDescr_t dense,
                                                                  cusparseSparseToDenseAlg_t algorithm, size_t *size) {
  __CROSSWARP_SPARSE_CALL(handle, __CROSSWARP_SAME_SHAPE, __crosswarp_sparse_want(&status, size, 0));
}

__CROSSWARP_API cusparseStatus_t cusparseSparseToDense(cusparseHandle_t handle, cusparseConstSpMatDescr_t sparse,
                                                       cusparseDnMatDescr_t dense, cusparseSparseToDenseAlg_t algorithm,
                                                       void *buffer) {
  __CROSSWARP_SPARSE_CALL(
      handle, __CROSSWARP_SAME_SHAPE && (dense->view.values || !dense->view.rows || !dense->view.columns),
      __CROSSWARP_ROCSPARSE(&status, sparse_to_dense, handle->amd, __crosswarp_amd_spmat(&status, sparse),
                            __crosswarp_amd_dnmat(&status, dense), 0, (size_t *)NULL,
                            __crosswarp_sparse_unread(buffer)));
}

// rocSPARSE tells the stages apart by which of the size and the buffer it gets. Blocked ELL comes with its pattern.
__CROSSWARP_COLD void __crosswarp_dense_to_sparse(cusparseStatus_t *status, cusparseHandle_t handle,
                                                  cusparseConstDnMatDescr_t dense, cusparseSpMatDescr_t sparse,
                                                  size_t *size, void *buffer) {
  __crosswarp_sparse *view = &sparse->view;
  __crosswarp_sparse_task task = __crosswarp_sparse_task_for(view);
  task.x = dense->view;
  if (view->format == CUSPARSE_FORMAT_BLOCKED_ELL) {
    if (!__crosswarp_size_of(view->type)) __crosswarp_sparse_refuse(status, "a conversion of this type");
    if (size && buffer)
      __crosswarp_sparse_pick(status, handle, &task, view->slots);
    else if (size)
      __crosswarp_sparse_want(status, size, 0);
    return;
  }
  if (!size || !buffer) task.m.entries = 0;
  if (view->format != CUSPARSE_FORMAT_COO && !(size && buffer))
    task.m.offsets = __crosswarp_sparse_unread(view->offsets);
  void *amd = __crosswarp_describe_sparse(status, &task.m);
  __crosswarp_sparse_claim_buffer(status, handle);
  __CROSSWARP_ROCSPARSE(status, dense_to_sparse, handle->amd, __crosswarp_amd_dnmat(status, dense), amd, 0, size,
                        buffer);
  if (size && !buffer) __crosswarp_sparse_want(status, size, *size);
  if (!size) {
    __CROSSWARP_ROCSPARSE(status, spmat_get_size, amd, &view->rows, &view->columns, &view->entries);
    view->slots = view->entries;
    __crosswarp_sparse_changed(sparse);
  }
  __CROSSWARP_SPARSE_DROP("rocsparse_destroy_spmat_descr", amd);
}

__CROSSWARP_API cusparseStatus_t cusparseDenseToSparse_bufferSize(cusparseHandle_t handle,
                                                                  cusparseConstDnMatDescr_t dense,
                                                                  cusparseSpMatDescr_t sparse,
                                                                  cusparseDenseToSparseAlg_t algorithm, size_t *size) {
  __CROSSWARP_SPARSE_CALL(handle, __CROSSWARP_SAME_SHAPE && size,
                          __crosswarp_dense_to_sparse(&status, handle, dense, sparse, size, NULL));
}

__CROSSWARP_API cusparseStatus_t cusparseDenseToSparse_analysis(cusparseHandle_t handle,
                                                                cusparseConstDnMatDescr_t dense,
                                                                cusparseSpMatDescr_t sparse,
                                                                cusparseDenseToSparseAlg_t algorithm, void *buffer) {
  __CROSSWARP_SPARSE_CALL(handle, __CROSSWARP_SAME_SHAPE && buffer,
                          __crosswarp_dense_to_sparse(&status, handle, dense, sparse, NULL, buffer));
}

__CROSSWARP_API cusparseStatus_t cusparseDenseToSparse_convert(cusparseHandle_t handle, cusparseConstDnMatDescr_t dense,
                                                               cusparseSpMatDescr_t sparse,
                                                               cusparseDenseToSparseAlg_t algorithm, void *buffer) {
  size_t size = 4;
  __CROSSWARP_SPARSE_CALL(handle, __CROSSWARP_SAME_SHAPE && buffer,
                          __crosswarp_dense_to_sparse(&status, handle, dense, sparse, &size, buffer));
}
#undef __CROSSWARP_SAME_SHAPE
