// A product of cuBLASLt, and the checks that it passes before either way of computing it.
#pragma once
#include <crosswarp/libraries/blas/lt_descriptors.h>
#include <crosswarp/libraries/blas/staged.h>

enum { __CROSSWARP_LT_A, __CROSSWARP_LT_B, __CROSSWARP_LT_C, __CROSSWARP_LT_D, __CROSSWARP_LT_MATRICES };

struct __crosswarp_lt_problem {
  cublasLtMatmulDescOpaque_t matmul; // With its default types filled in.
  cublasLtMatrixLayoutOpaque_t layouts[__CROSSWARP_LT_MATRICES];
  int hip_compute_type;
  int has_bias, sums_bias, has_aux, has_mask;
};

struct __crosswarp_lt_operands {
  const void *alpha, *a, *b, *beta, *c;
  void *d;
};

__CROSSWARP_API int __crosswarp_lt_is_fp8(int type) { return type == CUDA_R_8F_E4M3 || type == CUDA_R_8F_E5M2; }
__CROSSWARP_API int __crosswarp_lt_is_narrow(int type) { return __crosswarp_lt_is_fp8(type) || type == CUDA_R_4F_E2M1; }

// In a tiled order, a step spans 32 columns of all the rows, which are padded to whole tiles.
__CROSSWARP_API cublasStatus_t __crosswarp_lt_check_layout(const cublasLtMatrixLayoutOpaque_t *layout) {
  static const uint64_t tile_rows[] = {1, 1, 1, 8, 32};
  if ((unsigned)layout->order > CUBLASLT_ORDER_COL32_2R_4R4 || layout->batch_count < 1 ||
      (unsigned)layout->batch_mode > 1 || (layout->rows | layout->columns) >> 48)
    return CUBLAS_STATUS_INVALID_VALUE;
  if (layout->step < 0 || layout->batch_stride < 0) return __crosswarp_blas_refuse("a negative stride in cuBLASLt");
  if (!__crosswarp_size_of(layout->type) && layout->type != CUDA_R_4F_E2M1)
    return __crosswarp_blas_refuse("this type of matrix in cuBLASLt");
  const uint64_t tile = tile_rows[layout->order], rows = (layout->rows + tile - 1) / tile * tile;
  const uint64_t line = layout->order == CUBLASLT_ORDER_ROW ? layout->columns : layout->order ? 32 * rows : rows;
  return (uint64_t)layout->step < line ? CUBLAS_STATUS_INVALID_VALUE : CUBLAS_STATUS_SUCCESS;
}

__CROSSWARP_API cublasStatus_t __crosswarp_lt_check_shapes(const struct __crosswarp_lt_problem *problem) {
  const cublasLtMatrixLayoutOpaque_t *a = problem->layouts, *b = a + 1, *c = a + 2, *d = a + 3;
  const int transa = problem->matmul.transa, transb = problem->matmul.transb;
  cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
  __crosswarp_blas_operation(&status, transa);
  __crosswarp_blas_operation(&status, transb);
  for (int i = 0; !status && i < __CROSSWARP_LT_MATRICES; i++) status = __crosswarp_lt_check_layout(a + i);
  if (status) return status;
  if ((transa ? a->columns : a->rows) != d->rows || (transb ? b->rows : b->columns) != d->columns ||
      (transa ? a->rows : a->columns) != (transb ? b->columns : b->rows) || c->rows != d->rows ||
      c->columns != d->columns)
    return CUBLAS_STATUS_INVALID_VALUE;
  if (a->batch_count != d->batch_count || b->batch_count != d->batch_count || c->batch_count != d->batch_count)
    return __crosswarp_blas_refuse("matrices that differ in CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT");
  return CUBLAS_STATUS_SUCCESS;
}

__CROSSWARP_API const char *__crosswarp_lt_unsupported_attribute(const struct __crosswarp_lt_problem *problem) {
  const cublasLtMatmulDescOpaque_t *matmul = &problem->matmul;
  const cublasLtMatrixLayoutOpaque_t *d = &problem->layouts[__CROSSWARP_LT_D];
  const unsigned blocks = CUBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0, last = CUBLASLT_MATMUL_MATRIX_SCALE_BLK128x128_32F;
  if (matmul->transc != CUBLAS_OP_N) return "CUBLASLT_MATMUL_DESC_TRANSC";
  if (matmul->alpha_list_stride || matmul->beta_list_stride)
    return "an alpha or a beta for each matrix, outside a grouped product";
  if (matmul->fill_mode != CUBLAS_FILL_MODE_FULL) return "CUBLASLT_MATMUL_DESC_FILL_MODE";
  if (matmul->emulation && ((const cublasLtEmulationDescOpaque_t *)matmul->emulation)->mantissa_count)
    return "a count of emulated bits in cuBLASLt";
  if ((unsigned)matmul->a_scale_mode > last || (unsigned)matmul->b_scale_mode > last ||
      (unsigned)matmul->c_scale_mode > blocks || (matmul->d_scale && matmul->d_scale_mode) || matmul->aux_scale_mode ||
      (unsigned)matmul->d_out_scale_mode > blocks || (matmul->d_out_scale && !matmul->d_out_scale_mode))
    return "this mode of scaling in cuBLASLt";
  if (d->type == CUDA_R_4F_E2M1 && (d->order || (d->step | d->batch_stride) % 2))
    return "a D of 4 bits that is not stored by whole bytes of columns";
  if (d->batch_mode && (problem->has_bias || problem->has_aux))
    return "a bias or an auxiliary matrix with arrays of pointers";
  return NULL;
}

__CROSSWARP_API cublasStatus_t __crosswarp_lt_settle_types(struct __crosswarp_lt_problem *problem) {
  cublasLtMatmulDescOpaque_t *matmul = &problem->matmul;
  const int a = problem->layouts[0].type, b = problem->layouts[1].type, d = problem->layouts[3].type,
            scale = matmul->scale_type;
  cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
  const int compute = problem->hip_compute_type = __crosswarp_blas_compute(&status, matmul->compute_type);
  if (status) return status;
  const int is_narrow = __crosswarp_lt_is_narrow(a), is_complex = __crosswarp_is_complex(a);
  const int has_scale = compute == __CROSSWARP_HIPBLAS_COMPUTE_32I
                            ? a == CUDA_R_8I && (scale == CUDA_R_32I || scale == CUDA_R_32F)
                            : scale == __crosswarp_blas_scalar_type(compute, a);
  if (!has_scale || (is_narrow ? !__crosswarp_lt_is_narrow(b) : a != b) || is_complex != __crosswarp_is_complex(d) ||
      __crosswarp_is_double(a) != (compute == __CROSSWARP_HIPBLAS_COMPUTE_64F) ||
      (is_complex && matmul->epilogue != CUBLASLT_EPILOGUE_DEFAULT))
    return __crosswarp_blas_refuse("this combination of types in cuBLASLt");
  if (((matmul->a_scale || matmul->b_scale) && !is_narrow) ||
      (unsigned)matmul->pointer_mode > CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST)
    return CUBLAS_STATUS_INVALID_VALUE;
  const int c = problem->layouts[__CROSSWARP_LT_C].type;
  if (matmul->bias_type == __CROSSWARP_LT_DEFAULT_TYPE)
    matmul->bias_type = a == CUDA_R_8I && d == a ? scale : !is_narrow ? d : c == CUDA_R_16F ? c : (int)CUDA_R_16BF;
  if (matmul->aux_type == __CROSSWARP_LT_DEFAULT_TYPE) matmul->aux_type = d;
  if ((problem->has_bias && !__crosswarp_size_of(matmul->bias_type)) ||
      (problem->has_aux && !problem->has_mask && !__crosswarp_size_of(matmul->aux_type)))
    return __crosswarp_blas_refuse("this type of bias or auxiliary matrix in cuBLASLt");
  return CUBLAS_STATUS_SUCCESS;
}

// ReLU's auxiliary matrix is a mask, whose step and stride are in bits.
__CROSSWARP_API cublasStatus_t __crosswarp_lt_settle_epilogue(struct __crosswarp_lt_problem *problem) {
  const cublasLtMatmulDescOpaque_t *matmul = &problem->matmul;
  const cublasLtMatrixLayoutOpaque_t *d = &problem->layouts[__CROSSWARP_LT_D];
  const int epilogue = matmul->epilogue;
  switch (epilogue) {
  case CUBLASLT_EPILOGUE_DEFAULT:
  case CUBLASLT_EPILOGUE_RELU:
  case CUBLASLT_EPILOGUE_GELU:
  case CUBLASLT_EPILOGUE_BIAS:
  case CUBLASLT_EPILOGUE_RELU_BIAS:
  case CUBLASLT_EPILOGUE_GELU_BIAS:
  case CUBLASLT_EPILOGUE_GELU_AUX:
  case CUBLASLT_EPILOGUE_GELU_AUX_BIAS:
  case CUBLASLT_EPILOGUE_DGELU: break;
  case CUBLASLT_EPILOGUE_DGELU_BGRAD:
  case CUBLASLT_EPILOGUE_BGRADA:
  case CUBLASLT_EPILOGUE_BGRADB: problem->sums_bias = 1; break;
  case CUBLASLT_EPILOGUE_RELU_AUX:
  case CUBLASLT_EPILOGUE_RELU_AUX_BIAS:
  case CUBLASLT_EPILOGUE_DRELU: problem->has_mask = 1; break;
  case CUBLASLT_EPILOGUE_DRELU_BGRAD: problem->has_mask = problem->sums_bias = 1; break;
  default: return CUBLAS_STATUS_INVALID_VALUE;
  }
  problem->has_bias = problem->sums_bias || epilogue & CUBLASLT_EPILOGUE_BIAS;
  problem->has_aux = (epilogue & (CUBLASLT_EPILOGUE_RELU_AUX - CUBLASLT_EPILOGUE_RELU)) != 0;
  if (problem->has_aux && (matmul->aux_step < 0 || (uint64_t)matmul->aux_step < d->rows ||
                           (problem->has_mask && (matmul->aux_step | matmul->aux_stride) % 128)))
    return CUBLAS_STATUS_INVALID_VALUE;
  if (d->batch_count > 1 &&
      ((problem->has_aux && matmul->aux_stride <= 0) || (problem->sums_bias && matmul->bias_stride <= 0)))
    return __crosswarp_blas_refuse("one auxiliary matrix or gradient for a whole batch");
  return CUBLAS_STATUS_SUCCESS;
}

__CROSSWARP_API cublasStatus_t __crosswarp_lt_state(struct __crosswarp_lt_problem *problem, cublasLtMatmulDesc_t matmul,
                                                    cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                                    cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d) {
  if (!matmul || !a || !b || !d) return CUBLAS_STATUS_INVALID_VALUE;
  problem->matmul = *matmul;
  problem->layouts[__CROSSWARP_LT_A] = *a;
  problem->layouts[__CROSSWARP_LT_B] = *b;
  problem->layouts[__CROSSWARP_LT_C] = c ? *c : *d;
  problem->layouts[__CROSSWARP_LT_D] = *d;
  problem->sums_bias = problem->has_mask = 0;
  cublasStatus_t status = __crosswarp_lt_check_shapes(problem);
  if (!status) status = __crosswarp_lt_settle_epilogue(problem);
  if (!status) status = __crosswarp_lt_settle_types(problem);
  const char *unsupported = status ? NULL : __crosswarp_lt_unsupported_attribute(problem);
  return unsupported ? __crosswarp_blas_refuse(unsupported) : status;
}
