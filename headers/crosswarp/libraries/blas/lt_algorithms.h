// cuBLASLt's algorithms. Their tiles, stages and splits tune NVIDIA's kernels. Here they are kept, and AMD's library
// chooses.
#pragma once
#include <crosswarp/libraries/blas/lt_problem.h>

typedef enum {
  CUBLASLT_MATMUL_TILE_UNDEFINED,
  CUBLASLT_MATMUL_TILE_8x8,
  CUBLASLT_MATMUL_TILE_8x16,
  CUBLASLT_MATMUL_TILE_16x8,
  CUBLASLT_MATMUL_TILE_8x32,
  CUBLASLT_MATMUL_TILE_16x16,
  CUBLASLT_MATMUL_TILE_32x8,
  CUBLASLT_MATMUL_TILE_8x64,
  CUBLASLT_MATMUL_TILE_16x32,
  CUBLASLT_MATMUL_TILE_32x16,
  CUBLASLT_MATMUL_TILE_64x8,
  CUBLASLT_MATMUL_TILE_32x32,
  CUBLASLT_MATMUL_TILE_32x64,
  CUBLASLT_MATMUL_TILE_64x32,
  CUBLASLT_MATMUL_TILE_32x128,
  CUBLASLT_MATMUL_TILE_64x64,
  CUBLASLT_MATMUL_TILE_128x32,
  CUBLASLT_MATMUL_TILE_64x128,
  CUBLASLT_MATMUL_TILE_128x64,
  CUBLASLT_MATMUL_TILE_64x256,
  CUBLASLT_MATMUL_TILE_128x128,
  CUBLASLT_MATMUL_TILE_256x64,
  CUBLASLT_MATMUL_TILE_64x512,
  CUBLASLT_MATMUL_TILE_128x256,
  CUBLASLT_MATMUL_TILE_256x128,
  CUBLASLT_MATMUL_TILE_512x64,
  CUBLASLT_MATMUL_TILE_64x96,
  CUBLASLT_MATMUL_TILE_96x64,
  CUBLASLT_MATMUL_TILE_96x128,
  CUBLASLT_MATMUL_TILE_128x160,
  CUBLASLT_MATMUL_TILE_160x128,
  CUBLASLT_MATMUL_TILE_192x128,
  CUBLASLT_MATMUL_TILE_128x192,
  CUBLASLT_MATMUL_TILE_128x96,
  CUBLASLT_MATMUL_TILE_32x256,
  CUBLASLT_MATMUL_TILE_256x32,
  CUBLASLT_MATMUL_TILE_END
} cublasLtMatmulTile_t;

typedef enum {
  CUBLASLT_MATMUL_STAGES_UNDEFINED,
  CUBLASLT_MATMUL_STAGES_16x1,
  CUBLASLT_MATMUL_STAGES_16x2,
  CUBLASLT_MATMUL_STAGES_16x3,
  CUBLASLT_MATMUL_STAGES_16x4,
  CUBLASLT_MATMUL_STAGES_16x5,
  CUBLASLT_MATMUL_STAGES_16x6,
  CUBLASLT_MATMUL_STAGES_32x1,
  CUBLASLT_MATMUL_STAGES_32x2,
  CUBLASLT_MATMUL_STAGES_32x3,
  CUBLASLT_MATMUL_STAGES_32x4,
  CUBLASLT_MATMUL_STAGES_32x5,
  CUBLASLT_MATMUL_STAGES_32x6,
  CUBLASLT_MATMUL_STAGES_64x1,
  CUBLASLT_MATMUL_STAGES_64x2,
  CUBLASLT_MATMUL_STAGES_64x3,
  CUBLASLT_MATMUL_STAGES_64x4,
  CUBLASLT_MATMUL_STAGES_64x5,
  CUBLASLT_MATMUL_STAGES_64x6,
  CUBLASLT_MATMUL_STAGES_128x1,
  CUBLASLT_MATMUL_STAGES_128x2,
  CUBLASLT_MATMUL_STAGES_128x3,
  CUBLASLT_MATMUL_STAGES_128x4,
  CUBLASLT_MATMUL_STAGES_128x5,
  CUBLASLT_MATMUL_STAGES_128x6,
  CUBLASLT_MATMUL_STAGES_END
} cublasLtMatmulStages_t;

typedef enum {
  CUBLASLT_CLUSTER_SHAPE_AUTO,
  CUBLASLT_CLUSTER_SHAPE_1x1x1 = 2,
  CUBLASLT_CLUSTER_SHAPE_END
} cublasLtClusterShape_t;

// clang-format off
#define __CROSSWARP_LT_CONFIG(X) \
  X(CUBLASLT_ALGO_CONFIG_ID, 0, int32_t, id) \
  X(CUBLASLT_ALGO_CONFIG_TILE_ID, 1, uint32_t, tile) \
  X(CUBLASLT_ALGO_CONFIG_SPLITK_NUM, 2, int32_t, splits) \
  X(CUBLASLT_ALGO_CONFIG_REDUCTION_SCHEME, 3, uint32_t, reduction) \
  X(CUBLASLT_ALGO_CONFIG_CTA_SWIZZLING, 4, uint32_t, swizzling) \
  X(CUBLASLT_ALGO_CONFIG_CUSTOM_OPTION, 5, uint32_t, option) \
  X(CUBLASLT_ALGO_CONFIG_STAGES_ID, 6, uint32_t, stages) \
  X(CUBLASLT_ALGO_CONFIG_INNER_SHAPE_ID, 7, uint16_t, inner_shape) \
  X(CUBLASLT_ALGO_CONFIG_CLUSTER_SHAPE_ID, 8, uint16_t, cluster_shape)

// Each with its number, its size in bytes and its value. The lists of tiles and stages are empty.
#define __CROSSWARP_LT_CAPABILITIES(X) \
  X(SPLITK_SUPPORT, 0, 4, 0) \
  X(REDUCTION_SCHEME_MASK, 1, 4, 0) \
  X(CTA_SWIZZLING_SUPPORT, 2, 4, 0) \
  X(STRIDED_BATCH_SUPPORT, 3, 4, 1) \
  X(OUT_OF_PLACE_RESULT_SUPPORT, 4, 4, 1) \
  X(UPLO_SUPPORT, 5, 4, 0) \
  X(TILE_IDS, 6, 0, 0) \
  X(CUSTOM_OPTION_MAX, 7, 4, 0) \
  X(CUSTOM_MEMORY_ORDER, 10, 4, 0) \
  X(POINTER_MODE_MASK, 11, 4, 31) \
  X(EPILOGUE_MASK, 12, 4, 1023) \
  X(STAGES_IDS, 13, 0, 0) \
  X(LD_NEGATIVE, 14, 4, 0) \
  X(NUMERICAL_IMPL_FLAGS, 15, 8, 0) \
  X(MIN_ALIGNMENT_A_BYTES, 16, 4, 16) \
  X(MIN_ALIGNMENT_B_BYTES, 17, 4, 16) \
  X(MIN_ALIGNMENT_C_BYTES, 18, 4, 16) \
  X(MIN_ALIGNMENT_D_BYTES, 19, 4, 16) \
  X(POINTER_ARRAY_BATCH_SUPPORT, 21, 4, 1) \
  X(FLOATING_POINT_EMULATION_SUPPORT, 22, 4, 0)
// clang-format on

typedef enum { __CROSSWARP_LT_CONFIG(__CROSSWARP_LT_NUMBER) } cublasLtMatmulAlgoConfigAttributes_t;
#define __CROSSWARP_CAPABILITY(name, number, size, value) CUBLASLT_ALGO_CAP_##name = (number),
typedef enum { __CROSSWARP_LT_CAPABILITIES(__CROSSWARP_CAPABILITY) } cublasLtMatmulAlgoCapAttributes_t;
#undef __CROSSWARP_CAPABILITY

// One of hipBLASLt's, the staged way, or whichever suits the problem. The numbers tell these from a stray value.
enum { __CROSSWARP_LT_DIRECT = 0x4357, __CROSSWARP_LT_STAGED, __CROSSWARP_LT_ANY };

// What a cublasLtMatmulAlgo_t holds.
struct __attribute__((may_alias)) __crosswarp_lt_algorithm {
  uint64_t hip[3], workspace : 48, kind : 16;
  __CROSSWARP_LT_CONFIG(__CROSSWARP_LT_FIELD)
};

__CROSSWARP_API struct __crosswarp_lt_algorithm __crosswarp_lt_new_algorithm(int kind) {
  struct __crosswarp_lt_algorithm algorithm;
  __CROSSWARP_CLEAR(algorithm);
  algorithm.kind = (uint16_t)kind;
  return algorithm;
}

// Gives null for what is not an algorithm.
__CROSSWARP_API struct __crosswarp_lt_algorithm *__crosswarp_lt_open(const cublasLtMatmulAlgo_t *given) {
  struct __crosswarp_lt_algorithm *algorithm = (struct __crosswarp_lt_algorithm *)(size_t)given;
  return given && algorithm->kind >= __CROSSWARP_LT_DIRECT && algorithm->kind <= __CROSSWARP_LT_ANY ? algorithm : NULL;
}

__CROSSWARP_API cublasLtMatmulHeuristicResult_t __crosswarp_lt_result_of(struct __crosswarp_lt_algorithm algorithm) {
  cublasLtMatmulHeuristicResult_t result;
  __CROSSWARP_CLEAR(result);
  __builtin_memcpy(&result.algo, &algorithm, sizeof algorithm);
  result.workspaceSize = algorithm.workspace;
  return result;
}

// The types are checked along with a problem.
#define __CROSSWARP_LT_TYPES_OF_ALGORITHM                                                                              \
  cublasLtHandle_t handle, cublasComputeType_t compute __attribute__((unused)),                                        \
      cudaDataType scale __attribute__((unused)), cudaDataType a __attribute__((unused)),                              \
      cudaDataType b __attribute__((unused)), cudaDataType c __attribute__((unused)),                                  \
      cudaDataType d __attribute__((unused))

__CROSSWARP_API cublasStatus_t cublasLtMatmulAlgoGetIds(__CROSSWARP_LT_TYPES_OF_ALGORITHM, int wanted, int *ids,
                                                        int *count) {
  const cublasStatus_t status = __crosswarp_blas_check((cublasHandle_t)handle, wanted > 0 && ids && count);
  if (!status) *ids = 0, *count = 1;
  return status;
}

__CROSSWARP_API cublasStatus_t cublasLtMatmulAlgoInit(__CROSSWARP_LT_TYPES_OF_ALGORITHM, int id,
                                                      cublasLtMatmulAlgo_t *made) {
  struct __crosswarp_lt_algorithm algorithm = __crosswarp_lt_new_algorithm(__CROSSWARP_LT_ANY);
  const cublasStatus_t status = __crosswarp_blas_check((cublasHandle_t)handle, id >= 0 && made);
  algorithm.id = id;
  if (!status) *made = __crosswarp_lt_result_of(algorithm).algo;
  return status;
}

__CROSSWARP_API cublasStatus_t cublasLtMatmulAlgoCheck(cublasLtHandle_t handle, cublasLtMatmulDesc_t matmul,
                                                       cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                                       cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                                       const cublasLtMatmulAlgo_t *given,
                                                       cublasLtMatmulHeuristicResult_t *result) {
  struct __crosswarp_lt_problem problem;
  const struct __crosswarp_lt_algorithm *algorithm = __crosswarp_lt_open(given);
  if (!handle || !algorithm || !result) return __crosswarp_blas_check((cublasHandle_t)handle, 0);
  *result = __crosswarp_lt_result_of(*algorithm);
  return result->state = __crosswarp_lt_state(&problem, matmul, a, b, c, d);
}

__CROSSWARP_API struct __crosswarp_lt_field __crosswarp_lt_config(const cublasLtMatmulAlgo_t *given, int attribute) {
  struct __crosswarp_lt_algorithm *descriptor = __crosswarp_lt_open(given);
  struct __crosswarp_lt_field field = {NULL, 0};
  __CROSSWARP_LT_CONFIG(__CROSSWARP_LT_FIND_FIELD)
  return field;
}

__CROSSWARP_API cublasStatus_t cublasLtMatmulAlgoConfigSetAttribute(cublasLtMatmulAlgo_t *algorithm,
                                                                    cublasLtMatmulAlgoConfigAttributes_t attribute,
                                                                    const void *value, size_t size) {
  if (attribute == CUBLASLT_ALGO_CONFIG_ID) return CUBLAS_STATUS_INVALID_VALUE;
  return __crosswarp_lt_set(__crosswarp_lt_config(algorithm, attribute), value, size);
}

__CROSSWARP_API cublasStatus_t cublasLtMatmulAlgoConfigGetAttribute(const cublasLtMatmulAlgo_t *algorithm,
                                                                    cublasLtMatmulAlgoConfigAttributes_t attribute,
                                                                    void *value, size_t size, size_t *written) {
  return __crosswarp_lt_get(__crosswarp_lt_config(algorithm, attribute), value, size, written);
}

__CROSSWARP_API cublasStatus_t cublasLtMatmulAlgoCapGetAttribute(const cublasLtMatmulAlgo_t *algorithm,
                                                                 cublasLtMatmulAlgoCapAttributes_t attribute,
                                                                 void *value, size_t size, size_t *written) {
  uint64_t answer = 0;
  struct __crosswarp_lt_field field = {NULL, 0};
#define __CROSSWARP_CAPABILITY(name, number, bytes, given)                                                             \
  if (attribute == (number)) answer = (given), field.address = &answer, field.size = (bytes);
  __CROSSWARP_LT_CAPABILITIES(__CROSSWARP_CAPABILITY)
#undef __CROSSWARP_CAPABILITY
  return __crosswarp_lt_open(algorithm) ? __crosswarp_lt_get(field, value, field.size ? size : 0, written)
                                        : CUBLAS_STATUS_INVALID_VALUE;
}
