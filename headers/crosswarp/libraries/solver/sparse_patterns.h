// The handle of cuSOLVER's sparse solvers, and the functions on patterns, which run on the host.
#pragma once
#include <crosswarp/libraries/solver/hipsolver.h>
#include <crosswarp/libraries/sparse/types.h>
#include <stdlib.h>

typedef struct cusolverSpContext {
  unsigned long long mark;
  cusolverDnHandle_t dense;
  void *amd;
} *cusolverSpHandle_t;

__CROSSWARP_API cusolverStatus_t cusolverSpCreate(cusolverSpHandle_t *made) {
  cusolverStatus_t status = __crosswarp_solver_create((void *)made, sizeof **made);
  if (status) return status;
  status = cusolverDnCreate(&(*made)->dense);
  if (status)
    __crosswarp_free(*made), *made = NULL;
  else
    (*made)->mark = __CROSSWARP_OWN_HANDLE;
  return status;
}

__CROSSWARP_API cusolverStatus_t cusolverSpDestroy(cusolverSpHandle_t handle) {
  if (__crosswarp_is_foreign(handle)) return __CROSSWARP_HIPSOLVER(SpDestroy, handle);
  if (handle && handle->amd) __CROSSWARP_HIPSOLVER(SpDestroy, handle->amd);
  const cusolverStatus_t status = cusolverDnDestroy(handle ? handle->dense : NULL);
  __crosswarp_unmark(handle), __crosswarp_free(handle);
  return status;
}

__CROSSWARP_API cusolverStatus_t cusolverSpSetStream(cusolverSpHandle_t handle, cudaStream_t stream) {
  if (__crosswarp_is_foreign(handle))
    return __CROSSWARP_HIPSOLVER(SpSetStream, handle, __crosswarp_vendor_stream(stream));
  return cusolverDnSetStream(handle ? handle->dense : NULL, stream);
}

__CROSSWARP_API cusolverStatus_t cusolverSpGetStream(cusolverSpHandle_t handle, cudaStream_t *stream) {
  if (__crosswarp_is_foreign(handle))
    return __crosswarp_solver_refuse("cusolverSpGetStream with a handle of hipSOLVER");
  return cusolverDnGetStream(handle ? handle->dense : NULL, stream);
}

// Gives the handle in whose stream to work, or null. hipSOLVER does not tell the stream of its own, so the work follows
// all that of the device, and the call must wait for its end.
__CROSSWARP_COLD cublasHandle_t __crosswarp_sparse_solver_blas(cusolverSpHandle_t handle) {
  if (!__crosswarp_is_foreign(handle)) return handle->dense->blas;
  cublasHandle_t deputy = cudaDeviceSynchronize() ? NULL : __crosswarp_deputy();
  if (deputy) deputy->stream = NULL, deputy->atomics_mode = CUBLAS_ATOMICS_NOT_ALLOWED;
  return deputy;
}

__CROSSWARP_API cusolverStatus_t __crosswarp_check_pattern(cusolverSpHandle_t handle, int m, int n, int entries,
                                                           cusparseMatDescr_t descriptor, int has_arrays) {
  if (!handle) return CUSOLVER_STATUS_NOT_INITIALIZED;
  if (m <= 0 || n <= 0 || entries <= 0 || !descriptor || !has_arrays) return CUSOLVER_STATUS_INVALID_VALUE;
  return descriptor->type == CUSPARSE_MATRIX_TYPE_GENERAL ? CUSOLVER_STATUS_SUCCESS
                                                          : CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED;
}

struct __crosswarp_entry {
  int row, column, origin;
};

__CROSSWARP_API int __crosswarp_compare_entries(const void *left, const void *right) {
  const struct __crosswarp_entry *a = (const struct __crosswarp_entry *)left,
                                 *b = (const struct __crosswarp_entry *)right;
  return a->row != b->row ? a->row - b->row : a->column - b->column;
}

// Lists a matrix's entries, counted from zero. Gives how many, or -1 if one is outside the matrix.
__CROSSWARP_COLD int __crosswarp_list_entries(struct __crosswarp_entry *list, int m, int n, int entries, int base,
                                              const int *starts, const int *ends, const int *columns) {
  int count = 0;
  for (int row = 0; row < m; row++) {
    for (int i = starts[row] - base; i < ends[row] - base; i++) {
      if (i < 0 || i >= entries || count == entries || (unsigned)(columns[i] - base) >= (unsigned)n) return -1;
      const struct __crosswarp_entry entry = {row, columns[i] - base, i};
      list[count++] = entry;
    }
  }
  return count;
}

__CROSSWARP_API cusolverStatus_t cusolverSpXcsrissymHost(cusolverSpHandle_t handle, int m, int entries,
                                                         cusparseMatDescr_t descriptor, const int *starts,
                                                         const int *ends, const int *columns, int *is_symmetric) {
  const cusolverStatus_t status =
      __crosswarp_check_pattern(handle, m, m, entries, descriptor, starts && ends && columns && is_symmetric);
  struct __crosswarp_entry *list = status ? NULL : (struct __crosswarp_entry *)malloc((size_t)entries * sizeof *list);
  if (!list) return status ? status : CUSOLVER_STATUS_ALLOC_FAILED;
  const int count = __crosswarp_list_entries(list, m, m, entries, descriptor->base, starts, ends, columns);
  if (count > 0) qsort(list, (size_t)count, sizeof *list, __crosswarp_compare_entries);
  *is_symmetric = 1;
  for (int i = 0; i < count && *is_symmetric; i++) {
    const struct __crosswarp_entry mirror = {list[i].column, list[i].row, 0};
    *is_symmetric = bsearch(&mirror, list, (size_t)count, sizeof *list, __crosswarp_compare_entries) != NULL;
  }
  free(list);
  return count < 0 ? CUSOLVER_STATUS_INVALID_VALUE : CUSOLVER_STATUS_SUCCESS;
}

// The buffer holds the entries, and then the inverses of the two orders.
__CROSSWARP_API cusolverStatus_t cusolverSpXcsrperm_bufferSizeHost(cusolverSpHandle_t handle, int m, int n, int entries,
                                                                   cusparseMatDescr_t descriptor, const int *offsets,
                                                                   const int *columns, const int *p, const int *q,
                                                                   size_t *size) {
  const cusolverStatus_t status = __crosswarp_check_pattern(handle, m, n, entries, descriptor, size != NULL);
  (void)offsets, (void)columns, (void)p, (void)q;
  if (!status) *size = (size_t)entries * sizeof(struct __crosswarp_entry) + ((size_t)m + (size_t)n) * sizeof(int);
  return status;
}

// Gives whether the order is a permutation.
__CROSSWARP_COLD int __crosswarp_invert_order(int *inverse, const int *order, int count) {
  __builtin_memset(inverse, -1, (size_t)count * sizeof *inverse);
  for (int i = 0; i < count; i++) {
    if ((unsigned)order[i] >= (unsigned)count || inverse[order[i]] >= 0) return 0;
    inverse[order[i]] = i;
  }
  return 1;
}

// Row i and column j of the result are row p[i] and column q[j]. The map's numbers move with the entries.
__CROSSWARP_API cusolverStatus_t cusolverSpXcsrpermHost(cusolverSpHandle_t handle, int m, int n, int entries,
                                                        cusparseMatDescr_t descriptor, int *offsets, int *columns,
                                                        const int *p, const int *q, int *map, void *buffer) {
  const cusolverStatus_t status =
      __crosswarp_check_pattern(handle, m, n, entries, descriptor, offsets && columns && p && q && map && buffer);
  if (status) return status;
  struct __crosswarp_entry *list = (struct __crosswarp_entry *)buffer;
  int *new_rows = (int *)(list + entries), *new_columns = new_rows + m;
  const int base = descriptor->base,
            count = __crosswarp_list_entries(list, m, n, entries, base, offsets, offsets + 1, columns);
  if (count < 0 || !__crosswarp_invert_order(new_rows, p, m) || !__crosswarp_invert_order(new_columns, q, n))
    return CUSOLVER_STATUS_INVALID_VALUE;
  for (struct __crosswarp_entry *entry = list; entry < list + count; entry++)
    entry->row = new_rows[entry->row], entry->column = new_columns[entry->column], entry->origin = map[entry->origin];
  qsort(list, (size_t)count, sizeof *list, __crosswarp_compare_entries);
  for (int row = 0, i = 0; row <= m; row++) {
    offsets[row] = i + base;
    for (; i < count && list[i].row == row; i++) columns[i] = list[i].column + base, map[i] = list[i].origin;
  }
  return CUSOLVER_STATUS_SUCCESS;
}
