// The products that hipBLASLt lacks. Kernels of ours unpack the factors and finish the result, and hipBLAS multiplies.
#pragma once
#include <crosswarp/libraries/blas/lt_kernels.h>
#include <crosswarp/libraries/blas/lt_problem.h>

__CROSSWARP_API __crosswarp_lt_operand __crosswarp_lt_operand_of(const cublasLtMatrixLayoutOpaque_t *layout,
                                                                 const void *at, int operation, const void *scale,
                                                                 int scale_mode) {
  const __crosswarp_lt_operand operand = {*layout, at, scale, operation, scale_mode};
  return operand;
}

// A packed batch by columns, which has no memory yet.
__CROSSWARP_API __crosswarp_lt_operand __crosswarp_lt_packed(int type, uint64_t rows, uint64_t columns, int count) {
  cublasLtMatrixLayoutOpaque_t layout;
  cublasLtMatrixLayoutInit(&layout, (cudaDataType)type, rows, columns, rows ? (int64_t)rows : 1);
  layout.batch_count = count, layout.batch_stride = (int64_t)(rows * columns);
  return __crosswarp_lt_operand_of(&layout, NULL, CUBLAS_OP_N, NULL, 0);
}

__CROSSWARP_API struct __crosswarp_blas_sum __crosswarp_lt_whole(const __crosswarp_lt_operand *operand) {
  const cublasLtMatrixLayoutOpaque_t *layout = &operand->layout;
  return __crosswarp_blas_copy_to(
      __crosswarp_blas_strided(operand->at, layout->type, layout->step, layout->batch_stride), (int64_t)layout->rows,
      (int64_t)layout->columns, layout->batch_count);
}

__CROSSWARP_API size_t __crosswarp_lt_bytes(const __crosswarp_lt_operand *operand) {
  const struct __crosswarp_blas_sum whole = __crosswarp_lt_whole(operand);
  return __crosswarp_blas_bytes(&whole, operand->layout.type);
}

__CROSSWARP_API int64_t __crosswarp_lt_elements(const __crosswarp_lt_operand *operand) {
  return (int64_t)(operand->layout.rows * operand->layout.columns) * operand->layout.batch_count;
}

// The type in which hipBLAS gets the factors. A bfloat16 holds a narrow float exactly, even with a scale of 8 bits.
__CROSSWARP_API int __crosswarp_lt_factor_type(const struct __crosswarp_lt_problem *problem) {
  const cublasLtMatmulDescOpaque_t *matmul = &problem->matmul;
  const int type = problem->layouts[__CROSSWARP_LT_A].type, wide = CUBLASLT_MATMUL_MATRIX_SCALE_VEC128_32F;
  if (__crosswarp_lt_is_narrow(type))
    return matmul->a_scale_mode >= wide || matmul->b_scale_mode >= wide ? CUDA_R_32F : CUDA_R_16BF;
  if (type == CUDA_R_8I && problem->hip_compute_type != __CROSSWARP_HIPBLAS_COMPUTE_32I) return CUDA_R_16F;
  if (type == CUDA_R_32I) return CUDA_R_32F;
  return type == CUDA_C_16F || type == CUDA_C_16BF ? (int)CUDA_C_32F : type;
}

// Gives the factor as hipBLAS can take it. If that is a copy, it has no memory yet.
__CROSSWARP_API __crosswarp_lt_operand __crosswarp_lt_factor(__crosswarp_lt_operand x, int type) {
  cublasLtMatrixLayoutOpaque_t *layout = &x.layout;
  const uint64_t rows = layout->rows, columns = layout->columns;
  const int is_by_rows = layout->order == CUBLASLT_ORDER_ROW && !__crosswarp_is_complex(type);
  if (layout->type != type || (layout->order && !is_by_rows) || layout->plane_offset || layout->batch_mode || !x.at)
    return __crosswarp_lt_packed(type, x.operation ? columns : rows, x.operation ? rows : columns, layout->batch_count);
  if (is_by_rows)
    layout->order = CUBLASLT_ORDER_COL, layout->rows = columns, layout->columns = rows, x.operation = !x.operation;
  return x;
}

// Gives the memory after what the copy has taken.
__CROSSWARP_COLD char *__crosswarp_lt_unpack(struct __crosswarp_blas_stage *stage, __crosswarp_lt_operand *factor,
                                             const __crosswarp_lt_operand *given, int is_second, char *memory) {
  __crosswarp_lt_task task;
  if (factor->at) return memory;
  factor->at = memory;
  __CROSSWARP_CLEAR(task);
  task.x = *given, task.z = *factor, task.span = is_second;
  __crosswarp_blas_help(stage, __crosswarp_lt_unpacker(), &task, __crosswarp_lt_elements(factor));
  return memory + __crosswarp_lt_bytes(factor);
}

__CROSSWARP_API void __crosswarp_lt_give_scalars(__crosswarp_lt_task *task, const void *alpha, const void *beta) {
  const int mode = task->m.pointer_mode, type = task->m.scale_type;
  task->alpha = __crosswarp_scalar_of(alpha, type, mode != CUBLASLT_POINTER_MODE_HOST);
  task->beta =
      __crosswarp_scalar_of(mode == CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO ? NULL : beta, type,
                            mode == CUBLASLT_POINTER_MODE_DEVICE || mode == CUBLASLT_POINTER_MODE_DEVICE_VECTOR);
}

__CROSSWARP_COLD void __crosswarp_lt_finish(struct __crosswarp_blas_stage *stage,
                                            const struct __crosswarp_lt_problem *problem, __crosswarp_lt_task *task) {
  const cublasLtMatrixLayoutOpaque_t *d = &task->z.layout;
  const void *largest[] = {task->m.d_amax, task->m.aux_amax};
  for (int i = 0; i < 2; i++)
    if (largest[i])
      __crosswarp_blas_cuda(stage, cudaMemsetAsync((void *)(size_t)largest[i], 0, sizeof(float),
                                                   __crosswarp_own_spelling(stage->call.turn.stream)));
  task->span = task->z.scale ? 16 * task->z.scale_mode : problem->has_mask || d->type == CUDA_R_4F_E2M1 ? 8 : 1;
  __crosswarp_blas_help(stage, __crosswarp_lt_finisher(), task,
                        ((int64_t)d->rows + task->span - 1) / task->span * (int64_t)d->columns * d->batch_count);
}

__CROSSWARP_COLD cublasStatus_t __crosswarp_lt_run_staged(cublasHandle_t handle,
                                                          const struct __crosswarp_lt_problem *problem,
                                                          struct __crosswarp_lt_operands x, cudaStream_t stream) {
  const cublasLtMatmulDescOpaque_t *m = &problem->matmul;
  const cublasLtMatrixLayoutOpaque_t *layouts = problem->layouts, *d = layouts + __CROSSWARP_LT_D;
  const int type = __crosswarp_lt_factor_type(problem);
  const int compute = problem->hip_compute_type == __CROSSWARP_HIPBLAS_COMPUTE_16F
                          ? (int)__CROSSWARP_HIPBLAS_COMPUTE_32F
                          : problem->hip_compute_type;
  const __crosswarp_lt_operand given_a =
                                   __crosswarp_lt_operand_of(layouts, x.a, m->transa, m->a_scale, m->a_scale_mode),
                               given_b =
                                   __crosswarp_lt_operand_of(layouts + 1, x.b, m->transb, m->b_scale, m->b_scale_mode);
  __crosswarp_lt_operand a = __crosswarp_lt_factor(given_a, type), b = __crosswarp_lt_factor(given_b, type);
  __crosswarp_lt_task task;
  struct __crosswarp_blas_stage stage;
  task.m = *m;
  task.x = __crosswarp_lt_packed(__crosswarp_blas_scalar_type(compute, type), d->rows, d->columns, d->batch_count);
  task.y = __crosswarp_lt_operand_of(d - 1, x.c, CUBLAS_OP_N, m->c_scale, m->c_scale_mode);
  task.z = __crosswarp_lt_operand_of(d, x.d, CUBLAS_OP_N, m->d_out_scale, m->d_out_scale_mode);
  __crosswarp_lt_give_scalars(&task, x.alpha, x.beta);
  const size_t size =
      __crosswarp_lt_bytes(&task.x) + (a.at ? 0 : __crosswarp_lt_bytes(&a)) + (b.at ? 0 : __crosswarp_lt_bytes(&b));
  const cublasStatus_t status = __crosswarp_blas_demand_stage(&stage, handle, stream, size);
  if (status) return status;

  task.x.at =
      __crosswarp_lt_unpack(&stage, &b, &given_b, 1, __crosswarp_lt_unpack(&stage, &a, &given_a, 0, stage.memory));
  const struct __crosswarp_blas_sum result = __crosswarp_lt_whole(&task.x);
  const struct __crosswarp_blas_product product = {__CROSSWARP_HIPBLAS_OP_N + a.operation,
                                                   __CROSSWARP_HIPBLAS_OP_N + b.operation,
                                                   compute,
                                                   (int64_t)(a.operation ? a.layout.rows : a.layout.columns),
                                                   __crosswarp_lt_whole(&a).to,
                                                   __crosswarp_lt_whole(&b).to};
  __crosswarp_blas_compute_product(&stage, &product, &result, NULL);
  __crosswarp_lt_finish(&stage, problem, &task);
  if (m->epilogue == CUBLASLT_EPILOGUE_BGRADA) task.x = a;
  if (m->epilogue == CUBLASLT_EPILOGUE_BGRADB) task.x = b, task.x.operation = !b.operation;
  if (problem->sums_bias)
    __crosswarp_blas_help(&stage, __crosswarp_lt_summer(), &task,
                          (int64_t)(m->epilogue == CUBLASLT_EPILOGUE_BGRADB ? d->columns : d->rows) * d->batch_count);
  return __crosswarp_blas_leave_stage(&stage);
}
