// A mock of hipBLAS 2, or of hipBLAS 3 with -DHIPBLAS_3. It computes products, and logs a routine of each other kind.
#include "mock.h"
#include <stddef.h>

struct handle {
  void *stream, *scratch;
  size_t size, need;
  int is_asking, pointer_mode, atomics_mode, math_mode;
};

// rocBLAS's own functions. While a handle is asking, a routine only notes how much scratch memory it needs.
#define ANSWER(given, bytes)                                                                                           \
  if (((struct handle *)(given))->is_asking) return ((struct handle *)(given))->need = (bytes), 0

int rocblas_get_device_memory_size(struct handle *handle, size_t *size) { return *size = handle->size, 0; }

int rocblas_set_workspace(struct handle *handle, void *scratch, size_t size) {
  return handle->scratch = scratch, handle->size = size, 0;
}

int rocblas_set_math_mode(struct handle *handle, int mode) {
  handle->math_mode = mode;
  LOG("math_mode %d;", mode);
  return 0;
}

int rocblas_start_device_memory_size_query(struct handle *handle) { return handle->is_asking++; }
int rocblas_stop_device_memory_size_query(struct handle *handle, size_t *size) {
  return *size = handle->need, --handle->is_asking;
}

int hipblasCreate(struct handle **handle) {
  if (mock_status) return outcome();
  *handle = make(sizeof **handle);
  (*handle)->size = 1 << 16;
  LOG("Create;");
  return 0;
}

int hipblasDestroy(struct handle *handle) { return unmake(handle); }

int hipblasSetStream(struct handle *handle, void *stream) {
  handle->stream = stream;
  return 0;
}

int hipblasSetPointerMode(struct handle *handle, int mode) {
  handle->pointer_mode = mode;
  LOG("SetPointerMode %d;", mode);
  return 0;
}

int hipblasSetAtomicsMode(struct handle *handle, int mode) {
  handle->atomics_mode = mode;
  LOG("SetAtomicsMode %d;", mode);
  return 0;
}

int hipblasGetStream(struct handle *handle, void **stream) { return *stream = handle->stream, 0; }
int hipblasGetPointerMode(struct handle *handle, int *mode) { return *mode = handle->pointer_mode, 0; }
int hipblasGetAtomicsMode(struct handle *handle, int *mode) { return *mode = handle->atomics_mode, 0; }
int rocblas_get_math_mode(struct handle *handle, int *mode) { return *mode = handle->math_mode, 0; }

// These two need n bytes, and tell their stream and scratch memory in place of a result.
static int tell(struct handle *handle, int n, void *result) {
  ANSWER(handle, (size_t)n);
  memcpy(result, handle, offsetof(struct handle, need));
  return outcome();
}

int hipblasSasum(struct handle *handle, int n, const float *x, int incx, float *result) {
  (void)x, (void)incx;
  return tell(handle, n, result);
}

int hipblasDgemm(struct handle *handle, int transa, int transb, int m, int n, int k, const double *alpha,
                 const double *a, int lda, const double *b, int ldb, const double *beta, double *c, int ldc) {
  (void)transa, (void)transb, (void)m, (void)k, (void)alpha, (void)a, (void)lda, (void)b, (void)ldb, (void)beta,
      (void)ldc;
  return tell(handle, n, c);
}

#define NUMBER(pointer) (long)(intptr_t)(pointer)

int hipblasZtrsm(void *handle, int side, int uplo, int trans, int diag, int m, int n, const void *alpha, const void *a,
                 int lda, void *b, int ldb) {
  ANSWER(handle, 0);
  LOG("Ztrsm %d %d %d %d %d %d %ld %ld %d %ld %d;", side, uplo, trans, diag, m, n, NUMBER(alpha), NUMBER(a), lda,
      NUMBER(b), ldb);
  return outcome();
}

int hipblasDaxpy_64(void *handle, int64_t n, const void *alpha, const void *x, int64_t incx, void *y, int64_t incy) {
  ANSWER(handle, 0);
  LOG("Daxpy_64 %ld %ld %ld %ld %ld %ld;", n, NUMBER(alpha), NUMBER(x), incx, NUMBER(y), incy);
  return outcome();
}

int hipblasSgetrsBatched(void *handle, int trans, int n, int nrhs, void *a, int lda, const int *pivots, void *b,
                         int ldb, int *info, int count) {
  ANSWER(handle, 0);
  LOG("SgetrsBatched %d %d %d %ld %d %ld %ld %d %ld %d;", trans, n, nrhs, NUMBER(a), lda, NUMBER(pivots), NUMBER(b),
      ldb, NUMBER(info), count);
  return outcome();
}

#ifdef HIPBLAS_3
#define TYPED(name) name
#define TYPED_64(name) name##_64
int hipblasLtCreate(void) { abort(); } // Shows that rocBLAS links hipBLASLt.
#else
// The plain names take other numbers for the types.
#define TYPED(name) name##_v2
#define TYPED_64(name) name##_v2_64
int hipblasDotEx(void) { abort(); }
int hipblasGemmEx(void) { abort(); }
int hipblasGemmStridedBatchedEx(void) { abort(); }
#endif

int TYPED(hipblasDotEx)(void *handle, int n, const void *x, int x_type, int incx, const void *y, int y_type, int incy,
                        void *result, int result_type, int execution_type) {
  ANSWER(handle, 0);
  LOG("DotEx %d %ld %d %d %ld %d %d %ld %d %d;", n, NUMBER(x), x_type, incx, NUMBER(y), y_type, incy, NUMBER(result),
      result_type, execution_type);
  return outcome();
}

enum { COMPUTE_16F = 0, COMPUTE_32F = 2, COMPUTE_64F = 7, GEMM_DEFAULT = 160, NOT_SUPPORTED = 7 };

int TYPED(hipblasGemmStridedBatchedEx)(struct handle *handle, int transa, int transb, int m, int n, int k,
                                       const void *alpha, const void *a, int a_type, int lda, int64_t stride_a,
                                       const void *b, int b_type, int ldb, int64_t stride_b, const void *beta, void *c,
                                       int c_type, int ldc, int64_t stride_c, int count, int compute, int algorithm) {
  ANSWER(handle, 0);
  if ((compute != COMPUTE_16F && compute != COMPUTE_32F && compute != COMPUTE_64F) || algorithm != GEMM_DEFAULT)
    return NOT_SUPPORTED;
  if (handle->pointer_mode) abort(); // rocBLAS would wait for the stream.
  const int scale = compute == COMPUTE_16F ? R_16F : compute == COMPUTE_32F ? R_32F : R_64F;
  hipStreamSynchronize(handle->stream);
  for (int i = 0; i < count; i++)
    multiply(read_element(alpha, scale, 0), transa,
             download(a, i * stride_a, a_type, transa == OP_N ? m : k, transa == OP_N ? k : m, lda), transb,
             download(b, i * stride_b, b_type, transb == OP_N ? k : n, transb == OP_N ? n : k, ldb),
             read_element(beta, scale, 0), download(c, i * stride_c, c_type, m, n, ldc),
             download(c, i * stride_c, c_type, m, n, ldc), NULL, -INFINITY);
  return outcome();
}

int TYPED_64(hipblasGemmStridedBatchedEx)(struct handle *handle, int transa, int transb, int64_t m, int64_t n,
                                          int64_t k, const void *alpha, const void *a, int a_type, int64_t lda,
                                          int64_t stride_a, const void *b, int b_type, int64_t ldb, int64_t stride_b,
                                          const void *beta, void *c, int c_type, int64_t ldc, int64_t stride_c,
                                          int64_t count, int compute, int algorithm) {
  return TYPED(hipblasGemmStridedBatchedEx)(handle, transa, transb, (int)m, (int)n, (int)k, alpha, a, a_type, (int)lda,
                                            stride_a, b, b_type, (int)ldb, stride_b, beta, c, c_type, (int)ldc,
                                            stride_c, (int)count, compute, algorithm);
}

static void *entry(struct handle *handle, void *const *array, int64_t index) {
  void *pointer = NULL;
  if (hipStreamSynchronize(handle->stream) ||
      hipMemcpy((void *)&pointer, (const void *)(array + index), sizeof pointer, ANY_DIRECTION))
    abort();
  return pointer;
}

int TYPED_64(hipblasGemmBatchedEx)(struct handle *handle, int transa, int transb, int64_t m, int64_t n, int64_t k,
                                   const void *alpha, void *const *a, int a_type, int64_t lda, void *const *b,
                                   int b_type, int64_t ldb, const void *beta, void *const *c, int c_type, int64_t ldc,
                                   int64_t count, int compute, int algorithm) {
  int status = 0;
  for (int64_t i = 0; i < count && !status; i++)
    status = TYPED_64(hipblasGemmStridedBatchedEx)(handle, transa, transb, m, n, k, alpha, entry(handle, a, i), a_type,
                                                   lda, 0, entry(handle, b, i), b_type, ldb, 0, beta,
                                                   entry(handle, c, i), c_type, ldc, 0, 1, compute, algorithm);
  return status;
}

// Takes A to be diagonal and on the left.
int hipblasStrsmStridedBatched_64(struct handle *handle, int side, int uplo, int trans, int diag, int64_t m, int64_t n,
                                  const float *alpha, const float *a, int64_t lda, int64_t stride_a, float *b,
                                  int64_t ldb, int64_t stride_b, int64_t count) {
  ANSWER(handle, 0);
  LOG("StrsmStridedBatched_64 %d %d %d %d;", side, uplo, trans, diag);
  if (handle->pointer_mode || hipStreamSynchronize(handle->stream)) abort();
  for (int64_t i = 0; i < count; i++) {
    const struct matrix divisors = download(a, i * stride_a, R_32F, m, m, lda),
                        x = download(b, i * stride_b, R_32F, m, n, ldb);
    for (int64_t row = 0; row < m; row++)
      for (int64_t column = 0; column < n; column++)
        ((float *)x.host)[row + column * ldb] *= *alpha / (float)element(&divisors, OP_N, row, row);
    if (hipMemcpy(x.device, x.host, bytes_of(&x), ANY_DIRECTION)) abort();
    free(divisors.host), free(x.host);
  }
  return outcome();
}

// Gives each matrix's first element as its `info`, and negates it.
int hipblasSgetrfStridedBatched(struct handle *handle, int n, float *a, int lda, int64_t stride, int *pivots,
                                int64_t pivot_stride, int *info, int count) {
  ANSWER(handle, 0);
  LOG("SgetrfStridedBatched %d %d %ld %ld %ld;", n, lda, stride, NUMBER(pivots), pivot_stride);
  hipStreamSynchronize(handle->stream);
  for (int i = 0; i < count; i++) {
    float first = 0;
    if (hipMemcpy(&first, a + i * stride, sizeof first, ANY_DIRECTION)) abort();
    info[i] = (int)first, first = -first;
    if (hipMemcpy(a + i * stride, &first, sizeof first, ANY_DIRECTION)) abort();
  }
  return outcome();
}

// Only logs, so B is its own solution.
int hipblasStrsm_64(struct handle *handle, int side, int uplo, int trans, int diag, int64_t m, int64_t n,
                    const float *alpha, const float *a, int64_t lda, float *b, int64_t ldb) {
  (void)a, (void)b;
  ANSWER(handle, 0);
  if (handle->pointer_mode) abort();
  LOG("Strsm_64 %d %d %d %d %ld %ld %g %ld %ld;", side, uplo, trans, diag, m, n, *alpha, lda, ldb);
  return outcome();
}

int TYPED(hipblasGemmEx)(struct handle *handle, int transa, int transb, int m, int n, int k, const void *alpha,
                         const void *a, int a_type, int lda, const void *b, int b_type, int ldb, const void *beta,
                         void *c, int c_type, int ldc, int compute, int algorithm) {
  return TYPED(hipblasGemmStridedBatchedEx)(handle, transa, transb, m, n, k, alpha, a, a_type, lda, 0, b, b_type, ldb,
                                            0, beta, c, c_type, ldc, 0, 1, compute, algorithm);
}

int hipblasSgemmStridedBatched(struct handle *handle, int transa, int transb, int m, int n, int k, const float *alpha,
                               const float *a, int lda, int64_t stride_a, const float *b, int ldb, int64_t stride_b,
                               const float *beta, float *c, int ldc, int64_t stride_c, int count) {
  return TYPED(hipblasGemmStridedBatchedEx)(handle, transa, transb, m, n, k, alpha, a, R_32F, lda, stride_a, b, R_32F,
                                            ldb, stride_b, beta, c, R_32F, ldc, stride_c, count, COMPUTE_32F,
                                            GEMM_DEFAULT);
}

int hipblasSgemm(struct handle *handle, int transa, int transb, int m, int n, int k, const float *alpha, const float *a,
                 int lda, const float *b, int ldb, const float *beta, float *c, int ldc) {
  return hipblasSgemmStridedBatched(handle, transa, transb, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc, 0, 1);
}

int hipblasHgemm(struct handle *handle, int transa, int transb, int m, int n, int k, const void *alpha, const void *a,
                 int lda, const void *b, int ldb, const void *beta, void *c, int ldc) {
  return TYPED(hipblasGemmEx)(handle, transa, transb, m, n, k, alpha, a, R_16F, lda, b, R_16F, ldb, beta, c, R_16F, ldc,
                              COMPUTE_16F, GEMM_DEFAULT);
}
