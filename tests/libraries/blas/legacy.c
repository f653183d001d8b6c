// cublas.h's letters, scalars and results reach the routines, and its errors wait for cublasGetError.
#include "harness.h"
#include <cublas.h>

int main(void) {
  static const float a[] = {1, 2, 3, 4, 5, 6}, b[] = {1, 10, 100};
  float *matrix = NULL, *vector = NULL, *c = managed(2 * sizeof *c);
  OK(cublasAlloc(6, sizeof *a, (void **)&matrix));
  OK(cublasAlloc(3, sizeof *b, (void **)&vector));
  OK(cublasSetMatrix(2, 3, sizeof *a, a, 2, matrix, 2));
  OK(cublasSetVector(3, sizeof *b, b, 1, vector, 1));
  cublasSgemm('n', 'N', 2, 1, 3, 2, matrix, 2, vector, 3, 0, c, 2);
  cublasSgemm('T', 'n', 2, 1, 3, 1, matrix, 3, vector, 3, -1, c, 2);
  OK(cublasGetError());
  OK(cudaDeviceSynchronize());
  EQ(c[0], 321 - 1062), EQ(c[1], 654 - 1284);

  OK(cublasInit());
  mock_log[0] = 0;
  cublasZtrsm('R', 'u', 'C', 'U', 1, 2, make_cuDoubleComplex(1, 0), (void *)4, 5, (void *)6, 7);
  EQ(strstr(mock_log, "Ztrsm 142 121 113 132 1 2 ") && strstr(mock_log, " 4 5 6 7;"), 1);
  cublasSgemm('x', 'n', 2, 1, 3, 1, matrix, 3, vector, 3, 0, c, 2);
  EQ(cublasGetError(), CUBLAS_STATUS_INVALID_VALUE);
  EQ(cublasSnrm2(3, vector, 1), 0); // The mock lacks it.
  EQ(cublasGetError(), CUBLAS_STATUS_NOT_SUPPORTED);
  OK(cublasGetError());
  OK(cublasFree(matrix));
  OK(cublasFree(vector));
  OK(cublasShutdown());
  EQ(cublasShutdown(), CUBLAS_STATUS_NOT_INITIALIZED);
  return verdict();
}
