// Restates a product of cuBLASLt as one that hipBLASLt computes alike, or refuses it.
//
// hipBLASLt accepts more than it obeys. It stores a matrix's order and multiplies by columns regardless, takes a
// scalar on the device for a vector, and does not compare the matrices' shapes. So only what is checked here reaches
// it.
#pragma once
#include <crosswarp/libraries/blas/lt_descriptors.h>

enum { __CROSSWARP_LT_A, __CROSSWARP_LT_B, __CROSSWARP_LT_C, __CROSSWARP_LT_D, __CROSSWARP_LT_MATRICES };

struct __crosswarp_lt_problem {
  cublasLtMatmulDescOpaque_t matmul;
  cublasLtMatrixLayoutOpaque_t layouts[__CROSSWARP_LT_MATRICES];
  int hip_compute_type;
  int has_bias, has_aux;
  int is_swapped;       // B comes first, to give the transpose of a D that is stored by rows.
  int has_half_scalars; // They must be widened: hipBLASLt computes in single precision at least.
};

#define __CROSSWARP_LT_SWAP(a, b)                                                                                      \
  do {                                                                                                                 \
    __typeof__(a) __kept = (a);                                                                                        \
    (a) = (b);                                                                                                         \
    (b) = __kept;                                                                                                      \
  } while (0)

__CROSSWARP_API int __crosswarp_lt_is_fp8(int type) { return type == CUDA_R_8F_E4M3 || type == CUDA_R_8F_E5M2; }

__CROSSWARP_API cublasStatus_t __crosswarp_lt_check_layout(const cublasLtMatrixLayoutOpaque_t *layout) {
  if ((unsigned)layout->order > CUBLASLT_ORDER_COL32_2R_4R4 || layout->batch_count < 1)
    return CUBLAS_STATUS_INVALID_VALUE;
  if (layout->order > CUBLASLT_ORDER_ROW) return __crosswarp_blas_refuse("a tiled CUBLASLT_MATRIX_LAYOUT_ORDER");
  if (layout->plane_offset) return __crosswarp_blas_refuse("CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET");
  if (layout->batch_mode) return __crosswarp_blas_refuse("CUBLASLT_MATRIX_LAYOUT_BATCH_MODE");
  if (layout->step < 0 || layout->batch_stride < 0) return __crosswarp_blas_refuse("a negative stride in cuBLASLt");
  const uint64_t line = layout->order == CUBLASLT_ORDER_ROW ? layout->columns : layout->rows;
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
  return c->order == d->order ? CUBLAS_STATUS_SUCCESS : __crosswarp_blas_refuse("a C and a D that differ in order");
}

__CROSSWARP_API const char *__crosswarp_lt_unsupported_attribute(const cublasLtMatmulDescOpaque_t *matmul) {
  if (matmul->pointer_mode != CUBLASLT_POINTER_MODE_HOST) return "cuBLASLt's alpha or beta on the device";
  if (matmul->transc != CUBLAS_OP_N) return "CUBLASLT_MATMUL_DESC_TRANSC";
  if (matmul->fill_mode != CUBLAS_FILL_MODE_FULL) return "CUBLASLT_MATMUL_DESC_FILL_MODE";
  if (matmul->c_scale || matmul->d_scale || matmul->d_out_scale || matmul->aux_scale)
    return "a scale for C, D or the auxiliary matrix in cuBLASLt";
  if (matmul->d_amax || matmul->aux_amax) return "an AMAX_POINTER in cuBLASLt";
  if (matmul->a_scale_mode || matmul->b_scale_mode || matmul->c_scale_mode || matmul->d_scale_mode ||
      matmul->aux_scale_mode || matmul->d_out_scale_mode)
    return "scaling by vectors or blocks in cuBLASLt";
  return NULL;
}

// HIP numbers these types as CUDA does. Before ROCm 7, its 8-bit floats are other formats than NVIDIA's.
__CROSSWARP_API int __crosswarp_lt_has_types(int compute, int scale, int a, int b, int d) {
  const int is_short = a == CUDA_R_16F || a == CUDA_R_16BF;
  switch (compute) {
  case __CROSSWARP_HIPBLAS_COMPUTE_16F: return scale == CUDA_R_16F && a == scale && b == a && d == a;
  case __CROSSWARP_HIPBLAS_COMPUTE_64F: return scale == CUDA_R_64F && a == scale && b == a && d == a;
  case __CROSSWARP_HIPBLAS_COMPUTE_32I: return scale == CUDA_R_32I && a == CUDA_R_8I && b == a && d == scale;
  default: break;
  }
  if (scale != CUDA_R_32F) return 0;
  if (__crosswarp_lt_is_fp8(a) && __crosswarp_lt_is_fp8(b))
    return __crosswarp_has_hip_7() && (d == CUDA_R_32F || d == CUDA_R_16F || d == CUDA_R_16BF);
  return (is_short || a == CUDA_R_32F) && b == a && (d == a || d == CUDA_R_32F);
}

__CROSSWARP_API cublasStatus_t __crosswarp_lt_settle_types(struct __crosswarp_lt_problem *problem) {
  cublasLtMatmulDescOpaque_t *matmul = &problem->matmul;
  const cublasLtMatrixLayoutOpaque_t *a = problem->layouts, *b = a + 1, *c = a + 2, *d = a + 3;
  cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
  problem->hip_compute_type = __crosswarp_blas_compute(&status, matmul->compute_type);
  if (status) return status;
  if (c->type != d->type ||
      !__crosswarp_lt_has_types(problem->hip_compute_type, matmul->scale_type, a->type, b->type, d->type))
    return __crosswarp_blas_refuse("this combination of types in cuBLASLt");
  if ((matmul->a_scale || matmul->b_scale) && !__crosswarp_lt_is_fp8(a->type)) return CUBLAS_STATUS_INVALID_VALUE;
  problem->has_half_scalars = matmul->scale_type == CUDA_R_16F;
  if (problem->has_half_scalars) {
    problem->hip_compute_type = __CROSSWARP_HIPBLAS_COMPUTE_32F;
    matmul->scale_type = CUDA_R_32F;
  }
  // The libraries' defaults differ, so hipBLASLt is always told.
  if (matmul->bias_type == __CROSSWARP_LT_DEFAULT_TYPE)
    matmul->bias_type = __crosswarp_lt_is_fp8(a->type) && d->type == CUDA_R_32F ? CUDA_R_16BF : d->type;
  return CUBLAS_STATUS_SUCCESS;
}

// The epilogues that remain have the same numbers in hipBLASLt.
__CROSSWARP_API cublasStatus_t __crosswarp_lt_settle_epilogue(struct __crosswarp_lt_problem *problem) {
  const cublasLtMatmulDescOpaque_t *matmul = &problem->matmul;
  const cublasLtMatrixLayoutOpaque_t *d = &problem->layouts[__CROSSWARP_LT_D];
  int sums_bias = 0;
  switch (matmul->epilogue) {
  case CUBLASLT_EPILOGUE_DEFAULT:
  case CUBLASLT_EPILOGUE_RELU:
  case CUBLASLT_EPILOGUE_GELU: return CUBLAS_STATUS_SUCCESS;
  case CUBLASLT_EPILOGUE_BIAS:
  case CUBLASLT_EPILOGUE_RELU_BIAS:
  case CUBLASLT_EPILOGUE_GELU_BIAS: problem->has_bias = 1; break;
  case CUBLASLT_EPILOGUE_GELU_AUX:
  case CUBLASLT_EPILOGUE_DGELU: problem->has_aux = 1; break;
  case CUBLASLT_EPILOGUE_GELU_AUX_BIAS: problem->has_aux = problem->has_bias = 1; break;
  case CUBLASLT_EPILOGUE_DGELU_BGRAD: problem->has_aux = problem->has_bias = sums_bias = 1; break;
  case CUBLASLT_EPILOGUE_BGRADA:
  case CUBLASLT_EPILOGUE_BGRADB: problem->has_bias = sums_bias = 1; break;
  case CUBLASLT_EPILOGUE_RELU_AUX:
  case CUBLASLT_EPILOGUE_RELU_AUX_BIAS:
  case CUBLASLT_EPILOGUE_DRELU:
  case CUBLASLT_EPILOGUE_DRELU_BGRAD: return __crosswarp_blas_refuse("an epilogue with ReLU's mask of bits");
  default: return CUBLAS_STATUS_INVALID_VALUE;
  }
  const int is_batch = d->batch_count > 1;
  if (d->order == CUBLASLT_ORDER_ROW) return __crosswarp_blas_refuse("a bias or an auxiliary matrix with D by rows");
  if (problem->has_bias && is_batch && (sums_bias || matmul->bias_stride))
    return __crosswarp_blas_refuse("a bias for each matrix of a batch");
  if (problem->has_bias && matmul->bias_type != d->type && matmul->bias_type != CUDA_R_32F &&
      matmul->bias_type != CUDA_R_16F && matmul->bias_type != CUDA_R_16BF)
    return __crosswarp_blas_refuse("this CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE");
  if (!problem->has_aux) return CUBLAS_STATUS_SUCCESS;
  if (matmul->aux_step < 0 || (uint64_t)matmul->aux_step < d->rows) return CUBLAS_STATUS_INVALID_VALUE;
  if (matmul->aux_type != __CROSSWARP_LT_DEFAULT_TYPE && matmul->aux_type != d->type)
    return __crosswarp_blas_refuse("an auxiliary matrix of another type than D");
  if (is_batch && matmul->aux_stride <= 0) return __crosswarp_blas_refuse("one auxiliary matrix for a whole batch");
  return CUBLAS_STATUS_SUCCESS;
}

// A matrix stored by rows is its transpose stored by columns, and the transpose of AB is the product of B's and A's.
// All the types are real, so CUBLAS_OP_C is CUBLAS_OP_T.
__CROSSWARP_API void __crosswarp_lt_store_by_columns(struct __crosswarp_lt_problem *problem) {
  cublasLtMatmulDescOpaque_t *matmul = &problem->matmul;
  cublasLtMatrixLayoutOpaque_t *a = problem->layouts, *b = a + 1, *d = a + 3;
  matmul->transa = (matmul->transa != CUBLAS_OP_N) != (a->order != d->order);
  matmul->transb = (matmul->transb != CUBLAS_OP_N) != (b->order != d->order);
  problem->is_swapped = d->order == CUBLASLT_ORDER_ROW;
  for (int i = 0; i < __CROSSWARP_LT_MATRICES; i++)
    if (a[i].order == CUBLASLT_ORDER_ROW) __CROSSWARP_LT_SWAP(a[i].rows, a[i].columns);
  if (!problem->is_swapped) return;
  __CROSSWARP_LT_SWAP(*a, *b);
  __CROSSWARP_LT_SWAP(matmul->transa, matmul->transb);
  __CROSSWARP_LT_SWAP(matmul->a_scale, matmul->b_scale);
}

__CROSSWARP_API cublasStatus_t __crosswarp_lt_restate(struct __crosswarp_lt_problem *problem,
                                                      cublasLtMatmulDesc_t matmul, cublasLtMatrixLayout_t a,
                                                      cublasLtMatrixLayout_t b, cublasLtMatrixLayout_t c,
                                                      cublasLtMatrixLayout_t d) {
  __CROSSWARP_CLEAR(*problem);
  if (!matmul || !a || !b || !d) return CUBLAS_STATUS_INVALID_VALUE;
  problem->matmul = *matmul;
  problem->layouts[__CROSSWARP_LT_A] = *a;
  problem->layouts[__CROSSWARP_LT_B] = *b;
  problem->layouts[__CROSSWARP_LT_C] = c ? *c : *d;
  problem->layouts[__CROSSWARP_LT_D] = *d;
  const char *unsupported = __crosswarp_lt_unsupported_attribute(matmul);
  cublasStatus_t status = unsupported ? __crosswarp_blas_refuse(unsupported) : __crosswarp_lt_check_shapes(problem);
  if (!status) status = __crosswarp_lt_settle_types(problem);
  if (!status) status = __crosswarp_lt_settle_epilogue(problem);
  if (!status) __crosswarp_lt_store_by_columns(problem);
  return status;
}
