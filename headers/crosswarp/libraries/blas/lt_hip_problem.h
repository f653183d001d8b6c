// A product of cuBLASLt in hipBLASLt's descriptors, which each engine keeps for the next call.
#pragma once
#include <crosswarp/libraries/blas/lt_algorithms.h>

#define __CROSSWARP_LT_SWAP(a, b)                                                                                      \
  do {                                                                                                                 \
    __typeof__(a) __kept = (a);                                                                                        \
    (a) = (b);                                                                                                         \
    (b) = __kept;                                                                                                      \
  } while (0)

// A matrix stored by rows is its transpose stored by columns, and the transpose of AB is the product of B's and A's.
// All the types are real, so CUBLAS_OP_C is CUBLAS_OP_T. hipBLASLt computes in single precision at least.
__CROSSWARP_API void __crosswarp_lt_restate(struct __crosswarp_lt_problem *problem) {
  cublasLtMatmulDescOpaque_t *matmul = &problem->matmul;
  cublasLtMatrixLayoutOpaque_t *a = problem->layouts, *b = a + 1, *d = a + 3;
  if (matmul->scale_type == CUDA_R_16F)
    problem->hip_compute_type = __CROSSWARP_HIPBLAS_COMPUTE_32F, matmul->scale_type = CUDA_R_32F;
  matmul->transa = (matmul->transa != CUBLAS_OP_N) != (a->order != d->order);
  matmul->transb = (matmul->transb != CUBLAS_OP_N) != (b->order != d->order);
  for (int i = 0; i < __CROSSWARP_LT_MATRICES; i++)
    if (a[i].order == CUBLASLT_ORDER_ROW) __CROSSWARP_LT_SWAP(a[i].rows, a[i].columns);
  if (d->order != CUBLASLT_ORDER_ROW) return;
  __CROSSWARP_LT_SWAP(*a, *b);
  __CROSSWARP_LT_SWAP(matmul->transa, matmul->transb);
}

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

struct __crosswarp_lt_hip_result {
  uint64_t algorithm[3];
  size_t workspace;
  int state;
  float waves;
  int reserved[4];
};

// clang-format off
#define __CROSSWARP_LT_FUNCTIONS(X) \
  X(MatrixLayoutCreate, void **, int, uint64_t, uint64_t, int64_t) \
  X(MatrixLayoutSetAttribute, void *, int, const void *, size_t) \
  X(MatmulDescCreate, void **, int, int) \
  X(MatmulDescSetAttribute, void *, int, const void *, size_t) \
  X(MatmulPreferenceCreate, void **) \
  X(MatmulPreferenceSetAttribute, void *, int, const void *, size_t) \
  X(MatmulPreferenceDestroy, void *) \
  X(MatmulAlgoGetHeuristic, void *, void *, void *, void *, void *, void *, void *, int, \
    struct __crosswarp_lt_hip_result *, int *) \
  X(Matmul, void *, void *, const void *, const void *, void *, const void *, void *, const void *, const void *, \
    void *, void *, void *, const void *, void *, size_t, cudaStream_t)
// clang-format on

struct __crosswarp_hipblaslt {
#define __CROSSWARP_FUNCTION(name, ...) int (*name)(__VA_ARGS__);
  __CROSSWARP_LT_FUNCTIONS(__CROSSWARP_FUNCTION)
#undef __CROSSWARP_FUNCTION
};

// A problem as hipBLASLt knows it.
struct __crosswarp_lt_call {
  const struct __crosswarp_hipblaslt *hipblaslt;
  struct __crosswarp_blas_turn turn;
  void *hip;
  struct __crosswarp_lt_description *description;
};

// Gives null if one is missing.
__CROSSWARP_COLD const void *__crosswarp_lt_bind(void *library) {
  struct __crosswarp_hipblaslt found;
#define __CROSSWARP_FUNCTION(name, ...)                                                                                \
  found.name = (__typeof__(found.name))__crosswarp_required_function(library, "hipblasLt" #name);                      \
  if (!found.name) return NULL;
  __CROSSWARP_LT_FUNCTIONS(__CROSSWARP_FUNCTION)
#undef __CROSSWARP_FUNCTION
  return __crosswarp_remember(__CROSSWARP_LIBRARY_FUNCTIONS, library, __CROSSWARP_NO_DEVICE, &found, sizeof found);
}

__CROSSWARP_API cublasStatus_t __crosswarp_lt_connect(struct __crosswarp_lt_call *call, cublasHandle_t handle,
                                                      cudaStream_t stream) {
  struct __crosswarp_blas_backend *backend = &handle->backends[__CROSSWARP_HIPBLASLT];
  const cublasStatus_t status = __crosswarp_blas_begin_turn(&call->turn, handle, __CROSSWARP_HIPBLASLT, stream);
  if (status) return status;
  if (!backend->functions)
    __atomic_store_n(&backend->functions, __crosswarp_lt_bind(backend->loaded.library), __ATOMIC_RELAXED);
  call->hip = call->turn.engine->hip, call->hipblaslt = (const struct __crosswarp_hipblaslt *)backend->functions;
  return call->hipblaslt ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_SUPPORTED;
}

__CROSSWARP_API int __crosswarp_lt_describe_layout(const struct __crosswarp_lt_call *call, void **made,
                                                   const cublasLtMatrixLayoutOpaque_t *layout) {
  int error = call->hipblaslt->MatrixLayoutCreate(made, layout->type, layout->rows, layout->columns, layout->step);
  if (!error)
    error = call->hipblaslt->MatrixLayoutSetAttribute(*made, __CROSSWARP_HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
                                                      &layout->batch_count, sizeof layout->batch_count);
  if (!error)
    error = call->hipblaslt->MatrixLayoutSetAttribute(*made, __CROSSWARP_HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
                                                      &layout->batch_stride, sizeof layout->batch_stride);
  return error;
}

// A product's descriptors as the program gave them, but for the addresses in them, and what their checks found.
struct __crosswarp_lt_known {
  cublasLtMatmulDescOpaque_t matmul;
  cublasLtMatrixLayoutOpaque_t layouts[__CROSSWARP_LT_MATRICES];
  int has_bias, has_aux;
};

__CROSSWARP_API void __crosswarp_lt_blank_addresses(cublasLtMatmulDescOpaque_t *matmul, const void *any) {
  matmul->bias = matmul->aux = NULL;
  matmul->a_scale = matmul->a_scale ? any : NULL, matmul->b_scale = matmul->b_scale ? any : NULL;
}

// Finds the product's place among the engine's descriptions. Gives what is known of it, or null.
__CROSSWARP_API const struct __crosswarp_lt_known *__crosswarp_lt_recall(struct __crosswarp_lt_call *call,
                                                                         cublasLtMatmulDescOpaque_t matmul,
                                                                         const cublasLtMatrixLayout_t *layouts) {
  size_t hash = (size_t)matmul.epilogue * 4 + (size_t)matmul.transa * 2 + (size_t)matmul.transb;
  for (int i = 0; i < 2; i++) hash = (hash * 1000003 + layouts[i]->rows) * 1000003 + layouts[i]->columns;
  call->description = &call->turn.engine->descriptions[hash % __CROSSWARP_LT_DESCRIPTIONS];
  const struct __crosswarp_lt_known *known = (const struct __crosswarp_lt_known *)call->description->known;
  __crosswarp_lt_blank_addresses(&matmul, call->hip);
  const size_t size = sizeof matmul, layout_size = sizeof **layouts;
  if (!known || __builtin_memcmp((const void *)&known->matmul, (const void *)&matmul, size) != 0) return NULL;
  for (int i = 0; i < __CROSSWARP_LT_MATRICES; i++)
    if (__builtin_memcmp((const void *)&known->layouts[i], (const void *)layouts[i], layout_size) != 0) return NULL;
  return known;
}

#define __CROSSWARP_LT_SET(name, value)                                                                                \
  call->hipblaslt->MatmulDescSetAttribute(call->description->matmul, __CROSSWARP_HIPBLASLT_MATMUL_DESC_##name,         \
                                          (const void *)&(value), sizeof(value))

// Gives whether hipBLASLt took all but the addresses.
__CROSSWARP_COLD int __crosswarp_lt_describe(const struct __crosswarp_lt_call *call,
                                             struct __crosswarp_lt_problem problem) {
  const cublasLtMatmulDescOpaque_t *matmul = &problem.matmul;
  __crosswarp_lt_restate(&problem);
  const int32_t transa = matmul->transa ? __CROSSWARP_HIPBLAS_OP_T : __CROSSWARP_HIPBLAS_OP_N;
  const int32_t transb = matmul->transb ? __CROSSWARP_HIPBLAS_OP_T : __CROSSWARP_HIPBLAS_OP_N;
  if (call->hipblaslt->MatmulDescCreate(&call->description->matmul, problem.hip_compute_type, matmul->scale_type))
    return 0;
  for (int i = 0; i < __CROSSWARP_LT_MATRICES; i++)
    if (__crosswarp_lt_describe_layout(call, &call->description->layouts[i], &problem.layouts[i])) return 0;
  const int is_batch = problem.layouts[__CROSSWARP_LT_D].batch_count > 1;
  return !(__CROSSWARP_LT_SET(TRANSA, transa) || __CROSSWARP_LT_SET(TRANSB, transb) ||
           __CROSSWARP_LT_SET(EPILOGUE, matmul->epilogue) ||
           (problem.has_bias && __CROSSWARP_LT_SET(BIAS_DATA_TYPE, matmul->bias_type)) ||
           (problem.has_aux && __CROSSWARP_LT_SET(EPILOGUE_AUX_LD, matmul->aux_step)) ||
           (problem.has_aux && is_batch && __CROSSWARP_LT_SET(EPILOGUE_AUX_BATCH_STRIDE, matmul->aux_stride)));
}

// `problem` is what the checks made of `given`. Gives null if hipBLASLt does not take it.
__CROSSWARP_COLD const struct __crosswarp_lt_known *__crosswarp_lt_learn(struct __crosswarp_lt_call *call,
                                                                         cublasLtMatmulDesc_t given,
                                                                         struct __crosswarp_lt_problem *problem) {
  cublasLtMatrixLayoutOpaque_t *a = problem->layouts;
  const cublasLtMatrixLayout_t layouts[] = {a, a + 1, a + 2, a + 3};
  const struct __crosswarp_lt_known *recalled = __crosswarp_lt_recall(call, *given, layouts);
  if (recalled) return recalled;
  __crosswarp_lt_forget(call->description, call->turn.handle->backends[__CROSSWARP_HIPBLASLT].loaded.library);
  struct __crosswarp_lt_known *known =
      __crosswarp_lt_describe(call, *problem) ? (struct __crosswarp_lt_known *)__builtin_malloc(sizeof *known) : NULL;
  if (!known) return NULL;
  __builtin_memcpy(&known->matmul, given, sizeof *given);
  __builtin_memcpy(known->layouts, a, sizeof known->layouts);
  __crosswarp_lt_blank_addresses(&known->matmul, call->hip);
  known->has_bias = problem->has_bias, known->has_aux = problem->has_aux;
  call->description->known = known;
  return known;
}

// Gives whether hipBLASLt took the addresses.
__CROSSWARP_API int __crosswarp_lt_give_addresses(const struct __crosswarp_lt_call *call,
                                                  const struct __crosswarp_lt_known *known,
                                                  cublasLtMatmulDesc_t given) {
  // A program may give these after a search, but hipBLASLt searches for an empty problem if they are null.
  const void *bias = given->bias ? given->bias : call->hip, *aux = given->aux ? given->aux : call->hip;
  const void *a_scale = given->a_scale, *b_scale = given->b_scale;
  if (known->layouts[__CROSSWARP_LT_D].order == CUBLASLT_ORDER_ROW) __CROSSWARP_LT_SWAP(a_scale, b_scale);
  return !((known->has_bias && __CROSSWARP_LT_SET(BIAS_POINTER, bias)) ||
           (known->has_aux && __CROSSWARP_LT_SET(EPILOGUE_AUX_POINTER, aux)) ||
           (a_scale && __CROSSWARP_LT_SET(A_SCALE_POINTER, a_scale)) ||
           (b_scale && __CROSSWARP_LT_SET(B_SCALE_POINTER, b_scale)));
}
#undef __CROSSWARP_LT_SET

// Passes on a status, or -1.
__CROSSWARP_API int __crosswarp_lt_release(struct __crosswarp_lt_call *call, int outcome) {
  const cublasStatus_t status = outcome < 0 ? CUBLAS_STATUS_SUCCESS : (cublasStatus_t)outcome;
  const cublasStatus_t ended = call->turn.handle ? __crosswarp_blas_end_turn(&call->turn, status) : status;
  return ended ? (int)ended : outcome;
}
