// The products that hipBLASLt computes as cuBLASLt does.
//
// hipBLASLt accepts more than it obeys. It stores a matrix's order and multiplies by columns regardless, takes a scalar
// on the device for a vector, and does not compare the matrices' shapes. So only what is checked here reaches it.
#pragma once
#include <crosswarp/libraries/blas/lt_hip_problem.h>
#include <crosswarp/math/formats.h>

// HIP numbers these types as CUDA does. Before ROCm 7, its 8-bit floats are other formats than NVIDIA's.
__CROSSWARP_API int __crosswarp_lt_has_types(const struct __crosswarp_lt_problem *problem) {
  const int a = problem->layouts[0].type, b = problem->layouts[1].type, d = problem->layouts[3].type;
  const int bias = problem->matmul.bias_type, is_wide = d == CUDA_R_32F || d == CUDA_R_16F || d == CUDA_R_16BF;
  if (problem->layouts[2].type != d || (problem->has_aux && problem->matmul.aux_type != d) ||
      (problem->has_bias && bias != d && bias != CUDA_R_32F))
    return 0;
  if (a == CUDA_R_8I)
    return d == CUDA_R_32I && problem->matmul.scale_type == d && problem->matmul.epilogue == CUBLASLT_EPILOGUE_DEFAULT;
  if (__crosswarp_lt_is_fp8(a)) return __crosswarp_lt_is_fp8(b) && is_wide && __crosswarp_has_hip_7();
  if (a == CUDA_R_64F) return d == a && problem->matmul.epilogue == CUBLASLT_EPILOGUE_DEFAULT;
  return (a == CUDA_R_32F || a == CUDA_R_16F || a == CUDA_R_16BF) && (d == a || d == CUDA_R_32F);
}

__CROSSWARP_API int __crosswarp_lt_is_bound(cublasHandle_t handle) {
  return __atomic_load_n(&handle->backends[__CROSSWARP_HIPBLASLT].functions, __ATOMIC_RELAXED) != NULL;
}

__CROSSWARP_API int __crosswarp_lt_is_direct(cublasHandle_t handle, const struct __crosswarp_lt_problem *problem) {
  const cublasLtMatmulDescOpaque_t *m = &problem->matmul;
  const cublasLtMatrixLayoutOpaque_t *c = &problem->layouts[__CROSSWARP_LT_C], *d = c + 1;
  for (const cublasLtMatrixLayoutOpaque_t *layout = problem->layouts; layout <= d; layout++)
    if (layout->order > CUBLASLT_ORDER_ROW || layout->plane_offset || layout->batch_mode || !layout->rows ||
        !layout->columns)
      return 0;
  if (m->pointer_mode || m->c_scale || m->d_scale || m->d_out_scale || m->aux_scale || m->d_amax || m->aux_amax ||
      m->a_scale_mode || m->b_scale_mode || c->order != d->order || problem->has_mask ||
      (d->order && (problem->has_bias || problem->has_aux)) ||
      (problem->has_bias && d->batch_count > 1 && m->bias_stride) || !__crosswarp_lt_has_types(problem))
    return 0;
  if (__crosswarp_lt_is_bound(handle)) return 1;
  __crosswarp_lock(&handle->lock);
  const int is_installed = __crosswarp_blas_library_of(handle, __CROSSWARP_HIPBLASLT) != NULL;
  __crosswarp_unlock(&handle->lock);
  return is_installed;
}

// Finds at least one algorithm, or fails as cuBLASLt does. hipBLASLt may succeed with none.
__CROSSWARP_API cublasStatus_t __crosswarp_lt_search_within(const struct __crosswarp_lt_call *call, uint64_t workspace,
                                                            int wanted, struct __crosswarp_lt_hip_result *results,
                                                            int *count) {
  void *preference = NULL, *const *layouts = call->description->layouts;
  int error = call->hipblaslt->MatmulPreferenceCreate(&preference);
  if (error) return __crosswarp_blas_status(error);
  error = call->hipblaslt->MatmulPreferenceSetAttribute(
      preference, __CROSSWARP_HIPBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &workspace, sizeof workspace);
  if (!error)
    error = call->hipblaslt->MatmulAlgoGetHeuristic(call->hip, call->description->matmul, layouts[0], layouts[1],
                                                    layouts[2], layouts[3], preference, wanted, results, count);
  call->hipblaslt->MatmulPreferenceDestroy(preference);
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

// Leaves *count at zero if hipBLASLt has no kernel.
__CROSSWARP_COLD cublasStatus_t __crosswarp_lt_find_direct(cublasHandle_t handle, cublasLtMatmulDesc_t matmul,
                                                           struct __crosswarp_lt_problem *problem, uint64_t workspace,
                                                           int wanted, cublasLtMatmulHeuristicResult_t *results,
                                                           int *count) {
  struct __crosswarp_lt_hip_result *found =
      (struct __crosswarp_lt_hip_result *)__builtin_calloc((size_t)wanted, sizeof *found);
  struct __crosswarp_lt_call call;
  int found_count = 0;
  if (!found) return CUBLAS_STATUS_ALLOC_FAILED;
  const cublasStatus_t status = __crosswarp_lt_connect(&call, handle, NULL);
  const struct __crosswarp_lt_known *known = status ? NULL : __crosswarp_lt_learn(&call, matmul, problem);
  if (!known || !__crosswarp_lt_give_addresses(&call, known, matmul) ||
      __crosswarp_lt_search(&call, workspace, wanted, found, &found_count))
    found_count = 0;
  for (int i = 0; i < found_count && i < wanted; i++) {
    cublasLtMatmulHeuristicResult_t *result = &results[(*count)++];
    struct __crosswarp_lt_algorithm algorithm = __crosswarp_lt_new_algorithm(__CROSSWARP_LT_DIRECT);
    __builtin_memcpy(algorithm.hip, found[i].algorithm, sizeof algorithm.hip);
    algorithm.workspace = found[i].workspace;
    *result = __crosswarp_lt_result_of(algorithm);
    result->wavesCount = found[i].waves;
  }
  __crosswarp_free(found);
  return (cublasStatus_t)__crosswarp_lt_release(&call, status);
}

// Gives whether there is an algorithm. One that splits its sums over a workspace also counts in the engine's memory.
// Without that, another must do.
__CROSSWARP_API int __crosswarp_lt_choose(struct __crosswarp_lt_hip_result *best, struct __crosswarp_lt_call *call,
                                          const struct __crosswarp_lt_algorithm *given, size_t *workspace_size) {
  int count = 0;
  __CROSSWARP_CLEAR(*best);
  if (given->kind == __CROSSWARP_LT_DIRECT) {
    __builtin_memcpy(best->algorithm, given->hip, sizeof best->algorithm);
    best->workspace = given->workspace;
  } else if (__crosswarp_lt_search(call, *workspace_size, 1, best, &count)) {
    return 0;
  }
  if (!best->workspace || __crosswarp_blas_claim(&call->turn)) return 1;
  *workspace_size = 0;
  return !__crosswarp_lt_search(call, 0, 1, best, &count);
}

__CROSSWARP_API const void *__crosswarp_lt_widened(float *room, const void *scalar, int type) {
  uint16_t bits = 0;
  if (type != CUDA_R_16F) return scalar;
  __builtin_memcpy(&bits, scalar, sizeof bits);
  *room = __crosswarp_decode_f16(bits);
  return room;
}

// Gives a status, or -1 if hipBLASLt has no kernel.
__CROSSWARP_API int __crosswarp_lt_run_known(struct __crosswarp_lt_call *call, const struct __crosswarp_lt_known *known,
                                             cublasLtMatmulDesc_t matmul, struct __crosswarp_lt_operands x,
                                             const struct __crosswarp_lt_algorithm *algorithm, void *workspace,
                                             size_t workspace_size) {
  struct __crosswarp_lt_hip_result best;
  if (!__crosswarp_lt_give_addresses(call, known, matmul) ||
      !__crosswarp_lt_choose(&best, call, algorithm, &workspace_size))
    return -1;
  if (known->layouts[__CROSSWARP_LT_D].order == CUBLASLT_ORDER_ROW) __CROSSWARP_LT_SWAP(x.a, x.b);
  void *const *layouts = call->description->layouts;
  const int type = matmul->scale_type;
  float alpha = 0, beta = 0;
  return __crosswarp_blas_status(call->hipblaslt->Matmul(
      call->hip, call->description->matmul, __crosswarp_lt_widened(&alpha, x.alpha, type), x.a, layouts[0], x.b,
      layouts[1], __crosswarp_lt_widened(&beta, __crosswarp_blas_host_beta(x.beta, type), type), x.c ? x.c : x.d,
      layouts[2], x.d, layouts[3], best.algorithm, workspace, workspace_size, call->turn.stream));
}
