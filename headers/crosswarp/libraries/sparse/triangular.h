// The generic API's triangular solves.
//
// cuSPARSE takes unsorted entries in several formats, and keeps each analysis and its values apart from the matrix.
// rocSPARSE does neither. So an analysis makes a sorted copy in the program's buffer, which rocSPARSE then gets.
#pragma once
#include <crosswarp/libraries/common/wrappers.h>
#include <crosswarp/libraries/sparse/kernels.h>

struct __crosswarp_triangle {
  void *amd, *work;
  __crosswarp_sparse_task copy; // Its arrays, and the matrix that it was made from.
  int operation;
};

struct cusparseSpSVDescr {
  struct __crosswarp_triangle triangle;
};

struct cusparseSpSMDescr {
  struct __crosswarp_triangle triangle;
};

// With one vector `x` and `y` may be null, except to solve.
struct __crosswarp_solve {
  int is_vector, operation, x_operation, compute;
  const void *alpha;
  cusparseConstSpMatDescr_t a;
  const __crosswarp_dense *x, *y;
};

__CROSSWARP_API void __crosswarp_solve_stage(cusparseStatus_t *status, cusparseHandle_t handle,
                                             const struct __crosswarp_solve *s, void *matrix, int stage, size_t *size,
                                             void *work) {
  const __crosswarp_dense any = {NULL, s->a->view.rows, 1, s->a->view.rows, 0, s->compute, CUSPARSE_ORDER_COL, 1};
  const int operation = __crosswarp_sparse_operation(status, s->operation),
            compute = __crosswarp_sparse_type(status, s->compute);
  const void *alpha = __crosswarp_sparse_unread(s->alpha);
  if (s->is_vector) {
    void *x = __crosswarp_describe_vector(status, s->x ? s->x : &any),
         *y = __crosswarp_describe_vector(status, s->y ? s->y : &any);
    __CROSSWARP_ROCSPARSE(status, spsv, handle->amd, operation, alpha, matrix, x, y, compute, 0, stage, size, work);
    __CROSSWARP_SPARSE_DROP("rocsparse_destroy_dnvec_descr", x);
    __CROSSWARP_SPARSE_DROP("rocsparse_destroy_dnvec_descr", y);
  } else {
    void *x = __crosswarp_describe_dense(status, s->x), *y = __crosswarp_describe_dense(status, s->y);
    __CROSSWARP_ROCSPARSE(status, spsm, handle->amd, operation, __crosswarp_sparse_operation(status, s->x_operation),
                          alpha, matrix, x, y, compute, 0, stage, size, work);
    __CROSSWARP_SPARSE_DROP("rocsparse_destroy_dnmat_descr", x);
    __CROSSWARP_SPARSE_DROP("rocsparse_destroy_dnmat_descr", y);
  }
}

__CROSSWARP_API int __crosswarp_solve_fits(cusparseStatus_t *status, const struct __crosswarp_solve *s) {
  const __crosswarp_sparse *a = &s->a->view;
  const __crosswarp_dense *x = s->x, *y = s->y;
  __crosswarp_sparse_need(status, a->rows == a->columns && (s->is_vector || (x && y)) && (!y || y->rows == a->rows) &&
                                      (!x || __CROSSWARP_ROWS(*x, s->x_operation) == a->rows) &&
                                      (!x || !y || __CROSSWARP_COLUMNS(*x, s->x_operation) == y->columns));
  if (!__crosswarp_is_classic(a->type) || a->type != s->compute || a->batch > 1 || a->rows > 0x7ffffffd ||
      a->slots > 0x7fffffff || a->block_rows * a->block_columns > 1 || (y && y->batch > 1))
    __crosswarp_sparse_refuse(status, "a triangular solve with these types, a batch, blocks or 2^31 entries");
  return !*status;
}

// Lays the copy out in a buffer, describes it, and gives the bytes before the work area.
__CROSSWARP_COLD size_t __crosswarp_place_triangle(cusparseStatus_t *status, struct __crosswarp_triangle *t,
                                                   __crosswarp_sparse *sorted, cusparseConstSpMatDescr_t a,
                                                   size_t buffer) {
  const size_t list = __crosswarp_padded((size_t)a->view.slots * sizeof(int));
  const size_t values = 3 * list + __crosswarp_padded(((size_t)a->view.rows + 2) * sizeof(int));
  const size_t work = values + __crosswarp_padded((size_t)a->view.entries * __crosswarp_size_of(a->view.type));
  t->copy = __crosswarp_sparse_task_for(&a->view);
  t->copy.rows = (void *)buffer, t->copy.columns = (void *)(buffer + list), t->copy.slots = (void *)(buffer + 2 * list);
  t->copy.to = (void *)(buffer + values), t->work = (void *)(buffer + work);
  *sorted = a->view;
  sorted->format = CUSPARSE_FORMAT_CSR, sorted->offset_type = sorted->index_type = CUSPARSE_INDEX_32I, sorted->base = 0;
  sorted->offsets = (void *)(buffer + 3 * list), sorted->indices = t->copy.columns, sorted->values = t->copy.to;
  t->amd = __crosswarp_describe_sparse(status, sorted);
  for (int i = 0; i < 2; i++)
    __CROSSWARP_ROCSPARSE(status, spmat_set_attribute, t->amd, i, &a->attributes[i], sizeof(int));
  return work;
}

__CROSSWARP_COLD void __crosswarp_measure_solve(cusparseStatus_t *status, cusparseHandle_t handle,
                                                const struct __crosswarp_solve *s, size_t *size) {
  struct __crosswarp_triangle t;
  __crosswarp_sparse sorted;
  size_t to_sort = 0, to_solve = 0;
  if (!__crosswarp_solve_fits(status, s)) return;
  const size_t copy = __crosswarp_place_triangle(status, &t, &sorted, s->a, (size_t)__crosswarp_sparse_unread(NULL));
  const int rows = (int)sorted.rows + 1;
  __CROSSWARP_ROCSPARSE(status, coosort_buffer_size, handle->amd, rows, rows, (int)sorted.slots, t.copy.rows,
                        t.copy.columns, &to_sort);
  __crosswarp_solve_stage(status, handle, s, t.amd, __CROSSWARP_ROCSPARSE_SIZE_STAGE, &to_solve, NULL);
  __CROSSWARP_SPARSE_DROP("rocsparse_destroy_spmat_descr", t.amd);
  __crosswarp_sparse_want(status, size, copy + (to_sort > to_solve ? to_sort : to_solve));
}

__CROSSWARP_COLD void __crosswarp_refill_triangle(cusparseStatus_t *status, cusparseHandle_t handle,
                                                  const struct __crosswarp_triangle *t, const void *values,
                                                  int is_diagonal) {
  __crosswarp_sparse_task task = t->copy;
  task.from = values;
  if (is_diagonal) task.slots = NULL;
  __crosswarp_sparse_need(status, t->amd && (values || !task.m.entries));
  __crosswarp_sparse_refill(status, handle, &task, task.m.entries);
}

__CROSSWARP_COLD void __crosswarp_analyse_solve(cusparseStatus_t *status, cusparseHandle_t handle,
                                                const struct __crosswarp_solve *s, struct __crosswarp_triangle *t,
                                                void *buffer) {
  __crosswarp_sparse sorted;
  size_t size = 0;
  if (!__crosswarp_solve_fits(status, s) || !__crosswarp_sparse_need(status, buffer != NULL)) return;
  __CROSSWARP_SPARSE_DROP("rocsparse_destroy_spmat_descr", t->amd);
  __crosswarp_place_triangle(status, t, &sorted, s->a, (size_t)buffer);
  const int rows = (int)sorted.rows + 1, slots = (int)sorted.slots;
  t->operation = s->operation;
  __crosswarp_sparse_list(status, handle, &t->copy, slots);
  __CROSSWARP_ROCSPARSE(status, coosort_by_row, handle->amd, rows, rows, slots, t->copy.rows, t->copy.columns,
                        t->copy.slots, t->work);
  __CROSSWARP_ROCSPARSE(status, coo2csr, handle->amd, t->copy.rows, slots, rows, sorted.offsets, 0);
  __crosswarp_refill_triangle(status, handle, t, s->a->view.values, 0);
  __crosswarp_solve_stage(status, handle, s, t->amd, __CROSSWARP_ROCSPARSE_ANALYSIS_STAGE, &size, t->work);
  if (*status) __CROSSWARP_SPARSE_DROP("rocsparse_destroy_spmat_descr", t->amd);
}

__CROSSWARP_API void __crosswarp_run_solve(cusparseStatus_t *status, cusparseHandle_t handle,
                                           const struct __crosswarp_solve *s, const struct __crosswarp_triangle *t) {
  size_t size = 0;
  const int has_data = s->alpha && s->x && s->y && (!s->y->rows || (s->x->values && s->y->values));
  if (__crosswarp_solve_fits(status, s) &&
      __crosswarp_sparse_need(status,
                              has_data && t->amd && t->operation == s->operation && t->copy.m.rows == s->a->view.rows))
    __crosswarp_solve_stage(status, handle, s, t->amd, __CROSSWARP_ROCSPARSE_COMPUTE_STAGE, &size, t->work);
}

// clang-format off
#define __CROSSWARP_SOLVE_SpSV \
  (cusparseOperation_t, operation)(const void *, alpha)(cusparseConstSpMatDescr_t, a)(cusparseConstDnVecDescr_t, x) \
  (cusparseDnVecDescr_t, y)(cudaDataType, compute)(cusparseSpSVAlg_t, algorithm)(cusparseSpSVDescr_t, analysis)
#define __CROSSWARP_SOLVE_SpSM \
  (cusparseOperation_t, operation)(cusparseOperation_t, x_operation)(const void *, alpha)(cusparseConstSpMatDescr_t, a) \
  (cusparseConstDnMatDescr_t, x)(cusparseDnMatDescr_t, y)(cudaDataType, compute)(cusparseSpSMAlg_t, algorithm) \
  (cusparseSpSMDescr_t, analysis)
#define __CROSSWARP_SOLVE_STEP(is_vector, x_operation, step) \
  const struct __crosswarp_solve s = {is_vector, (int)__operation, (int)(x_operation), (int)__compute, __alpha, __a, \
                                      __x ? &__x->view : NULL, __y ? &__y->view : NULL}; \
  __CROSSWARP_SPARSE_CALL(handle, __a && __analysis && !__algorithm, step)
#define __CROSSWARP_SOLVER(Name, is_vector, x_operation) \
  __CROSSWARP_API cusparseStatus_t cusparse##Name##_createDescr(cusparse##Name##Descr_t *made) { \
    return __crosswarp_sparse_create((void *)made, sizeof **made, NULL, 0, 1); \
  } \
  __CROSSWARP_API cusparseStatus_t cusparse##Name##_destroyDescr(cusparse##Name##Descr_t analysis) { \
    if (analysis) __CROSSWARP_SPARSE_DROP("rocsparse_destroy_spmat_descr", analysis->triangle.amd); \
    __crosswarp_free(analysis); \
    return CUSPARSE_STATUS_SUCCESS; \
  } \
  __CROSSWARP_API cusparseStatus_t cusparse##Name##_bufferSize( \
      cusparseHandle_t handle __CROSSWARP_EACH(PARAMETER, __CROSSWARP_SOLVE_##Name), size_t *size) { \
    __CROSSWARP_SOLVE_STEP(is_vector, x_operation, __crosswarp_measure_solve(&status, handle, &s, size)); \
  } \
  __CROSSWARP_API cusparseStatus_t cusparse##Name##_analysis( \
      cusparseHandle_t handle __CROSSWARP_EACH(PARAMETER, __CROSSWARP_SOLVE_##Name), void *buffer) { \
    __CROSSWARP_SOLVE_STEP(is_vector, x_operation, \
                           __crosswarp_analyse_solve(&status, handle, &s, &__analysis->triangle, buffer)); \
  } \
  __CROSSWARP_API cusparseStatus_t cusparse##Name##_solve( \
      cusparseHandle_t handle __CROSSWARP_EACH(PARAMETER, __CROSSWARP_SOLVE_##Name)) { \
    __CROSSWARP_SOLVE_STEP(is_vector, x_operation, __crosswarp_run_solve(&status, handle, &s, &__analysis->triangle)); \
  } \
  __CROSSWARP_API cusparseStatus_t cusparse##Name##_updateMatrix(cusparseHandle_t handle, \
      cusparse##Name##Descr_t analysis, void *values, cusparse##Name##Update_t part) { \
    __CROSSWARP_SPARSE_CALL(handle, analysis && (unsigned)part < 2, \
                            __crosswarp_refill_triangle(&status, handle, &analysis->triangle, values, (int)part)); \
  }
__CROSSWARP_SOLVER(SpSV, 1, 0)
__CROSSWARP_SOLVER(SpSM, 0, __x_operation)
// clang-format on
#undef __CROSSWARP_SOLVER
#undef __CROSSWARP_SOLVE_STEP
