// The descriptors of cuSPARSE's generic API. They are plain structures, and need none of AMD's libraries.
#pragma once
#include <crosswarp/libraries/sparse/operands.h>

__CROSSWARP_API int __crosswarp_is_index_type(int type) {
  return type == CUSPARSE_INDEX_32I || type == CUSPARSE_INDEX_64I;
}
__CROSSWARP_API int __crosswarp_is_order(int order) {
  return order == CUSPARSE_ORDER_COL || order == CUSPARSE_ORDER_ROW;
}

__CROSSWARP_API cusparseStatus_t __crosswarp_sparse_create(void *made, size_t size, const void *view, size_t view_size,
                                                           int is_valid) {
  if (!made || !is_valid) return CUSPARSE_STATUS_INVALID_VALUE;
  char *descriptor = (char *)__builtin_calloc(1, size);
  if (descriptor && view) __builtin_memcpy(descriptor + offsetof(struct cusparseSpMatDescr, view), view, view_size);
  __builtin_memcpy(made, (const void *)&descriptor, sizeof descriptor);
  return descriptor ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_ALLOC_FAILED;
}

__CROSSWARP_API cusparseStatus_t __crosswarp_create_sparse(void *made, size_t size, __crosswarp_sparse m) {
  const int is_valid = m.rows >= 0 && m.columns >= 0 && m.entries >= 0 && m.slots >= m.entries && m.block_rows > 0 &&
                       m.block_columns > 0 && m.rows % m.block_rows == 0 && m.columns % m.block_columns == 0 &&
                       m.width >= (m.format == CUSPARSE_FORMAT_SLICED_ELLPACK) && m.width % m.block_columns == 0 &&
                       __crosswarp_is_index_type(m.offset_type) && __crosswarp_is_index_type(m.index_type) &&
                       (unsigned)m.base < 2 && __crosswarp_is_order(m.order);
  return __crosswarp_sparse_create(made, size, &m, sizeof m, is_valid);
}

__CROSSWARP_API cusparseStatus_t __crosswarp_create_dense(void *made, size_t size, __crosswarp_dense m) {
  const int is_valid = m.rows >= 0 && m.columns >= 0 && __crosswarp_is_order(m.order) &&
                       m.step >= (m.order == CUSPARSE_ORDER_COL ? m.rows : m.columns);
  return __crosswarp_sparse_create(made, size, &m, sizeof m, is_valid);
}

// clang-format off
// Each function has a twin for constant data. `Data` is void or const void.
#define __CROSSWARP_CREATE(name, Kind, view, fields, ...) \
  __CROSSWARP_API cusparseStatus_t cusparseCreate##name(cusparse##Kind##Descr_t *made, __VA_ARGS__) { \
    const __crosswarp_##view given = {__CROSSWARP_LIST fields}; \
    return __crosswarp_create_##view((void *)made, sizeof **made, given); \
  }
#define __CROSSWARP_GET(name, Kind, is_right, assignments, ...) \
  __CROSSWARP_API cusparseStatus_t cusparse##name(cusparse##Kind##Descr_t ours, __VA_ARGS__) { \
    if (!ours || !(is_right)) return CUSPARSE_STATUS_INVALID_VALUE; \
    __CROSSWARP_LIST assignments; \
    return CUSPARSE_STATUS_SUCCESS; \
  }
#define __CROSSWARP_OUT(name) (void)(name && (*name = (__typeof__(*name))(size_t)ours->view.name, 1))
#define __CROSSWARP_OUT_SIZES __CROSSWARP_OUT(rows), __CROSSWARP_OUT(columns)
#define __CROSSWARP_OUT_ARRAYS \
  __CROSSWARP_OUT(indices), __CROSSWARP_OUT(values), __CROSSWARP_OUT(index_type), __CROSSWARP_OUT(base), \
  __CROSSWARP_OUT(type)
#define __CROSSWARP_IS(name) (ours->view.format == CUSPARSE_FORMAT_##name)
#define __CROSSWARP_TAIL cusparseIndexType_t index_type, cusparseIndexBase_t base, cudaDataType type
#define __CROSSWARP_OUT_TAIL cusparseIndexType_t *index_type, cusparseIndexBase_t *base, cudaDataType *type
#define __CROSSWARP_FIELDS(format, offset_type, order) \
  0, 0, 0, CUSPARSE_FORMAT_##format, (int)(offset_type), (int)index_type, (int)base, (int)type, (int)(order), 1

#define __CROSSWARP_COMPRESSED(Const, Data, Name, FORMAT) \
  __CROSSWARP_CREATE(Const##Name, Const##SpMat, sparse, \
    (offsets, indices, values, rows, columns, entries, entries, 1, 1, 0, \
     __CROSSWARP_FIELDS(FORMAT, offset_type, CUSPARSE_ORDER_ROW)), \
    int64_t rows, int64_t columns, int64_t entries, Data offsets, Data indices, Data values, \
    cusparseIndexType_t offset_type, __CROSSWARP_TAIL) \
  __CROSSWARP_GET(Const##Name##Get, Const##SpMat, __CROSSWARP_IS(FORMAT), \
    (__CROSSWARP_OUT_SIZES, __CROSSWARP_OUT(entries), __CROSSWARP_OUT(offsets), __CROSSWARP_OUT(offset_type), \
     __CROSSWARP_OUT_ARRAYS), \
    int64_t *rows, int64_t *columns, int64_t *entries, __typeof__(Data) *offsets, __typeof__(Data) *indices, \
    __typeof__(Data) *values, cusparseIndexType_t *offset_type, __CROSSWARP_OUT_TAIL)

#define __CROSSWARP_DESCRIPTORS(Const, Data) \
  __CROSSWARP_COMPRESSED(Const, Data, Csr, CSR) \
  __CROSSWARP_COMPRESSED(Const, Data, Csc, CSC) \
  __CROSSWARP_CREATE(Const##Coo, Const##SpMat, sparse, \
    (offsets, indices, values, rows, columns, entries, entries, 1, 1, 0, \
     __CROSSWARP_FIELDS(COO, index_type, CUSPARSE_ORDER_ROW)), \
    int64_t rows, int64_t columns, int64_t entries, Data offsets, Data indices, Data values, __CROSSWARP_TAIL) \
  __CROSSWARP_CREATE(Const##BlockedEll, Const##SpMat, sparse, \
    (NULL, indices, values, rows, columns, rows * width, rows * width, side, side, width, \
     __CROSSWARP_FIELDS(BLOCKED_ELL, index_type, CUSPARSE_ORDER_ROW)), \
    int64_t rows, int64_t columns, int64_t side, int64_t width, Data indices, Data values, __CROSSWARP_TAIL) \
  __CROSSWARP_CREATE(Const##Bsr, Const##SpMat, sparse, \
    (offsets, indices, values, rows * high, columns * wide, blocks, blocks * high * wide, high, wide, 0, \
     __CROSSWARP_FIELDS(BSR, offset_type, order)), \
    int64_t rows, int64_t columns, int64_t blocks, int64_t high, int64_t wide, Data offsets, Data indices, \
    Data values, cusparseIndexType_t offset_type, __CROSSWARP_TAIL, cusparseOrder_t order) \
  __CROSSWARP_CREATE(Const##SlicedEll, Const##SpMat, sparse, \
    (offsets, indices, values, rows, columns, entries, slots, 1, 1, slice, \
     __CROSSWARP_FIELDS(SLICED_ELLPACK, offset_type, CUSPARSE_ORDER_ROW)), \
    int64_t rows, int64_t columns, int64_t entries, int64_t slots, int64_t slice, Data offsets, Data indices, \
    Data values, cusparseIndexType_t offset_type, __CROSSWARP_TAIL) \
  __CROSSWARP_CREATE(Const##SpVec, Const##SpVec, sparse, \
    (NULL, indices, values, rows, 1, entries, rows, 1, 1, 0, __CROSSWARP_FIELDS(COO, index_type, CUSPARSE_ORDER_ROW)), \
    int64_t rows, int64_t entries, Data indices, Data values, __CROSSWARP_TAIL) \
  __CROSSWARP_CREATE(Const##DnVec, Const##DnVec, dense, (values, rows, 1, rows, 0, (int)type, CUSPARSE_ORDER_COL, 1), \
    int64_t rows, Data values, cudaDataType type) \
  __CROSSWARP_CREATE(Const##DnMat, Const##DnMat, dense, (values, rows, columns, step, 0, (int)type, (int)order, 1), \
    int64_t rows, int64_t columns, int64_t step, Data values, cudaDataType type, cusparseOrder_t order) \
  __CROSSWARP_GET(Const##CooGet, Const##SpMat, __CROSSWARP_IS(COO), \
    (__CROSSWARP_OUT_SIZES, __CROSSWARP_OUT(entries), __CROSSWARP_OUT(offsets), __CROSSWARP_OUT_ARRAYS), \
    int64_t *rows, int64_t *columns, int64_t *entries, __typeof__(Data) *offsets, __typeof__(Data) *indices, \
    __typeof__(Data) *values, __CROSSWARP_OUT_TAIL) \
  __CROSSWARP_GET(Const##BlockedEllGet, Const##SpMat, __CROSSWARP_IS(BLOCKED_ELL), \
    (__CROSSWARP_OUT_SIZES, __CROSSWARP_OUT(block_rows), __CROSSWARP_OUT(width), __CROSSWARP_OUT_ARRAYS), \
    int64_t *rows, int64_t *columns, int64_t *block_rows, int64_t *width, __typeof__(Data) *indices, \
    __typeof__(Data) *values, __CROSSWARP_OUT_TAIL) \
  __CROSSWARP_GET(Const##SpVecGet, Const##SpVec, 1, (__CROSSWARP_OUT(rows), __CROSSWARP_OUT(entries), __CROSSWARP_OUT_ARRAYS), \
    int64_t *rows, int64_t *entries, __typeof__(Data) *indices, __typeof__(Data) *values, __CROSSWARP_OUT_TAIL) \
  __CROSSWARP_GET(Const##DnVecGet, Const##DnVec, 1, (__CROSSWARP_OUT(rows), __CROSSWARP_OUT(values), __CROSSWARP_OUT(type)), \
    int64_t *rows, __typeof__(Data) *values, cudaDataType *type) \
  __CROSSWARP_GET(Const##DnMatGet, Const##DnMat, 1, \
    (__CROSSWARP_OUT_SIZES, __CROSSWARP_OUT(step), __CROSSWARP_OUT(values), __CROSSWARP_OUT(type), __CROSSWARP_OUT(order)), \
    int64_t *rows, int64_t *columns, int64_t *step, __typeof__(Data) *values, cudaDataType *type, cusparseOrder_t *order) \
  __CROSSWARP_GET(Const##SpVecGetValues, Const##SpVec, values, (__CROSSWARP_OUT(values)), __typeof__(Data) *values) \
  __CROSSWARP_GET(Const##DnVecGetValues, Const##DnVec, values, (__CROSSWARP_OUT(values)), __typeof__(Data) *values) \
  __CROSSWARP_GET(Const##SpMatGetValues, Const##SpMat, values, (__CROSSWARP_OUT(values)), __typeof__(Data) *values) \
  __CROSSWARP_GET(Const##DnMatGetValues, Const##DnMat, values, (__CROSSWARP_OUT(values)), __typeof__(Data) *values)
__CROSSWARP_DESCRIPTORS(, void *)
__CROSSWARP_DESCRIPTORS(Const, const void *)

__CROSSWARP_GET(SpVecGetIndexBase, ConstSpVec, base, (__CROSSWARP_OUT(base)), cusparseIndexBase_t *base)
__CROSSWARP_GET(SpMatGetIndexBase, ConstSpMat, base, (__CROSSWARP_OUT(base)), cusparseIndexBase_t *base)
__CROSSWARP_GET(SpMatGetFormat, ConstSpMat, format, (__CROSSWARP_OUT(format)), cusparseFormat_t *format)
__CROSSWARP_GET(SpMatGetStridedBatch, ConstSpMat, batch, (__CROSSWARP_OUT(batch)), int *batch)
__CROSSWARP_GET(DnMatGetStridedBatch, ConstDnMat, 1, (__CROSSWARP_OUT(batch), __CROSSWARP_OUT(stride)), int *batch, int64_t *stride)
__CROSSWARP_GET(SpMatGetSize, ConstSpMat, 1, (__CROSSWARP_OUT_SIZES, __CROSSWARP_OUT(entries)),
  int64_t *rows, int64_t *columns, int64_t *entries)
__CROSSWARP_GET(SpMatGetAttribute, ConstSpMat, (unsigned)attribute < 2 && data && size == sizeof(int),
  (__builtin_memcpy(data, &ours->attributes[attribute], sizeof(int))), cusparseSpMatAttribute_t attribute, void *data, size_t size)

// A setter has the form of a getter, and then drops what rocSPARSE was told.
#define __CROSSWARP_IN(name) ours->view.name = name
#define __CROSSWARP_SET_POINTERS(Name, FORMAT) \
  __CROSSWARP_GET(Name##SetPointers, SpMat, __CROSSWARP_IS(FORMAT), \
    (__CROSSWARP_IN(offsets), __CROSSWARP_IN(indices), __CROSSWARP_IN(values), __crosswarp_sparse_changed(ours)), \
    void *offsets, void *indices, void *values)
#define __CROSSWARP_SET_BATCH(Name, FORMAT, for_offsets, for_indices, ...) \
  __CROSSWARP_GET(Name##SetStridedBatch, SpMat, \
    __CROSSWARP_IS(FORMAT) && batch > 0 && ((for_offsets) | (for_indices) | values_stride) >= 0, \
    (__CROSSWARP_IN(batch), __CROSSWARP_IN(values_stride), ours->view.offsets_stride = (for_offsets), \
     ours->view.indices_stride = (for_indices), __crosswarp_sparse_changed(ours)), int batch, __VA_ARGS__)
__CROSSWARP_SET_POINTERS(Csr, CSR)
__CROSSWARP_SET_POINTERS(Csc, CSC)
__CROSSWARP_SET_POINTERS(Coo, COO)
__CROSSWARP_SET_BATCH(Coo, COO, values_stride, values_stride, int64_t values_stride)
__CROSSWARP_SET_BATCH(Csr, CSR, offsets_stride, values_stride, int64_t offsets_stride, int64_t values_stride)
__CROSSWARP_SET_BATCH(Bsr, BSR, offsets_stride, indices_stride, int64_t offsets_stride, int64_t indices_stride,
  int64_t values_stride)
__CROSSWARP_GET(SpVecSetValues, SpVec, 1, (__CROSSWARP_IN(values), __crosswarp_drop_spvec(ours)), void *values)
__CROSSWARP_GET(DnVecSetValues, DnVec, 1, (__CROSSWARP_IN(values), __crosswarp_drop_dnvec(ours)), void *values)
__CROSSWARP_GET(SpMatSetValues, SpMat, 1, (__CROSSWARP_IN(values), __crosswarp_sparse_changed(ours)), void *values)
__CROSSWARP_GET(DnMatSetValues, DnMat, 1, (__CROSSWARP_IN(values), __crosswarp_drop_dnmat(ours)), void *values)
__CROSSWARP_GET(DnMatSetStridedBatch, DnMat, batch > 0 && stride >= 0,
  (__CROSSWARP_IN(batch), __CROSSWARP_IN(stride), __crosswarp_drop_dnmat(ours)), int batch, int64_t stride)
__CROSSWARP_GET(SpMatSetAttribute, SpMat, (unsigned)attribute < 2 && data && size == sizeof(int),
  (__builtin_memcpy(&ours->attributes[attribute], data, sizeof(int))), cusparseSpMatAttribute_t attribute, void *data, size_t size)
// clang-format on

#undef __CROSSWARP_CREATE
#undef __CROSSWARP_GET
#undef __CROSSWARP_OUT
#undef __CROSSWARP_OUT_SIZES
#undef __CROSSWARP_OUT_ARRAYS
#undef __CROSSWARP_OUT_TAIL
#undef __CROSSWARP_IS
#undef __CROSSWARP_IN
#undef __CROSSWARP_TAIL
#undef __CROSSWARP_FIELDS
#undef __CROSSWARP_COMPRESSED
#undef __CROSSWARP_DESCRIPTORS
#undef __CROSSWARP_SET_POINTERS
#undef __CROSSWARP_SET_BATCH
