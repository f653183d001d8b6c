// The types and constants of cuBLASLt. The descriptors are plain structures, with a field for each attribute.
#pragma once
#include <crosswarp/libraries/blas/types.h>
#include <crosswarp/libraries/common/numbers.h>

typedef struct cublasLtContext *cublasLtHandle_t;

typedef enum {
  CUBLASLT_ORDER_COL,
  CUBLASLT_ORDER_ROW,
  CUBLASLT_ORDER_COL32,
  CUBLASLT_ORDER_COL4_4R2_8C,
  CUBLASLT_ORDER_COL32_2R_4R4
} cublasLtOrder_t;

typedef enum {
  CUBLASLT_BATCH_MODE_STRIDED,
  CUBLASLT_BATCH_MODE_POINTER_ARRAY,
  CUBLASLT_BATCH_MODE_GROUPED
} cublasLtBatchMode_t;
typedef enum { CUBLASLT_INTEGER_WIDTH_32, CUBLASLT_INTEGER_WIDTH_64 } cublasLtIntegerWidth_t;
typedef enum { CUBLASLT_SEARCH_BEST_FIT, CUBLASLT_SEARCH_LIMITED_BY_ALGO_ID } cublasLtMatmulSearch_t;

typedef enum {
  CUBLASLT_POINTER_MODE_HOST,
  CUBLASLT_POINTER_MODE_DEVICE,
  CUBLASLT_POINTER_MODE_DEVICE_VECTOR,
  CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO,
  CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST
} cublasLtPointerMode_t;

typedef enum {
  CUBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F,
  CUBLASLT_MATMUL_MATRIX_SCALE_VEC16_UE4M3,
  CUBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0,
  CUBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F,
  CUBLASLT_MATMUL_MATRIX_SCALE_VEC128_32F,
  CUBLASLT_MATMUL_MATRIX_SCALE_BLK128x128_32F,
  CUBLASLT_MATMUL_MATRIX_SCALE_PER_BATCH_SCALAR_32F
} cublasLtMatmulMatrixScale_t;

typedef enum {
  CUBLASLT_REDUCTION_SCHEME_NONE = 0,
  CUBLASLT_REDUCTION_SCHEME_INPLACE = 1,
  CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE = 2,
  CUBLASLT_REDUCTION_SCHEME_OUTPUT_TYPE = 4,
  CUBLASLT_REDUCTION_SCHEME_MASK = 7
} cublasLtReductionScheme_t;

typedef enum {
  CUBLASLT_EPILOGUE_DEFAULT = 1,
  CUBLASLT_EPILOGUE_RELU = 2,
  CUBLASLT_EPILOGUE_BIAS = 4,
  CUBLASLT_EPILOGUE_RELU_BIAS = 6,
  CUBLASLT_EPILOGUE_GELU = 32,
  CUBLASLT_EPILOGUE_GELU_BIAS = 36,
  CUBLASLT_EPILOGUE_RELU_AUX = 130,
  CUBLASLT_EPILOGUE_RELU_AUX_BIAS = 134,
  CUBLASLT_EPILOGUE_DRELU = 136,
  CUBLASLT_EPILOGUE_DRELU_BGRAD = 152,
  CUBLASLT_EPILOGUE_GELU_AUX = 160,
  CUBLASLT_EPILOGUE_GELU_AUX_BIAS = 164,
  CUBLASLT_EPILOGUE_DGELU = 192,
  CUBLASLT_EPILOGUE_DGELU_BGRAD = 208,
  CUBLASLT_EPILOGUE_BGRADA = 256,
  CUBLASLT_EPILOGUE_BGRADB = 512
} cublasLtEpilogue_t;

// The attributes of each descriptor: name, number, type and field.
// clang-format off
#define __CROSSWARP_LT_LAYOUT(X) \
  X(CUBLASLT_MATRIX_LAYOUT_TYPE, 0, int32_t, type) \
  X(CUBLASLT_MATRIX_LAYOUT_ORDER, 1, int32_t, order) \
  X(CUBLASLT_MATRIX_LAYOUT_ROWS, 2, uint64_t, rows) \
  X(CUBLASLT_MATRIX_LAYOUT_COLS, 3, uint64_t, columns) \
  X(CUBLASLT_MATRIX_LAYOUT_LD, 4, int64_t, step) \
  X(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 5, int32_t, batch_count) \
  X(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, 6, int64_t, batch_stride) \
  X(CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET, 7, int64_t, plane_offset) \
  X(CUBLASLT_MATRIX_LAYOUT_BATCH_MODE, 8, int32_t, batch_mode) \
  X(CUBLASLT_GROUPED_MATRIX_LAYOUT_ROWS_ARRAY, 9, __crosswarp_address, row_list) \
  X(CUBLASLT_GROUPED_MATRIX_LAYOUT_COLS_ARRAY, 10, __crosswarp_address, column_list) \
  X(CUBLASLT_GROUPED_MATRIX_LAYOUT_LD_ARRAY, 11, __crosswarp_address, step_list) \
  X(CUBLASLT_GROUPED_MATRIX_LAYOUT_ROWS_COLS_ARRAY_INTEGER_WIDTH, 12, int32_t, size_width) \
  X(CUBLASLT_GROUPED_MATRIX_LAYOUT_LD_ARRAY_INTEGER_WIDTH, 13, int32_t, step_width)

#define __CROSSWARP_LT_MATMUL(X) \
  X(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, 0, int32_t, compute_type) \
  X(CUBLASLT_MATMUL_DESC_SCALE_TYPE, 1, int32_t, scale_type) \
  X(CUBLASLT_MATMUL_DESC_POINTER_MODE, 2, int32_t, pointer_mode) \
  X(CUBLASLT_MATMUL_DESC_TRANSA, 3, int32_t, transa) \
  X(CUBLASLT_MATMUL_DESC_TRANSB, 4, int32_t, transb) \
  X(CUBLASLT_MATMUL_DESC_TRANSC, 5, int32_t, transc) \
  X(CUBLASLT_MATMUL_DESC_FILL_MODE, 6, int32_t, fill_mode) \
  X(CUBLASLT_MATMUL_DESC_EPILOGUE, 7, int32_t, epilogue) \
  X(CUBLASLT_MATMUL_DESC_BIAS_POINTER, 8, __crosswarp_address, bias) \
  X(CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE, 10, int64_t, bias_stride) \
  X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, 11, __crosswarp_address, aux) \
  X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, 12, int64_t, aux_step) \
  X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE, 13, int64_t, aux_stride) \
  X(CUBLASLT_MATMUL_DESC_ALPHA_VECTOR_BATCH_STRIDE, 14, int64_t, alpha_stride) \
  X(CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET, 15, int32_t, sm_count_target) \
  X(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, 17, __crosswarp_address, a_scale) \
  X(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, 18, __crosswarp_address, b_scale) \
  X(CUBLASLT_MATMUL_DESC_C_SCALE_POINTER, 19, __crosswarp_address, c_scale) \
  X(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, 20, __crosswarp_address, d_scale) \
  X(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER, 21, __crosswarp_address, d_amax) \
  X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, 22, int32_t, aux_type) \
  X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER, 23, __crosswarp_address, aux_scale) \
  X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_AMAX_POINTER, 24, __crosswarp_address, aux_amax) \
  X(CUBLASLT_MATMUL_DESC_FAST_ACCUM, 25, int8_t, fast_accumulation) \
  X(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, 26, int32_t, bias_type) \
  X(CUBLASLT_MATMUL_DESC_A_SCALE_MODE, 31, int32_t, a_scale_mode) \
  X(CUBLASLT_MATMUL_DESC_B_SCALE_MODE, 32, int32_t, b_scale_mode) \
  X(CUBLASLT_MATMUL_DESC_C_SCALE_MODE, 33, int32_t, c_scale_mode) \
  X(CUBLASLT_MATMUL_DESC_D_SCALE_MODE, 34, int32_t, d_scale_mode) \
  X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_MODE, 35, int32_t, aux_scale_mode) \
  X(CUBLASLT_MATMUL_DESC_D_OUT_SCALE_POINTER, 36, __crosswarp_address, d_out_scale) \
  X(CUBLASLT_MATMUL_DESC_D_OUT_SCALE_MODE, 37, int32_t, d_out_scale_mode) \
  X(CUBLASLT_MATMUL_DESC_EMULATION_DESCRIPTOR, 38, __crosswarp_address, emulation) \
  X(CUBLASLT_MATMUL_DESC_ALPHA_BATCH_STRIDE, 39, int64_t, alpha_list_stride) \
  X(CUBLASLT_MATMUL_DESC_BETA_BATCH_STRIDE, 40, int64_t, beta_list_stride)

#define __CROSSWARP_LT_EMULATION(X) \
  X(CUBLASLT_EMULATION_DESC_STRATEGY, 0, int32_t, strategy) \
  X(CUBLASLT_EMULATION_DESC_SPECIAL_VALUES_SUPPORT, 1, int32_t, special_values) \
  X(CUBLASLT_EMULATION_DESC_FIXEDPOINT_MANTISSA_CONTROL, 2, int32_t, mantissa_control) \
  X(CUBLASLT_EMULATION_DESC_FIXEDPOINT_MAX_MANTISSA_BIT_COUNT, 3, int32_t, mantissa_bits) \
  X(CUBLASLT_EMULATION_DESC_FIXEDPOINT_MANTISSA_BIT_OFFSET, 4, int32_t, mantissa_offset) \
  X(CUBLASLT_EMULATION_DESC_FIXEDPOINT_MANTISSA_BIT_COUNT_POINTER, 5, __crosswarp_address, mantissa_count)

#define __CROSSWARP_LT_TRANSFORM(X) \
  X(CUBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE, 0, int32_t, scale_type) \
  X(CUBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE, 1, int32_t, pointer_mode) \
  X(CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA, 2, int32_t, transa) \
  X(CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSB, 3, int32_t, transb)

#define __CROSSWARP_LT_PREFERENCE(X) \
  X(CUBLASLT_MATMUL_PREF_SEARCH_MODE, 0, uint32_t, search_mode) \
  X(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, 1, uint64_t, workspace) \
  X(CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, 3, uint32_t, reductions) \
  X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, 5, uint32_t, a_alignment) \
  X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, 6, uint32_t, b_alignment) \
  X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, 7, uint32_t, c_alignment) \
  X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, 8, uint32_t, d_alignment) \
  X(CUBLASLT_MATMUL_PREF_MAX_WAVES_COUNT, 9, float, waves) \
  X(CUBLASLT_MATMUL_PREF_IMPL_MASK, 12, uint64_t, implementations) \
  X(CUBLASLT_MATMUL_PREF_GROUPED_AVERAGE_REDUCTION_DIM, 13, uint64_t, average_depth) \
  X(CUBLASLT_MATMUL_PREF_GROUPED_DESC_D_AVERAGE_ROWS, 14, uint64_t, average_rows) \
  X(CUBLASLT_MATMUL_PREF_GROUPED_DESC_D_AVERAGE_COLS, 15, uint64_t, average_columns)
// clang-format on

#define __CROSSWARP_LT_NUMBER(name, number, Type, field) name = (number),
#define __CROSSWARP_LT_FIELD(name, number, Type, field) Type field;
#define __CROSSWARP_LT_TYPES(name, Attribute, attributes)                                                              \
  typedef enum { attributes(__CROSSWARP_LT_NUMBER) } Attribute;                                                        \
  typedef struct {                                                                                                     \
    attributes(__CROSSWARP_LT_FIELD)                                                                                   \
  } name##Opaque_t, *name##_t;
#define __CROSSWARP_LT_DESCRIPTORS(X)                                                                                  \
  X(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t, __CROSSWARP_LT_LAYOUT)                                      \
  X(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t, __CROSSWARP_LT_MATMUL)                                         \
  X(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t, __CROSSWARP_LT_PREFERENCE)                         \
  X(cublasLtEmulationDesc, cublasLtEmulationDescAttributes_t, __CROSSWARP_LT_EMULATION)                                \
  X(cublasLtMatrixTransformDesc, cublasLtMatrixTransformDescAttributes_t, __CROSSWARP_LT_TRANSFORM)
__CROSSWARP_LT_DESCRIPTORS(__CROSSWARP_LT_TYPES)

typedef struct {
  uint64_t data[8];
} cublasLtMatmulAlgo_t;

typedef struct {
  cublasLtMatmulAlgo_t algo;
  size_t workspaceSize;
  cublasStatus_t state;
  float wavesCount;
  int reserved[4];
} cublasLtMatmulHeuristicResult_t;
