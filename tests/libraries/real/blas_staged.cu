// Each Level 3 call with its scalars on the device returns while its stream
// is held, can be captured, and gives what rocBLAS gives with the scalars on the host. Large solvers too can be
// captured.
#include "tests/support/check.h"
#include <cublas_v2.h>
#include <math.h>

constexpr int M = 5, N = 3, K = 4, LARGE = 130, STEP = 7, STRIDE = STEP * STEP, COUNT = 2;
constexpr cublasOperation_t OP_N = CUBLAS_OP_N, OP_T = CUBLAS_OP_T, OP_C = CUBLAS_OP_C;
constexpr cublasFillMode_t LOWER = CUBLAS_FILL_MODE_LOWER, UPPER = CUBLAS_FILL_MODE_UPPER;
constexpr cublasSideMode_t LEFT = CUBLAS_SIDE_LEFT, RIGHT = CUBLAS_SIDE_RIGHT;
constexpr cublasDiagType_t UNIT = CUBLAS_DIAG_UNIT;
static cublasHandle_t handle;
static cudaStream_t stream;
static volatile int *go;

__global__ void hold(volatile int *go) {
  while (!*go) {
  }
}

// Matrices of In and Out with scalars of Scalar. A complex number is two of each, and a real beta is its first half.
template <class In, class Out = In, class Scalar = Out> struct Problem {
  int size;
  In *a = zeroed<In>(size), *b = zeroed<In>(size);
  Out *c = zeroed<Out>(size), *wanted = zeroed<Out>(size);
  Scalar *alpha = zeroed<Scalar>(2), *beta = zeroed<Scalar>(2);

  explicit Problem(int size = 2 * COUNT * STRIDE) : size(size) {
    for (int i = 0; i < size; i++) a[i] = In(float(i * 7 % 5 - 2)), b[i] = In(float(i * 5 % 3 - 1));
  }

  template <class T> static T **list(T *first, int stride = STRIDE) {
    T **pointers = zeroed<T *>(COUNT);
    for (int i = 0; i < COUNT; i++) pointers[i] = first + (COUNT - 1 - i) * stride;
    return pointers;
  }

  void set(float first, float second, bool has_nans) {
    alpha[0] = Scalar(first), alpha[1] = Scalar(first / 2), beta[0] = Scalar(second), beta[1] = Scalar(2 * second);
    for (int i = 0; i < size; i++) c[i] = Out(has_nans ? NAN : float(i % 7 - 3));
  }

  void compare(int line) {
    finish();
    for (int i = 0; i < size; i++) {
      const double got = (double)c[i], want = (double)wanted[i];
      if (got != want && !(isnan(got) && isnan(want)) && failures++ < 10)
        printf("line %d: element %d is %g, not %g\n", line, i, got, want);
    }
  }

  template <class Call> void expect(Call call, float first, float second, bool has_nans) {
    set(first, second, has_nans);
    EQ(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST) || call(), 0);
    finish();
    memcpy(wanted, c, size * sizeof *c);
    set(first, second, has_nans);
    EQ(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE), 0);
  }

  // One graph serves for other scalars, since it reads them as it runs. Where they are zero, NaNs must not spread.
  template <class Call> void check(int line, Call call, bool has_beta = true) {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    const bool has_nans = Out(0.5f) != Out(0.0f);
    expect(call, 2, 3, false);
    *go = 0;
    hold<<<1, 1, 0, stream>>>(go);
    EQ(call(), 0);
    *go = 1;
    compare(line);
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    EQ(call(), 0);
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&executable, graph));
    expect(call, -4, -0.0f, has_nans && has_beta);
    OK(cudaGraphLaunch(executable, stream));
    compare(line);
    const In kept = a[1];
    if (has_nans) a[1] = In(NAN);
    expect(call, 0, 2, has_nans && !has_beta);
    OK(cudaGraphLaunch(executable, stream));
    compare(line);
    a[1] = kept;
    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphDestroy(graph));
  }
};

#define CHECK(routine, ...) p.check(__LINE__, [&] { return routine(handle, __VA_ARGS__); })
#define CHECK_TRIANGULAR(routine, ...) p.check(__LINE__, [&] { return routine(handle, __VA_ARGS__); }, false)

static void reals() {
  Problem<float> p;
  float **as = p.list(p.a), **bs = p.list(p.b), **cs = p.list(p.c);
  CHECK(cublasSgemm, OP_N, OP_T, M, N, K, p.alpha, p.a, STEP, p.b, STEP, p.beta, p.c, STEP);
  CHECK(cublasSgemm_64, OP_N, OP_T, M, N, 0, p.alpha, nullptr, STEP, nullptr, STEP, p.beta, p.c, STEP);
  CHECK(cublasSgemm, OP_N, OP_T, 0, N, K, p.alpha, p.a, STEP, p.b, STEP, p.beta, p.c, STEP);
  CHECK(cublasSgemmBatched, OP_N, OP_T, M, N, K, p.alpha, as, STEP, bs, STEP, p.beta, cs, STEP, COUNT);
  CHECK(cublasSgemmStridedBatched, OP_N, OP_T, M, N, K, p.alpha, p.a, STEP, STRIDE, p.b, STEP, 0, p.beta, p.c, STEP,
        STRIDE, COUNT);
  CHECK(cublasSsyrk, LOWER, OP_N, M, K, p.alpha, p.a, STEP, p.beta, p.c, STEP);
  CHECK(cublasSsyr2k, UPPER, OP_C, M, K, p.alpha, p.a, STEP, p.b, STEP, p.beta, p.c, STEP);
  CHECK(cublasSsyrkx, UPPER, OP_N, M, K, p.alpha, p.a, STEP, p.b, STEP, p.beta, p.c, STEP);
  CHECK(cublasSsymm, RIGHT, LOWER, M, N, p.alpha, p.a, STEP, p.b, STEP, p.beta, p.c, STEP);
  CHECK(cublasSgeam, OP_N, OP_N, M, N, p.alpha, p.a, STEP, p.beta, p.c, STEP, p.c, STEP);
  CHECK_TRIANGULAR(cublasStrmm, LEFT, LOWER, OP_N, UNIT, M, N, p.alpha, p.a, STEP, p.b, STEP, p.c, STEP);
  CHECK_TRIANGULAR(cublasStrmm, LEFT, LOWER, OP_T, UNIT, M, N, p.alpha, p.a, STEP, p.c, STEP, p.c, STEP);
  CHECK_TRIANGULAR(cublasStrsm, RIGHT, LOWER, OP_N, UNIT, M, N, p.alpha, p.a, STEP, p.c, STEP);
  CHECK_TRIANGULAR(cublasStrsmBatched, LEFT, LOWER, OP_T, UNIT, M, N, p.alpha, as, STEP, cs, STEP, COUNT);
}

static void complexes() {
  Problem<double> p;
  typedef cuDoubleComplex *Z;
  Z a = (Z)p.a, b = (Z)p.b, c = (Z)p.c, alpha = (Z)p.alpha, beta = (Z)p.beta;
  CHECK(cublasZgemm, OP_C, OP_N, M, N, K, alpha, a, STEP, b, STEP, beta, c, STEP);
  CHECK(cublasZsyr2k, LOWER, OP_N, M, K, alpha, a, STEP, b, STEP, beta, c, STEP);
  CHECK(cublasZherk, UPPER, OP_C, M, K, p.alpha, a, STEP, p.beta, c, STEP);
  CHECK(cublasZher2k, LOWER, OP_C, M, K, alpha, a, STEP, b, STEP, p.beta, c, STEP);
  CHECK(cublasZher2k, UPPER, OP_N, M, K, alpha, a, STEP, b, STEP, p.beta, c, STEP);
  CHECK(cublasZherkx, LOWER, OP_N, M, K, alpha, a, STEP, b, STEP, p.beta, c, STEP);
  CHECK(cublasZhemm, LEFT, LOWER, M, N, alpha, a, STEP, b, STEP, beta, c, STEP);
  CHECK_TRIANGULAR(cublasZtrsm, LEFT, LOWER, OP_C, UNIT, M, N, alpha, a, STEP, c, STEP);
}

static void single_complexes() {
  Problem<float> p;
  typedef cuComplex *C;
  CHECK(cublasCgemm, OP_C, OP_N, M, N, K, (C)p.alpha, (C)p.a, STEP, (C)p.b, STEP, (C)p.beta, (C)p.c, STEP);
}

template <class In, class Out, class Scalar>
static void mixed(cudaDataType in, cudaDataType out, cublasComputeType_t compute) {
  Problem<In, Out, Scalar> p;
  void **as = (void **)p.list(p.a), **bs = (void **)p.list(p.b), **cs = (void **)p.list(p.c);
  CHECK(cublasGemmEx, OP_T, OP_N, M, N, K, p.alpha, p.a, in, 8, p.b, in, 8, p.beta, p.c, out, 8, compute,
        CUBLAS_GEMM_DEFAULT);
  CHECK(cublasGemmBatchedEx, OP_T, OP_N, M, N, K, p.alpha, as, in, 8, bs, in, 8, p.beta, cs, out, 8, COUNT, compute,
        CUBLAS_GEMM_DEFAULT);
}

// A has ones below its diagonal, so the solution's rows are differences of B's. Both modes take the same way.
static void large_solves(int order) {
  const int stride = (order + 1) * order;
  Problem<float> p(COUNT * stride);
  for (int i = 0; i < p.size; i++) p.a[i] = 1;
  float **as = p.list(p.a, stride), **cs = p.list(p.c, stride);
  const auto solve = [&] {
    return cublasStrsmBatched(handle, LEFT, LOWER, OP_N, UNIT, order, N, p.alpha, as, order + 1, cs, order + 1, COUNT);
  };
  p.check(__LINE__, solve, false);
  p.set(2, 0, false);
  for (int i = 0; i < p.size; i++) {
    const int row = i % (order + 1), is_solved = row < order && i % stride < N * (order + 1);
    p.wanted[i] = is_solved ? 2 * (p.c[i] - (row ? p.c[i - 1] : 0)) : p.c[i];
  }
  *go = 0;
  hold<<<1, 1, 0, stream>>>(go);
  EQ(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST) || solve(), 0);
  *go = 1;
  p.compare(__LINE__);
}

template <class Call> static void replay(Call call) {
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  EQ(call(), 0);
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph));
  OK(cudaGraphLaunch(executable, stream));
  finish();
  OK(cudaGraphExecDestroy(executable));
  OK(cudaGraphDestroy(graph));
}

// Matrix i is i + 2 times the identity, with its rows reversed if it is to be pivoted.
static void solvers(int n, int vectors, bool is_pivoted) {
  const int step = n + 1, stride = step * LARGE;
  Problem<double> p(COUNT * stride);
  double **as = p.list(p.a, stride), **bs = p.list(p.b, stride), **cs = p.list(p.c, stride);
  int *pivots = is_pivoted ? zeroed<int>(COUNT * n) : nullptr, *infos = zeroed<int>(COUNT), info = 1;
  const auto row_of = [=](int column) { return is_pivoted ? n - 1 - column : column; };
  const auto each = [=](int columns, auto visit) {
    for (int i = 0; i < COUNT; i++)
      for (int at = 0; at < n * columns; at++) visit(i, at % n, at / n, at % n + at / n * step);
  };
  const auto start = [&] {
    each(n, [&](int i, int row, int column, int at) { as[i][at] = row == row_of(column) ? i + 2 : 0; });
    each(vectors, [&](int i, int row, int column, int at) { bs[i][at] = (i + 2) * (row + column); });
    infos[0] = infos[1] = info = 1;
  };
  const auto solved = [&](int i, int row, int column, int at) { NEAR(bs[i][at], row_of(row) + column, 1e-9); };
  start();
  replay([&] { return cublasDgetrfBatched(handle, n, as, step, pivots, infos, COUNT); });
  replay([&] { return cublasDgetriBatched(handle, n, as, step, pivots, cs, step, infos, COUNT); });
  each(n, [&](int i, int row, int column, int at) { NEAR(cs[i][at] * (i + 2), row == row_of(column), 1e-9); });
  EQ(infos[0] | infos[1], 0);
  if (!is_pivoted) return;
  replay([&] { return cublasDgetrsBatched(handle, OP_N, n, vectors, as, step, pivots, bs, step, &info, COUNT); });
  each(vectors, solved);
  EQ(info, 0);
  start();
  replay([&] { return cublasDgelsBatched(handle, OP_N, n, n, vectors, as, step, bs, step, &info, infos, COUNT); });
  each(vectors, solved);
  EQ(info | infos[0] | infos[1], 0);
}

int main() {
  OK(cudaMallocHost((void **)&go, sizeof *go));
  OK(cudaStreamCreate(&stream));
  EQ(cublasCreate(&handle) || cublasSetStream(handle, stream), 0);
  reals(), complexes(), single_complexes();
  mixed<__half, __half, __half>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
  mixed<__half, __half, float>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F);
  mixed<__nv_bfloat16, __nv_bfloat16, float>(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
  mixed<signed char, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
  large_solves(64), large_solves(LARGE);
  solvers(40, LARGE, true), solvers(66, 2, true), solvers(66, 2, false);
  EQ(cublasDestroy(handle), 0);
  return verdict();
}
