// cuBLAS's calls reach hipBLAS with AMD's numbers, and in the handle's state.
#include "harness.h"
#include <cublas_v2.h>

// The mock only logs these addresses.
#define AT(number) ((void *)(number))

static cublasHandle_t handle;

static cublasStatus_t solve(int side, int uplo, int trans, int diag) {
  return cublasZtrsm(handle, side, uplo, trans, diag, 1, 2, AT(3), AT(4), 5, AT(6), 7);
}

static void arguments(void) {
  OK(solve(CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT));
  LOGGED("Create;SetPointerMode 0;SetAtomicsMode 0;Ztrsm 141 122 111 131 1 2 3 4 5 6 7;");
  OK(solve(CUBLAS_SIDE_RIGHT, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_C, CUBLAS_DIAG_UNIT));
  LOGGED("Ztrsm 142 121 113 132 1 2 3 4 5 6 7;");
  OK(cublasDaxpy_v2_64(handle, 5000000000, AT(1), AT(2), -6000000000, AT(3), 4));
  LOGGED("Daxpy_64 5000000000 1 2 -6000000000 3 4;");
  OK(cublasDotEx(handle, 9, AT(8), CUDA_R_16BF, 7, AT(6), CUDA_R_16F, 5, AT(4), CUDA_R_64F, CUDA_R_32F));
  LOGGED("DotEx 9 8 14 7 6 2 5 4 1 0;");
  OK(cublasSgetrsBatched(handle, CUBLAS_OP_T, 1, 2, AT(3), 4, AT(5), AT(6), 7, AT(8), 9));
  LOGGED("SgetrsBatched 112 1 2 3 4 5 6 7 8 9;");

  EQ(solve(2, 0, 0, 0), CUBLAS_STATUS_INVALID_VALUE);
  EQ(solve(0, CUBLAS_FILL_MODE_FULL, 0, 0), CUBLAS_STATUS_INVALID_VALUE);
  EQ(solve(0, 0, 111, 0), CUBLAS_STATUS_INVALID_VALUE);
  EQ(solve(0, 0, 0, -1), CUBLAS_STATUS_INVALID_VALUE);
  EQ(solve(0, 0, CUBLAS_OP_CONJG, 0), CUBLAS_STATUS_NOT_SUPPORTED);
  EQ(cublasSgetrsBatched(handle, CUBLAS_OP_T, 1, 2, AT(3), 4, NULL, AT(6), 7, AT(8), 9), CUBLAS_STATUS_NOT_SUPPORTED);
  EQ(cublasDotEx(handle, 9, AT(8), CUDA_R_8F_E4M3, 7, AT(6), 0, 5, AT(4), 0, 0), CUBLAS_STATUS_NOT_SUPPORTED);
  EQ(cublasSscal_64(handle, 1, AT(1), AT(1), 1), CUBLAS_STATUS_NOT_SUPPORTED); // The mock lacks it.
  LOGGED("");

  OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  OK(cublasSetAtomicsMode(handle, CUBLAS_ATOMICS_ALLOWED));
  OK(cublasDaxpy_64(handle, 1, AT(2), AT(3), 4, AT(5), 6));
  LOGGED("SetPointerMode 1;SetAtomicsMode 1;Daxpy_64 1 2 3 4 5 6;");
  OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
}

static void statuses(void) {
  static const int from_hip[] = {0, 1, 3, 7, 11, 13, 14, 15, 8, 1, 15, 14, 14};
  for (int status = 0; status < 13; status++) {
    mock_status = status;
    EQ(cublasDaxpy_64(handle, 1, AT(2), AT(3), 4, AT(5), 6), from_hip[status]);
  }
  // A routine that lacks memory with a size from an earlier call is asked again.
  OK(solve(0, 0, 0, 0));
  mock_status = 2;
  OK(solve(0, 0, 0, 0));
  cublasHandle_t failed = handle;
  mock_status = 2;
  EQ(cublasCreate(&failed), CUBLAS_STATUS_ALLOC_FAILED);
  EQ(failed == NULL, 1);
}

static void products(void) {
  static const float a[] = {1, 2, 3, 4, 5, 6}, b[] = {1, 10, 100}, two = 2, one = 1;
  float *matrix = managed(sizeof a), *vector = managed(sizeof b), *c = managed(2 * sizeof *c);
  memcpy(matrix, a, sizeof a), memcpy(vector, b, sizeof b);
  OK(cublasSgemm_v2(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 1, 3, &two, matrix, 2, vector, 3, &one, c, 2));
  EQ(c[0], 1062), EQ(c[1], 1284);

  // Each of these adds the transpose's product. C also takes a type of data for the type to compute in.
  static const int computes[] = {CUBLAS_COMPUTE_32F,           CUBLAS_COMPUTE_32F_PEDANTIC,
                                 CUBLAS_COMPUTE_32F_FAST_16F,  CUBLAS_COMPUTE_32F_FAST_16BF,
                                 CUBLAS_COMPUTE_32F_FAST_TF32, CUDA_R_32F};
  c[0] = c[1] = 0;
  for (int i = 0; i < 6; i++)
    OK(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 1, 3, &one, matrix, CUDA_R_32F, 3, vector, CUDA_R_32F, 3, &one,
                    c, CUDA_R_32F, 2, computes[i], CUBLAS_GEMM_DEFAULT_TENSOR_OP + i));
  OK(cublasSgemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 1, 3, &one, matrix, CUDA_R_32F, 3, vector, CUDA_R_32F, 3, &one,
                   c, CUDA_R_32F, 2));
  EQ(c[0], 7 * 321), EQ(c[1], 7 * 654);
  EQ(cublasGemmEx(handle, 0, 0, 1, 1, 1, &one, c, 0, 1, c, 0, 1, &one, c, 0, 1, CUBLAS_COMPUTE_32F, 50),
     CUBLAS_STATUS_INVALID_VALUE);
  EQ(cublasGemmEx(handle, 0, 0, 1, 1, 1, &one, c, 2, 1, c, 2, 1, &one, c, 2, 1, CUBLAS_COMPUTE_16F_PEDANTIC, -1),
     CUBLAS_STATUS_NOT_SUPPORTED);
  EQ(cublasSgemmEx(handle, 0, 0, 1, 1, 1, &one, c, CUDA_C_32F, 1, c, CUDA_C_32F, 1, &one, c, CUDA_C_32F, 1),
     CUBLAS_STATUS_NOT_SUPPORTED);
}

int main(void) {
  OK(cublasCreate(&handle));
  arguments();
  statuses();
  products();
  OK(cublasDestroy(handle));
  return verdict();
}
