// The types and constants of cuSPARSE.
#pragma once
#include <crosswarp/libraries/common/numbers.h>

#define CUSPARSE_VER_MAJOR 12
#define CUSPARSE_VER_MINOR (CROSSWARP_CUDA_VERSION < 13000 ? 5 : 6)
#define CUSPARSE_VER_PATCH 0
#define CUSPARSE_VER_BUILD 0
#define CUSPARSE_VERSION (CUSPARSE_VER_MAJOR * 1000 + CUSPARSE_VER_MINOR * 100 + CUSPARSE_VER_PATCH)

// clang-format off
#define __CROSSWARP_SPARSE_STATUSES(X) \
  X(CUSPARSE_STATUS_SUCCESS, "the operation completed successfully") \
  X(CUSPARSE_STATUS_NOT_INITIALIZED, "the library was not initialized") \
  X(CUSPARSE_STATUS_ALLOC_FAILED, "a resource could not be allocated") \
  X(CUSPARSE_STATUS_INVALID_VALUE, "an argument has an invalid value") \
  X(CUSPARSE_STATUS_ARCH_MISMATCH, "the GPU lacks a feature that the function needs") \
  X(CUSPARSE_STATUS_MAPPING_ERROR, "the GPU's memory could not be accessed") \
  X(CUSPARSE_STATUS_EXECUTION_FAILED, "a kernel could not be run") \
  X(CUSPARSE_STATUS_INTERNAL_ERROR, "an operation failed inside the library") \
  X(CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, "the function does not take this type of matrix") \
  X(CUSPARSE_STATUS_ZERO_PIVOT, "a pivot is zero") \
  X(CUSPARSE_STATUS_NOT_SUPPORTED, "the operation is not supported") \
  X(CUSPARSE_STATUS_INSUFFICIENT_RESOURCES, "a buffer or a type of index is too small")

#define __CROSSWARP_STATUS(name, description) name,
typedef enum { __CROSSWARP_SPARSE_STATUSES(__CROSSWARP_STATUS) } cusparseStatus_t;
#undef __CROSSWARP_STATUS

typedef enum { CUSPARSE_POINTER_MODE_HOST, CUSPARSE_POINTER_MODE_DEVICE } cusparsePointerMode_t;
typedef enum { CUSPARSE_ACTION_SYMBOLIC, CUSPARSE_ACTION_NUMERIC } cusparseAction_t;
typedef enum { CUSPARSE_FILL_MODE_LOWER, CUSPARSE_FILL_MODE_UPPER } cusparseFillMode_t;
typedef enum { CUSPARSE_DIAG_TYPE_NON_UNIT, CUSPARSE_DIAG_TYPE_UNIT } cusparseDiagType_t;
typedef enum { CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_INDEX_BASE_ONE } cusparseIndexBase_t;
typedef enum { CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN } cusparseDirection_t;
typedef enum { CUSPARSE_SOLVE_POLICY_NO_LEVEL, CUSPARSE_SOLVE_POLICY_USE_LEVEL } cusparseSolvePolicy_t;
typedef enum { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW } cusparseOrder_t;
typedef enum { CUSPARSE_INDEX_16U = 1, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_64I } cusparseIndexType_t;
typedef enum { CUSPARSE_SPMAT_FILL_MODE, CUSPARSE_SPMAT_DIAG_TYPE } cusparseSpMatAttribute_t;
typedef enum {
  CUSPARSE_MATRIX_TYPE_GENERAL, CUSPARSE_MATRIX_TYPE_SYMMETRIC, CUSPARSE_MATRIX_TYPE_HERMITIAN,
  CUSPARSE_MATRIX_TYPE_TRIANGULAR
} cusparseMatrixType_t;
typedef enum {
  CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
} cusparseOperation_t;
typedef enum {
  CUSPARSE_FORMAT_CSR = 1, CUSPARSE_FORMAT_CSC, CUSPARSE_FORMAT_COO, CUSPARSE_FORMAT_BLOCKED_ELL = 5,
  CUSPARSE_FORMAT_BSR, CUSPARSE_FORMAT_SLICED_ELLPACK
} cusparseFormat_t;

typedef enum { CUSPARSE_CSR2CSC_ALG_DEFAULT = 1, CUSPARSE_CSR2CSC_ALG1 = 1 } cusparseCsr2CscAlg_t;
typedef enum { CUSPARSE_SPARSETODENSE_ALG_DEFAULT } cusparseSparseToDenseAlg_t;
typedef enum { CUSPARSE_DENSETOSPARSE_ALG_DEFAULT } cusparseDenseToSparseAlg_t;
typedef enum { CUSPARSE_SDDMM_ALG_DEFAULT } cusparseSDDMMAlg_t;
typedef enum { CUSPARSE_SPSV_ALG_DEFAULT } cusparseSpSVAlg_t;
typedef enum { CUSPARSE_SPSM_ALG_DEFAULT } cusparseSpSMAlg_t;
typedef enum { CUSPARSE_SPSV_UPDATE_GENERAL, CUSPARSE_SPSV_UPDATE_DIAGONAL } cusparseSpSVUpdate_t;
typedef enum { CUSPARSE_SPSM_UPDATE_GENERAL, CUSPARSE_SPSM_UPDATE_DIAGONAL } cusparseSpSMUpdate_t;
typedef enum {
  CUSPARSE_SPMV_ALG_DEFAULT, CUSPARSE_SPMV_COO_ALG1, CUSPARSE_SPMV_CSR_ALG1, CUSPARSE_SPMV_CSR_ALG2,
  CUSPARSE_SPMV_COO_ALG2, CUSPARSE_SPMV_SELL_ALG1, CUSPARSE_SPMV_BSR_ALG1
} cusparseSpMVAlg_t;
typedef enum {
  CUSPARSE_SPMM_ALG_DEFAULT, CUSPARSE_SPMM_COO_ALG1, CUSPARSE_SPMM_COO_ALG2, CUSPARSE_SPMM_COO_ALG3,
  CUSPARSE_SPMM_CSR_ALG1, CUSPARSE_SPMM_COO_ALG4, CUSPARSE_SPMM_CSR_ALG2, CUSPARSE_SPMM_CSR_ALG3 = 12,
  CUSPARSE_SPMM_BLOCKED_ELL_ALG1, CUSPARSE_SPMM_BSR_ALG1
} cusparseSpMMAlg_t;
typedef enum {
  CUSPARSE_SPGEMM_DEFAULT, CUSPARSE_SPGEMM_CSR_ALG_DETERMINITIC, CUSPARSE_SPGEMM_CSR_ALG_NONDETERMINITIC,
  CUSPARSE_SPGEMM_ALG1, CUSPARSE_SPGEMM_ALG2, CUSPARSE_SPGEMM_ALG3
} cusparseSpGEMMAlg_t;
// clang-format on

typedef struct cusparseContext *cusparseHandle_t;
typedef struct cusparseMatDescr *cusparseMatDescr_t;
typedef struct cusparseSpVecDescr *cusparseSpVecDescr_t;
typedef struct cusparseDnVecDescr *cusparseDnVecDescr_t;
typedef struct cusparseSpMatDescr *cusparseSpMatDescr_t;
typedef struct cusparseDnMatDescr *cusparseDnMatDescr_t;
typedef const struct cusparseSpVecDescr *cusparseConstSpVecDescr_t;
typedef const struct cusparseDnVecDescr *cusparseConstDnVecDescr_t;
typedef const struct cusparseSpMatDescr *cusparseConstSpMatDescr_t;
typedef const struct cusparseDnMatDescr *cusparseConstDnMatDescr_t;
typedef struct cusparseSpSVDescr *cusparseSpSVDescr_t;
typedef struct cusparseSpSMDescr *cusparseSpSMDescr_t;
typedef struct cusparseSpGEMMDescr *cusparseSpGEMMDescr_t;

// The matrices as the host and the helper kernels both see them. A vector is a matrix of one column.
//
// In COO, `offsets` are the rows' indices. `slots` counts the values, with any padding. `width` is that of Blocked
// ELL's rows, or the height of Sliced ELL's slices. The sizes are in elements, and never in blocks.
// clang-format off
#define __CROSSWARP_SPARSE_VIEWS \
  typedef struct { \
    __crosswarp_address offsets, indices, values; \
    int64_t rows, columns, entries, slots, block_rows, block_columns, width; \
    int64_t offsets_stride, indices_stride, values_stride; \
    int format, offset_type, index_type, base, type, order, batch; \
  } __crosswarp_sparse; \
  typedef struct { \
    __crosswarp_address values; \
    int64_t rows, columns, step, stride; \
    int type, order, batch; \
  } __crosswarp_dense;
// clang-format on
__CROSSWARP_SPARSE_VIEWS

// `amd` is rocSPARSE's descriptor. It is made at the first use, and dropped when ours changes.
struct cusparseSpVecDescr {
  void *amd;
  __crosswarp_sparse view;
};

struct cusparseSpMatDescr {
  void *amd;
  __crosswarp_sparse view;
  int attributes[2], is_analysed;
};

struct cusparseDnVecDescr {
  void *amd;
  __crosswarp_dense view;
};

struct cusparseDnMatDescr {
  void *amd;
  __crosswarp_dense view;
};

struct cusparseMatDescr {
  void *amd;
  int type, fill, diagonal, base;
};
