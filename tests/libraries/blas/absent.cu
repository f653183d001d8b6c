// With no hipBLAS a program makes handles, keeps their state and copies matrices. A call that computes names the
// library.
#include "tests/support/check.h"
#include <cublasLt.h>
#include <cublas_v2.h>

static void state(cublasHandle_t handle) {
  cudaStream_t stream, kept;
  cublasMath_t math;
  cublasPointerMode_t pointers;
  cublasAtomicsMode_t atomics;
  int version = 0, major = 0;
  OK(cudaStreamCreate(&stream));
  EQ(cublasSetStream(handle, stream), 0);
  EQ(cublasSetMathMode(handle, CUBLAS_TF32_TENSOR_OP_MATH), 0);
  EQ(cublasSetMathMode(handle, (cublasMath_t)7), CUBLAS_STATUS_INVALID_VALUE);
  EQ(cublasSetWorkspace(handle, zeroed<char>(1024), 1024), 0);
  EQ(cublasSetWorkspace(handle, zeroed<char>(1024) + 8, 512), CUBLAS_STATUS_INVALID_VALUE);
  EQ(cublasGetStream(handle, &kept), 0);
  EQ(cublasGetMathMode(handle, &math), 0);
  EQ(cublasGetPointerMode(handle, &pointers), 0);
  EQ(cublasGetAtomicsMode(handle, &atomics), 0);
  EQ(kept == stream && math == CUBLAS_TF32_TENSOR_OP_MATH, 1);
  EQ(pointers == CUBLAS_POINTER_MODE_HOST && atomics == CUBLAS_ATOMICS_NOT_ALLOWED, 1);
  EQ(cublasGetStream(handle, NULL), CUBLAS_STATUS_INVALID_VALUE);
  EQ(cublasSetStream(NULL, stream), CUBLAS_STATUS_NOT_INITIALIZED);
  EQ(cublasGetVersion(handle, &version), 0);
  EQ(cublasGetProperty(MAJOR_VERSION, &major), 0);
  EQ(version, 120600);
  EQ(major, 12);
  EQ(strcmp(cublasGetStatusName(CUBLAS_STATUS_MAPPING_ERROR), "CUBLAS_STATUS_MAPPING_ERROR"), 0);
}

static void transfers() {
  const short from[] = {1, 2, 3, 4, 5, 6};
  short *device, to[8] = {};
  OK(cudaMalloc(&device, sizeof to));
  EQ(cublasSetVector(8, 2, to, 1, device, 1), 0);
  EQ(cublasSetMatrix(2, 2, 2, from, 3, device, 4), 0);
  EQ(cublasSetVectorAsync_64(2, 2, from + 2, 3, device + 3, 4, 0), 0);
  EQ(cublasGetMatrixAsync(4, 2, 2, device, 4, to, 4, 0), 0);
  finish();
  const short wanted[] = {1, 2, 0, 3, 4, 5, 0, 6};
  for (int i = 0; i < 8; i++) EQ(to[i], wanted[i]);
  EQ(cublasGetVector(2, 2, device + 1, 4, to, 2), 0);
  EQ(to[0] * 100 + to[1] * 10 + to[2], 225);
  EQ(cublasGetVector(0, 2, NULL, 1, NULL, 1), 0);
  EQ(cublasGetVector(2, 2, device, 0, to, 1), CUBLAS_STATUS_INVALID_VALUE);
  EQ(cublasGetMatrix(4, 2, 2, device, 3, to, 4), CUBLAS_STATUS_INVALID_VALUE);
  EQ(cublasGetVector_64(1LL << 62, 8, device, 1, to, 1), CUBLAS_STATUS_INVALID_VALUE);
}

static void attributes(cublasLtMatmulDesc_t matmul, cublasLtMatrixLayout_t layout) {
  int64_t step = 0;
  int32_t type = 0;
  size_t size = 0;
  EQ(cublasLtMatrixLayoutGetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_LD, &step, 8, NULL), 0);
  EQ(cublasLtMatmulDescGetAttribute(matmul, CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, &type, 4, NULL), 0);
  EQ(cublasLtMatmulDescGetAttribute(matmul, CUBLASLT_MATMUL_DESC_FAST_ACCUM, NULL, 0, &size), 0);
  EQ(step == 3 && type == -1 && size == 1, 1);
  EQ(cublasLtMatmulDescSetAttribute(matmul, CUBLASLT_MATMUL_DESC_TRANSA, &step, 8), CUBLAS_STATUS_INVALID_VALUE);
  EQ(cublasLtMatmulDescSetAttribute(matmul, (cublasLtMatmulDescAttributes_t)9, &type, 4), CUBLAS_STATUS_INVALID_VALUE);
  EQ(cublasLtMatmulDescSetAttribute(NULL, CUBLASLT_MATMUL_DESC_TRANSA, &type, 4), CUBLAS_STATUS_INVALID_VALUE);
}

static bool names(cublasStatus_t status, const char *library) { return strstr(cublasGetStatusString(status), library); }

int main() {
  cublasHandle_t handle;
  cublasLtHandle_t light;
  cublasLtMatmulDesc_t matmul;
  cublasLtMatrixLayout_t layout;
  EQ(cublasCreate(&handle), 0);
  EQ(cublasLtCreate(&light), 0);
  EQ(cublasLtMatmulDescCreate(&matmul, CUBLAS_COMPUTE_32F, CUDA_R_32F), 0);
  EQ(cublasLtMatrixLayoutCreate(&layout, CUDA_R_32F, 1, 1, 3), 0);
  state(handle);
  transfers();
  attributes(matmul, layout);

  const float one = 1;
  float *x = zeroed<float>(1);
  EQ(names(CUBLAS_STATUS_NOT_INITIALIZED, "hipBLAS"), false);
  cublasStatus_t status = cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, x, 1, x, 1, &one, x, 1);
  EQ(status, CUBLAS_STATUS_NOT_INITIALIZED);
  EQ(names(status, "the package hipblas,"), true);
  status = cublasLtMatmul(light, matmul, &one, x, layout, x, layout, &one, x, layout, x, layout, NULL, NULL, 0, 0);
  EQ(status, CUBLAS_STATUS_NOT_INITIALIZED);

  EQ(cublasLtMatrixLayoutDestroy(layout), 0);
  EQ(cublasLtMatmulDescDestroy(matmul), 0);
  EQ(cublasLtDestroy(light), 0);
  EQ(cublasDestroy(handle), 0);
  finish();
  return verdict();
}
