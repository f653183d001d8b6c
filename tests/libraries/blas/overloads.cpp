// What only C++ has: routines on __half, and products that name a type of data to compute in.
#include "harness.h"
extern "C" {
#include <cublas_v2.h>
}

int main() {
  cublasHandle_t handle;
  OK(cublasCreate(&handle));
  __half *x = (__half *)managed(8 * sizeof *x);
  const __half half_two = 2.0f, half_zero = 0.0f;
  const float three = 3, zero = 0;
  x[0] = 5.0f, x[1] = 7.0f;
  OK(cublasHgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &half_two, x, 1, x + 1, 1, &half_zero, x + 2, 1));
  OK(cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &half_two, x, CUDA_R_16F, 1, x, CUDA_R_16F, 1, &half_zero,
                  x + 3, CUDA_R_16F, 1, CUDA_R_16F, CUBLAS_GEMM_DEFAULT));
  OK(cublasGemmStridedBatchedEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &three, x, CUDA_R_16F, 1, 1, x, CUDA_R_16F,
                                1, 0, &zero, x + 4, CUDA_R_16F, 1, 2, 2, CUDA_R_32F, CUBLAS_GEMM_DEFAULT));
  static const int wanted[] = {5, 7, 70, 50, 75, 0, 105, 0};
  for (int i = 0; i < 8; i++) EQ((float)x[i], wanted[i]);

  cublasComputeType_t compute;
  OK(cublasSetMathMode(handle, CUBLAS_PEDANTIC_MATH));
  OK(cublasMigrateComputeType(handle, CUDA_C_64F, &compute));
  EQ(compute, CUBLAS_COMPUTE_64F_PEDANTIC);
  EQ(cublasMigrateComputeType(handle, CUDA_R_8I, &compute), CUBLAS_STATUS_NOT_SUPPORTED);
  OK(cublasDestroy(handle));
  return verdict();
}
