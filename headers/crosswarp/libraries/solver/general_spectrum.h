// The eigenvalues of a general matrix. rocSOLVER has no such solver, so the host's LAPACK finds them.
#pragma once
#include <crosswarp/libraries/solver/wide.h>

__CROSSWARP_API const struct __crosswarp_vendor_library *__crosswarp_lapack(void) {
  static const struct __crosswarp_vendor_library library = {
      "CROSSWARP_LAPACK", "liblapack.so.3", "liblapack.so.3",
      "cusolverDnXgeev needs LAPACK (the package lapack, or Debian's liblapack3), which could not be loaded"};
  return &library;
}

// Packed matrices on the host. A real one's eigenvalues are all the real parts, and then all the imaginary ones.
struct __crosswarp_general_spectrum {
  int type, n, info;
  char *a, *values, *vectors;
};

// A `count` of -1 asks for the best one, in `work`. Fortran takes the lengths of the two jobs last.
__CROSSWARP_COLD void __crosswarp_lapack_geev(__crosswarp_any_function geev, struct __crosswarp_general_spectrum *p,
                                              void *work, int count, void *real_work) {
  const char *const left = "N", *const right = p->vectors ? "V" : "N";
  char *imaginary = p->values + (size_t)p->n * __crosswarp_size_of(p->type);
  const size_t length = 1;
  if (__crosswarp_is_complex(p->type))
    (void)__CROSSWARP_APPLY_TO(geev, left, right, &p->n, p->a, &p->n, p->values, p->a, &p->n, p->vectors, &p->n, work,
                               &count, real_work, &p->info, length, length);
  else
    (void)__CROSSWARP_APPLY_TO(geev, left, right, &p->n, p->a, &p->n, p->values, imaginary, p->a, &p->n, p->vectors,
                               &p->n, work, &count, &p->info, length, length);
}

// LAPACK ends the process at a NaN, so such a matrix is reported as one on which it does not converge.
__CROSSWARP_COLD int __crosswarp_is_finite_matrix(const struct __crosswarp_general_spectrum *p) {
  const size_t count = (size_t)p->n * (size_t)p->n << __crosswarp_is_complex(p->type);
  for (size_t i = 0; i < count; i++)
    if (!__builtin_isfinite(__crosswarp_is_double(p->type) ? ((const double *)(const void *)p->a)[i]
                                                           : (double)((const float *)(const void *)p->a)[i]))
      return 0;
  return 1;
}

// Gives whether there was memory.
__CROSSWARP_COLD int __crosswarp_find_general_spectrum(__crosswarp_any_function geev,
                                                       struct __crosswarp_general_spectrum *p) {
  union {
    float narrow[4];
    double wide[2];
  } best;
  if (!__crosswarp_is_finite_matrix(p)) return p->info = p->n;
  __crosswarp_lapack_geev(geev, p, &best, -1, &best);
  const int count = 4 * p->n + (int)(__crosswarp_is_double(p->type) ? best.wide[0] : (double)best.narrow[0]);
  const size_t size = __crosswarp_size_of(p->type);
  char *work = (char *)__builtin_malloc(((size_t)count + (size_t)p->n) * size);
  if (!work) return 0;
  __crosswarp_lapack_geev(geev, p, work, count, work + (size_t)count * size);
  __crosswarp_free(work);
  return 1;
}

// Waits for the stream.
__CROSSWARP_COLD void __crosswarp_geev(struct __crosswarp_solver *s, int n, const void *a, size_t lda, int value_type,
                                       void *values, void *vectors, size_t step) {
  static __crosswarp_any_function slots[4];
  static const char *const names[] = {"sgeev_", "dgeev_", "cgeev_", "zgeev_"};
  const int is_complex = __crosswarp_is_complex(s->type), letter = __crosswarp_is_double(s->type) + 2 * is_complex;
  const size_t size = __crosswarp_size_of(s->type), column = (size_t)n * size, square = (size_t)n * column;
  cudaStream_t stream = __crosswarp_solver_stream(s);
  cublasStatus_t *status = &s->stage.call.status;
  if (!n) {
    __crosswarp_solver_succeed(s);
    return;
  }
  if (!__atomic_load_n(&slots[letter], __ATOMIC_ACQUIRE) &&
      __crosswarp_bind_vendor(&slots[letter], __crosswarp_lapack(), names[letter])) {
    *status = CUBLAS_STATUS_NOT_INITIALIZED;
    return;
  }
  char *memory = (char *)__builtin_calloc(1, (vectors ? 2 : 1) * square + 2 * column);
  if (!memory) {
    *status = CUBLAS_STATUS_ALLOC_FAILED;
    return;
  }
  struct __crosswarp_general_spectrum p = {
      s->type, n, 0, memory, memory + square, vectors ? memory + square + 2 * column : NULL};
  __crosswarp_blas_cuda(&s->stage,
                        cudaMemcpy2DAsync(p.a, column, a, lda * size, column, (size_t)n, cudaMemcpyDefault, stream) ||
                            cudaStreamSynchronize(stream));
  if (!*status && !__crosswarp_find_general_spectrum(__atomic_load_n(&slots[letter], __ATOMIC_RELAXED), &p))
    *status = CUBLAS_STATUS_ALLOC_FAILED;
  int failed = 0;
  const size_t spread = value_type == s->type ? 1 : 2; // Complex values of a real matrix have their parts side by side.
  for (size_t part = 0; !*status && part < (is_complex ? 1U : 2U); part++)
    failed |= (int)cudaMemcpy2DAsync((char *)values + part * (spread == 1 ? column : size), spread * size,
                                     p.values + part * column, size, size, (size_t)n, cudaMemcpyDefault, stream);
  if (!*status && vectors)
    failed |=
        (int)cudaMemcpy2DAsync(vectors, step * size, p.vectors, column, column, (size_t)n, cudaMemcpyDefault, stream);
  if (!*status && s->info) failed |= (int)cudaMemcpyAsync(s->info, &p.info, sizeof p.info, cudaMemcpyDefault, stream);
  if (!*status) __crosswarp_blas_cuda(&s->stage, cudaStreamSynchronize(stream) || failed);
  __crosswarp_free(memory);
}

// clang-format off
// As in cuSOLVER, there are no left eigenvectors.
#define __CROSSWARP_X_GEEV(Data) \
  (cusolverEigMode_t, left, __left == CUSOLVER_EIG_MODE_NOVECTOR) __CROSSWARP_LA_JOBZ __CROSSWARP_X_SIZE(n) __CROSSWARP_X_MATRIX(Data, a, __n) \
  (cudaDataType, w_type, (int)__w_type == __type || __w_type == (__crosswarp_is_double(__type) ? CUDA_C_64F : CUDA_C_32F))(Data *, w) \
  (cudaDataType, vl_type) __CROSSWARP_LA_VECTORS(Data, int64_t, vl, 0, __n) __CROSSWARP_X_VECTORS(Data, vr, __jobz, __n)
__CROSSWARP_X_SIZED(geev, __CROSSWARP_X_GEEV, , __n,
  __crosswarp_geev(s, (int)__n, __a, (size_t)__lda, (int)__w_type, __w, __jobz ? __vr : NULL, (size_t)__ldvr))
// clang-format on
