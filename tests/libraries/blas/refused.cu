// A function that hipBLAS lacks draws a warning where it is called.
#include <cublasLt.h>
#include <cublas_v2.h>

void invert(cublasHandle_t handle, float **matrices, int *infos) {
  // error below: cublasSmatinvBatched: hipBLAS lacks it; call getrfBatched and getriBatched
  cublasSmatinvBatched(handle, 2, matrices, 2, matrices, 2, infos, 1);
}
