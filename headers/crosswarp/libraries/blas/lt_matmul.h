// cuBLASLt's product and its search for an algorithm. hipBLASLt's descriptors are made anew for each call.
#pragma once
#include <crosswarp/libraries/blas/lt_problem.h>
#include <crosswarp/libraries/blas/turn.h>
#include <crosswarp/math/formats.h>

enum { __CROSSWARP_HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT, __CROSSWARP_HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET };
enum { __CROSSWARP_HIPBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES = 1 };
enum {
  __CROSSWARP_HIPBLASLT_MATMUL_DESC_TRANSA,
  __CROSSWARP_HIPBLASLT_MATMUL_DESC_TRANSB,
  __CROSSWARP_HIPBLASLT_MATMUL_DESC_EPILOGUE,
  __CROSSWARP_HIPBLASLT_MATMUL_DESC_BIAS_POINTER,
  __CROSSWARP_HIPBLASLT_MATMUL_DESC_BIAS_DATA_TYPE,
  __CROSSWARP_HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER,
  __CROSSWARP_HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER,
  __CROSSWARP_HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER = 10,
  __CROSSWARP_HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD,
  __CROSSWARP_HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE
};

// A cublasLtMatmulAlgo_t holds hipBLASLt's algorithm, then this mark, and then the size of its workspace.
enum { __CROSSWARP_LT_ALGORITHM_WORDS = 3, __CROSSWARP_LT_ALGORITHM_MARK = 0x43574c54 };

struct __crosswarp_lt_hip_result {
  uint64_t algorithm[__CROSSWARP_LT_ALGORITHM_WORDS];
  size_t workspace;
  int state;
  float waves;
  int reserved[4];
};

// clang-format off
#define __CROSSWARP_LT_FUNCTIONS(X) \
  X(MatrixLayoutCreate, void **, int, uint64_t, uint64_t, int64_t) \
  X(MatrixLayoutSetAttribute, void *, int, const void *, size_t) \
  X(MatrixLayoutDestroy, void *) \
  X(MatmulDescCreate, void **, int, int) \
  X(MatmulDescSetAttribute, void *, int, const void *, size_t) \
  X(MatmulDescDestroy, void *) \
  X(MatmulPreferenceCreate, void **) \
  X(MatmulPreferenceSetAttribute, void *, int, const void *, size_t) \
  X(MatmulPreferenceDestroy, void *) \
  X(MatmulAlgoGetHeuristic, void *, void *, void *, void *, void *, void *, void *, int, \
    struct __crosswarp_lt_hip_result *, int *) \
  X(Matmul, void *, void *, const void *, const void *, void *, const void *, void *, const void *, const void *, \
    void *, void *, void *, const void *, void *, size_t, cudaStream_t)
// clang-format on

// A problem as hipBLASLt knows it.
struct __crosswarp_lt_call {
#define __CROSSWARP_FUNCTION(name, ...) int (*name)(__VA_ARGS__);
  __CROSSWARP_LT_FUNCTIONS(__CROSSWARP_FUNCTION)
#undef __CROSSWARP_FUNCTION
  struct __crosswarp_blas_turn turn;
  void *hip, *matmul, *layouts[__CROSSWARP_LT_MATRICES];
};

__CROSSWARP_API cublasStatus_t __crosswarp_lt_connect(struct __crosswarp_lt_call *call, cublasHandle_t handle,
                                                      cudaStream_t stream) {
  cublasStatus_t status = __crosswarp_blas_begin_turn(&call->turn, handle, __CROSSWARP_HIPBLASLT, stream);
  if (status) return status;
  void *library = handle->backends[__CROSSWARP_HIPBLASLT].loaded.library;
  __crosswarp_any_function function = NULL;
  call->hip = call->turn.engine->hip;
#define __CROSSWARP_FUNCTION(name, ...)                                                                                \
  if (!status) status = __crosswarp_blas_require(&function, library, "hipblasLt" #name);                               \
  call->name = (__typeof__(call->name))function;
  __CROSSWARP_LT_FUNCTIONS(__CROSSWARP_FUNCTION)
#undef __CROSSWARP_FUNCTION
  return status;
}

__CROSSWARP_API int __crosswarp_lt_describe_layout(const struct __crosswarp_lt_call *call, void **made,
                                                   const cublasLtMatrixLayoutOpaque_t *layout) {
  int error = call->MatrixLayoutCreate(made, layout->type, layout->rows, layout->columns, layout->step);
  if (!error)
    error = call->MatrixLayoutSetAttribute(*made, __CROSSWARP_HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &layout->batch_count,
                                           sizeof layout->batch_count);
  if (!error)
    error = call->MatrixLayoutSetAttribute(*made, __CROSSWARP_HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
                                           &layout->batch_stride, sizeof layout->batch_stride);
  return error;
}

__CROSSWARP_API cublasStatus_t __crosswarp_lt_describe(struct __crosswarp_lt_call *call,
                                                       const struct __crosswarp_lt_problem *problem) {
  const cublasLtMatmulDescOpaque_t *matmul = &problem->matmul;
  const int32_t transa = matmul->transa ? __CROSSWARP_HIPBLAS_OP_T : __CROSSWARP_HIPBLAS_OP_N;
  const int32_t transb = matmul->transb ? __CROSSWARP_HIPBLAS_OP_T : __CROSSWARP_HIPBLAS_OP_N;
#define __CROSSWARP_ATTRIBUTE(name, value, applies)                                                                    \
  {                                                                                                                    \
    (const void *)&(value), sizeof(value), __CROSSWARP_HIPBLASLT_MATMUL_DESC_##name, applies                           \
  }
  const struct {
    const void *value;
    size_t size;
    int number, applies;
  } attributes[] = {
      __CROSSWARP_ATTRIBUTE(TRANSA, transa, 1),
      __CROSSWARP_ATTRIBUTE(TRANSB, transb, 1),
      __CROSSWARP_ATTRIBUTE(EPILOGUE, matmul->epilogue, 1),
      __CROSSWARP_ATTRIBUTE(BIAS_POINTER, matmul->bias, problem->has_bias),
      __CROSSWARP_ATTRIBUTE(BIAS_DATA_TYPE, matmul->bias_type, problem->has_bias),
      __CROSSWARP_ATTRIBUTE(A_SCALE_POINTER, matmul->a_scale, matmul->a_scale != NULL),
      __CROSSWARP_ATTRIBUTE(B_SCALE_POINTER, matmul->b_scale, matmul->b_scale != NULL),
      __CROSSWARP_ATTRIBUTE(EPILOGUE_AUX_POINTER, matmul->aux, problem->has_aux),
      __CROSSWARP_ATTRIBUTE(EPILOGUE_AUX_LD, matmul->aux_step, problem->has_aux),
      __CROSSWARP_ATTRIBUTE(EPILOGUE_AUX_BATCH_STRIDE, matmul->aux_stride,
                            problem->has_aux && problem->layouts[__CROSSWARP_LT_D].batch_count > 1),
  };
#undef __CROSSWARP_ATTRIBUTE
  int error = call->MatmulDescCreate(&call->matmul, problem->hip_compute_type, matmul->scale_type);
  for (size_t i = 0; !error && i < sizeof attributes / sizeof *attributes; i++)
    if (attributes[i].applies)
      error = call->MatmulDescSetAttribute(call->matmul, attributes[i].number, attributes[i].value, attributes[i].size);
  for (int i = 0; !error && i < __CROSSWARP_LT_MATRICES; i++)
    error = __crosswarp_lt_describe_layout(call, &call->layouts[i], &problem->layouts[i]);
  return __crosswarp_blas_status(error);
}

__CROSSWARP_API cublasStatus_t __crosswarp_lt_release(struct __crosswarp_lt_call *call, cublasStatus_t status) {
  if (call->matmul) call->MatmulDescDestroy(call->matmul);
  for (int i = 0; i < __CROSSWARP_LT_MATRICES; i++)
    if (call->layouts[i]) call->MatrixLayoutDestroy(call->layouts[i]);
  return call->turn.handle ? __crosswarp_blas_end_turn(&call->turn, status) : status;
}

// Finds at least one algorithm, or fails as cuBLASLt does. hipBLASLt may succeed with none.
__CROSSWARP_API cublasStatus_t __crosswarp_lt_search_within(const struct __crosswarp_lt_call *call, uint64_t workspace,
                                                            int wanted, struct __crosswarp_lt_hip_result *results,
                                                            int *count) {
  void *preference = NULL;
  int error = call->MatmulPreferenceCreate(&preference);
  if (error) return __crosswarp_blas_status(error);
  error = call->MatmulPreferenceSetAttribute(preference, __CROSSWARP_HIPBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
                                             &workspace, sizeof workspace);
  if (!error)
    error = call->MatmulAlgoGetHeuristic(call->hip, call->matmul, call->layouts[0], call->layouts[1], call->layouts[2],
                                         call->layouts[3], preference, wanted, results, count);
  call->MatmulPreferenceDestroy(preference);
  return !error && *count < 1 ? CUBLAS_STATUS_NOT_SUPPORTED : __crosswarp_blas_status(error);
}

// An algorithm with a workspace cannot run beside another stream's. If it were taken whenever it can, the bits of a
// result would depend on timing, where CUDA promises the same each time. So it is the last resort, unless asked for.
__CROSSWARP_API cublasStatus_t __crosswarp_lt_search(const struct __crosswarp_lt_call *call, uint64_t workspace,
                                                     int wanted, struct __crosswarp_lt_hip_result *results,
                                                     int *count) {
  if (workspace && !call->turn.handle->may_vary && !__crosswarp_lt_search_within(call, 0, wanted, results, count))
    return CUBLAS_STATUS_SUCCESS;
  return __crosswarp_lt_search_within(call, workspace, wanted, results, count);
}

// The alignments need no counterpart: AMD's kernels take any.
__CROSSWARP_API cublasStatus_t __crosswarp_lt_check_preference(cublasLtMatmulPreference_t preference) {
  if (preference->search_mode) return __crosswarp_blas_refuse("CUBLASLT_MATMUL_PREF_SEARCH_MODE");
  if (~preference->reductions & CUBLASLT_REDUCTION_SCHEME_MASK)
    return __crosswarp_blas_refuse("CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK");
  if (preference->waves > 0) return __crosswarp_blas_refuse("CUBLASLT_MATMUL_PREF_MAX_WAVES_COUNT");
  if (~preference->implementations) return __crosswarp_blas_refuse("CUBLASLT_MATMUL_PREF_IMPL_MASK");
  return CUBLAS_STATUS_SUCCESS;
}

__CROSSWARP_API cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t matmul,
                                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                                              cublasLtMatmulPreference_t preference, int wanted,
                                                              cublasLtMatmulHeuristicResult_t *results, int *count) {
  if (count) *count = 0;
  if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (!preference || wanted < 1 || !results || !count) return CUBLAS_STATUS_INVALID_VALUE;
  struct __crosswarp_lt_problem problem;
  cublasStatus_t status = __crosswarp_lt_restate(&problem, matmul, a, b, c, d);
  if (!status) status = __crosswarp_lt_check_preference(preference);
  if (status) return status;
  // A program may give these later, but hipBLASLt searches for an empty problem if they are null. It reads neither.
  if (!problem.matmul.bias) problem.matmul.bias = handle;
  if (!problem.matmul.aux) problem.matmul.aux = handle;

  struct __crosswarp_lt_hip_result *found =
      (struct __crosswarp_lt_hip_result *)__builtin_calloc((size_t)wanted, sizeof *found);
  if (!found) return CUBLAS_STATUS_ALLOC_FAILED;
  struct __crosswarp_lt_call call;
  int found_count = 0;
  __CROSSWARP_CLEAR(call);
  status = __crosswarp_lt_connect(&call, (cublasHandle_t)handle, NULL);
  if (!status) status = __crosswarp_lt_describe(&call, &problem);
  if (!status) status = __crosswarp_lt_search(&call, preference->workspace, wanted, found, &found_count);
  status = __crosswarp_lt_release(&call, status);
  for (int i = 0; !status && i < found_count && i < wanted; i++) {
    cublasLtMatmulHeuristicResult_t *result = &results[(*count)++];
    __CROSSWARP_CLEAR(*result);
    __builtin_memcpy(result->algo.data, found[i].algorithm, sizeof found[i].algorithm);
    result->algo.data[__CROSSWARP_LT_ALGORITHM_WORDS] = __CROSSWARP_LT_ALGORITHM_MARK;
    result->algo.data[__CROSSWARP_LT_ALGORITHM_WORDS + 1] = found[i].workspace;
    result->workspaceSize = found[i].workspace;
    result->state = __crosswarp_blas_status(found[i].state);
    result->wavesCount = found[i].waves;
  }
  __crosswarp_free(found);
  return status;
}

union __crosswarp_lt_scalar {
  uint16_t f16;
  int32_t i32;
  float f32;
  double f64;
};

__CROSSWARP_API union __crosswarp_lt_scalar __crosswarp_lt_read(const struct __crosswarp_lt_problem *problem,
                                                                const void *given) {
  union __crosswarp_lt_scalar scalar;
  __CROSSWARP_CLEAR(scalar);
  if (problem->has_half_scalars) {
    __builtin_memcpy(&scalar, given, sizeof scalar.f16);
    scalar.f32 = __crosswarp_decode_f16(scalar.f16);
  } else {
    __builtin_memcpy(&scalar, given, problem->matmul.scale_type == CUDA_R_64F ? sizeof scalar.f64 : sizeof scalar.f32);
  }
  return scalar;
}

__CROSSWARP_API int __crosswarp_lt_is_zero(union __crosswarp_lt_scalar scalar, int type) {
  if (type == CUDA_R_32I) return scalar.i32 == 0;
  return type == CUDA_R_64F ? scalar.f64 == 0 : scalar.f32 == 0;
}

// Left to choose, hipBLASLt reports a problem that it has no kernel for as an internal error.
// A kernel that splits its sums over a workspace also counts in the engine's memory. Without that, another must do.
__CROSSWARP_API cublasStatus_t __crosswarp_lt_choose(struct __crosswarp_lt_hip_result *best,
                                                     struct __crosswarp_lt_call *call,
                                                     const cublasLtMatmulAlgo_t *given, size_t *workspace_size) {
  int count = 0;
  if (given) {
    __builtin_memcpy(best->algorithm, given->data, sizeof best->algorithm);
    best->workspace = (size_t)given->data[__CROSSWARP_LT_ALGORITHM_WORDS + 1];
  }
  cublasStatus_t status = given ? CUBLAS_STATUS_SUCCESS : __crosswarp_lt_search(call, *workspace_size, 1, best, &count);
  if (status || !best->workspace || __crosswarp_blas_claim(&call->turn)) return status;
  *workspace_size = 0;
  status = __crosswarp_lt_search(call, 0, 1, best, &count);
  if (status != CUBLAS_STATUS_NOT_SUPPORTED) return status;
  return __crosswarp_blas_refuse("a cuBLASLt product that needs a workspace, in a graph or beside another stream's");
}

__CROSSWARP_API cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t matmul, const void *alpha,
                                              const void *a, cublasLtMatrixLayout_t a_layout, const void *b,
                                              cublasLtMatrixLayout_t b_layout, const void *beta, const void *c,
                                              cublasLtMatrixLayout_t c_layout, void *d, cublasLtMatrixLayout_t d_layout,
                                              const cublasLtMatmulAlgo_t *algorithm, void *workspace,
                                              size_t workspace_size, cudaStream_t stream) {
  if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
  struct __crosswarp_lt_problem problem;
  cublasStatus_t status = __crosswarp_lt_restate(&problem, matmul, a_layout, b_layout, c ? c_layout : NULL, d_layout);
  if (status) return status;
  if (!alpha || !beta || (c && !c_layout) || (workspace_size && !workspace) ||
      (problem.has_bias && !problem.matmul.bias) || (problem.has_aux && !problem.matmul.aux) ||
      (algorithm && algorithm->data[__CROSSWARP_LT_ALGORITHM_WORDS] != __CROSSWARP_LT_ALGORITHM_MARK))
    return CUBLAS_STATUS_INVALID_VALUE;
  if (!d_layout->rows || !d_layout->columns) return CUBLAS_STATUS_SUCCESS;
  const union __crosswarp_lt_scalar hip_alpha = __crosswarp_lt_read(&problem, alpha);
  union __crosswarp_lt_scalar hip_beta = __crosswarp_lt_read(&problem, beta);
  if (__crosswarp_lt_is_zero(hip_beta, problem.matmul.scale_type))
    __CROSSWARP_CLEAR(hip_beta); // AMD's kernels read C for a negative zero.
  else if (!c)
    return CUBLAS_STATUS_INVALID_VALUE;
  if (problem.is_swapped) __CROSSWARP_LT_SWAP(a, b);

  struct __crosswarp_lt_call call;
  struct __crosswarp_lt_hip_result best;
  __CROSSWARP_CLEAR(call);
  __CROSSWARP_CLEAR(best);
  status = __crosswarp_lt_connect(&call, (cublasHandle_t)handle, stream);
  if (!status) status = __crosswarp_lt_describe(&call, &problem);
  if (!status) status = __crosswarp_lt_choose(&best, &call, algorithm, &workspace_size);
  if (!status)
    status = __crosswarp_blas_status(
        call.Matmul(call.hip, call.matmul, &hip_alpha, a, call.layouts[0], b, call.layouts[1], &hip_beta, c ? c : d,
                    call.layouts[2], d, call.layouts[3], best.algorithm, workspace, workspace_size, call.turn.stream));
  return __crosswarp_lt_release(&call, status);
}
