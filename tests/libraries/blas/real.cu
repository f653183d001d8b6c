// Runs over AMD's real hipBLAS and hipBLASLt, which the tools lack. docs/cublas.md gives the command.
// Calls return while their stream is held, and give right results in streams and graphs that run at once.
#include "tests/support/check.h"
#include <cublasLt.h>
#include <cublas_v2.h>

constexpr int N = 32, LONG = 40000;
static const float ONE = 1, ZERO = 0;
static cublasHandle_t handle;
static cublasLtHandle_t light;

__global__ void hold(volatile int *go) {
  while (!*go) {
  }
}

struct Work {
  float value, *x = filled(LONG), *lower = filled(N * N), *out = zeroed<float>(8 * N * N);
  cudaStream_t stream;

  explicit Work(float value) : value(value) { OK(cudaStreamCreate(&stream)); }

  float *filled(int count) const {
    float *numbers = zeroed<float>(count);
    for (int i = 0; i < count; i++) numbers[i] = value;
    return numbers;
  }
  float *result(int i) const { return out + i * N * N; }

  void multiply_lightly() const {
    cublasLtMatmulDesc_t matmul = nullptr;
    cublasLtMatrixLayout_t a = nullptr, b = nullptr, d = nullptr;
    EQ(cublasLtMatmulDescCreate(&matmul, CUBLAS_COMPUTE_32F, CUDA_R_32F), 0);
    EQ(cublasLtMatrixLayoutCreate(&a, CUDA_R_32F, N, 1024, N) ||
           cublasLtMatrixLayoutCreate(&b, CUDA_R_32F, 1024, N, 1024) ||
           cublasLtMatrixLayoutCreate(&d, CUDA_R_32F, N, N, N),
       0);
    EQ(cublasLtMatmul(light, matmul, &ONE, x, a, x, b, &ZERO, result(5), d, result(5), d, nullptr, workspace, 1 << 22,
                      stream),
       0);
    EQ(cublasLtMatmulDescDestroy(matmul) || cublasLtMatrixLayoutDestroy(a) || cublasLtMatrixLayoutDestroy(b) ||
           cublasLtMatrixLayoutDestroy(d),
       0);
  }

  void start() const {
    EQ(cublasSetStream(handle, stream) || cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE), 0);
    EQ(cublasSdot(handle, LONG, x, 1, x, 1, result(0)), 0);
    EQ(cublasSasum(handle, LONG, x, 1, result(0) + 1), 0);
    EQ(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST), 0);
    EQ(cublasSaxpy(handle, N, &ONE, x, 1, result(1), 1), 0);
    EQ(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, N, N, 1024, &ONE, x, N, x, 1024, &ZERO, result(2), N), 0);
    EQ(cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 1, LONG / 2, &ONE, x, LONG / 2, x, LONG, &ZERO, result(3), 2),
       0);
    EQ(cublasScopy(handle, N, x, 1, result(4), 1), 0);
    EQ(cublasStrsv(handle, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, N, lower, N, result(4), 1), 0);
    multiply_lightly();
  }

  void check() const {
    const float wanted[] = {LONG * value * value,        value, 1024 * value * value,
                            LONG * 0.5f * value * value, 1,     1024 * value * value};
    for (int i = 0; i < 6; i++) NEAR(*result(i), wanted[i], 0);
    NEAR(result(0)[1], LONG * value, 0);
    NEAR(result(4)[N - 1], 0, 0);
    memset(out, 0, 8 * N * N * sizeof *out);
  }

  cudaGraphExec_t capture() const {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    start();
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&executable, graph));
    OK(cudaGraphDestroy(graph));
    return executable;
  }

  char *workspace = zeroed<char>(1 << 22);
};

int main() {
  const Work one(1), two(2);
  int *go;
  OK(cudaMallocHost(&go, sizeof *go));
  EQ(cublasCreate(&handle) || cublasLtCreate(&light), 0);
  *go = 0;
  hold<<<1, 1, 0, one.stream>>>(go);
  one.start(), two.start();
  OK(cudaStreamSynchronize(two.stream));
  *(volatile int *)go = 1;
  finish();
  one.check(), two.check();

  const cudaGraphExec_t graphs[] = {one.capture(), two.capture()};
  for (int round = 0; round < 2; round++) {
    OK(cudaGraphLaunch(graphs[0], one.stream));
    OK(cudaGraphLaunch(graphs[1], two.stream));
    finish();
    one.check(), two.check();
  }

  two.start();
  OK(cudaStreamDestroy(two.stream));
  finish();
  one.start();
  finish();
  one.check(), two.check();
  EQ(cublasDestroy(handle) || cublasLtDestroy(light), 0);
  return verdict();
}
