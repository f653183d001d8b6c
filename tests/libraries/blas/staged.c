// Level 3 calls give right results though hipBLAS never gets scalars on the device, for which rocBLAS would wait.
// The mock aborts if it does, and has no trsmBatched or getrfBatched.
#include "harness.h"
#include <cublas_v2.h>
#include <math.h>

static cublasHandle_t handle;
static float *alpha, *beta, *a, *b, *c;

// A and B are columns of two, and C has a third row that must stay.
static void set(float first, float second, float old) {
  *alpha = first, *beta = second;
  a[0] = 1, a[1] = 2, b[0] = 10, b[1] = 100;
  for (int i = 0; i < 6; i++) c[i] = i % 3 == 2 ? 7 : old;
}

#define RESULT(...) expect_result((const float[]){__VA_ARGS__}, __LINE__)
static void expect_result(const float *wanted, int line) {
  OK(cudaDeviceSynchronize());
  for (int i = 0; i < 6; i++) expect(c[i] == (i % 3 == 2 ? 7 : wanted[i - i / 3]), 1, "an element's rightness", line);
}

static cublasStatus_t multiply(int ldc) {
  return cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, 2, 2, 1, alpha, a, 2, b, 2, beta, c, ldc);
}

static void products(void) {
  set(2, 3, 1);
  OK(multiply(3));
  RESULT(23, 43, 203, 403);
  set(2, 0, NAN);
  OK(multiply(3));
  RESULT(20, 40, 200, 400);
  set(0, 3, 1), a[0] = NAN;
  OK(multiply(3));
  RESULT(3, 3, 3, 3);
  EQ(multiply(1), CUBLAS_STATUS_INVALID_VALUE);
  mock_status = 7;
  EQ(multiply(3), CUBLAS_STATUS_NOT_SUPPORTED);
  RESULT(3, 3, 3, 3);

  float **lists = managed(6 * sizeof *lists);
  lists[0] = lists[1] = a, lists[2] = b, lists[3] = b + 1, lists[4] = c + 3, lists[5] = c;
  set(2, 3, 1);
  OK(cublasSgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 1, 1, alpha, (const float **)lists, 2,
                        (const float **)lists + 2, 1, beta, lists + 4, 3, 2));
  RESULT(203, 403, 23, 43);
}

// The product of halves is beyond their range until it is scaled.
static void halves(void) {
  _Float16 *x = managed(2 * sizeof *x);
  x[0] = 1024, x[1] = 1, *alpha = 1.0f / 1024, *beta = 2;
  OK(cublasSgemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, alpha, x, CUDA_R_16F, 1, x, CUDA_R_16F, 1, beta, x + 1,
                   CUDA_R_16F, 1));
  OK(cudaDeviceSynchronize());
  EQ(x[1], 1026);
}

static void triangles(void) {
  set(2, 3, 1);
  OK(cublasSsyrk(handle, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, 2, 1, alpha, a, 2, beta, c, 3));
  RESULT(5, 7, 1, 11);
  set(2, 3, 1);
  OK(cublasSsyr2k(handle, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_T, 2, 1, alpha, a, 1, b, 1, beta, c, 3));
  RESULT(43, 1, 243, 803);
  set(2, 0, 5), mock_log[0] = 0;
  OK(cublasStrsm(handle, CUBLAS_SIDE_RIGHT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_T, CUBLAS_DIAG_UNIT, 2, 1, alpha, a, 4, c,
                 3));
  LOGGED("Strsm_64 142 122 112 132 2 1 1 4 3;");
  RESULT(10, 10, 5, 5);
}

static void large_solve(void) {
  enum { ORDER = 65 };
  float *matrix = managed(sizeof *matrix * ORDER * ORDER), *x = managed(sizeof *x * 2 * ORDER);
  float **lists = managed(4 * sizeof *lists);
  lists[0] = lists[1] = matrix, lists[2] = x + ORDER, lists[3] = x;
  for (int i = 0; i < ORDER; i++) matrix[i * ORDER + i] = 2;
  for (int i = 0; i < 2 * ORDER; i++) x[i] = (float)i;
  *alpha = 6;
  for (int mode = CUBLAS_POINTER_MODE_HOST; mode <= CUBLAS_POINTER_MODE_DEVICE; mode++) {
    OK(cublasSetPointerMode(handle, mode));
    OK(cublasStrsmBatched(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, ORDER, 1,
                          alpha, (const float **)lists, ORDER, lists + 2, ORDER, 2));
    LOGGED("StrsmStridedBatched_64 141 122 111 131;");
  }
  OK(cudaDeviceSynchronize());
  for (int i = 0; i < 2 * ORDER; i++) EQ(x[i], 9 * i);

  int info = 0;
  OK(cublasSgetrfBatched(handle, ORDER, lists, ORDER, NULL, &info, 1) || cudaDeviceSynchronize());
  LOGGED("SgetrfStridedBatched 65 65 4225 0 65;");
  EQ(info, 2), EQ(matrix[0], -2), EQ(matrix[ORDER + 1], 2);
}

// With no memory for the product, hipBLAS gets the call as it is. The mock's Dgemm computes nothing.
static void too_large(void) {
  double *x = managed(64);
  mock_log[0] = 0;
  OK(cublasDgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1 << 30, 1 << 15, 1, x, x, 1 << 30, x, 1, x, x, 1 << 30));
  LOGGED("SetPointerMode 1;");
  OK(cudaGetLastError());
}

static void start(void) {
  OK(cublasCreate(&handle) || cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  alpha = managed(12 * sizeof *alpha), beta = alpha + 1, a = alpha + 2, b = alpha + 4, c = alpha + 6;
}

int main(void) {
  start();
  products();
  halves();
  OK(cublasDestroy(handle) || cudaDeviceReset()); // The kernels outlast it.
  start();
  triangles();
  large_solve();
  too_large();
  OK(cublasDestroy(handle));
  return verdict();
}
