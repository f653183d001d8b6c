// Handles that HIP code has made with AMD's libraries, in each of our maps, and in captures that HIP code began.
#include "harness.h"
#include <cublasLt.h>
#include <cublas_v2.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusolverRf.h>
#include <cusolverSp.h>
#include <cusparse.h>
#include <dlfcn.h>

extern "C" {
int hipStreamCreateWithFlags(cudaStream_t *, unsigned);
int hipStreamBeginCapture(cudaStream_t, int), hipStreamEndCapture(cudaStream_t, cudaGraph_t *);
int hipGraphInstantiateWithFlags(void **, cudaGraph_t, unsigned long long), hipGraphLaunch(void *, cudaStream_t);
int hipGraphDestroy(cudaGraph_t), hipGraphExecDestroy(void *);
}

struct Library {
  void *library;
  Library(const std::string &name) : library(dlopen(("lib" + name + ".so").c_str(), RTLD_LAZY)) {}
  template <class... Types> int operator()(const char *name, Types... arguments) const {
    return ((int (*)(Types...))dlsym(library, name))(arguments...);
  }
};

static cudaStream_t stream, other;

// A call in another stream would come too early to see these values.
__global__ void copy_late(float *to, const float *from, int count) {
  for (volatile int i = 0; i < 300000; i = i + 1) continue;
  for (int i = 0; i < count; i++) to[i] = from[i];
}

static Array<float> late(const Matrix &values) {
  const Array<float> from(values), to(values.rows, values.columns);
  copy_late<<<1, 1, 0, stream>>>(to, from, values.rows * values.columns);
  return to;
}

// Has HIP capture the calls, and then run them after `change`.
template <class Calls, class Change> static void in_a_graph(Calls calls, Change change) {
  cudaGraph_t graph = nullptr;
  void *executable = nullptr;
  OK(hipStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  calls();
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiateWithFlags(&executable, graph, 0) || hipGraphDestroy(graph));
  change();
  OK(hipGraphLaunch(executable, stream) || cudaStreamSynchronize(stream) || hipGraphExecDestroy(executable));
}

static void blas() {
  const Library amd("hipblas");
  const Matrix a = random_matrix<float>(4, 4), b = random_matrix<float>(4, 4), v = random_matrix<float>(4);
  const float one = 1, zero = 0;
  for (int round = 0; round < 2; round++) { // The second handle may get the first one's address.
    cublasHandle_t handle = nullptr;
    cudaStream_t seen = other;
    cublasPointerMode_t mode = CUBLAS_POINTER_MODE_DEVICE;
    OK(amd("hipblasCreate", &handle));
    OK(cublasGetStream(handle, &seen) || seen || cublasGetPointerMode(handle, &mode) || mode);
    OK(cublasSetStream(handle, other) || amd("hipblasGetStream", handle, &seen) || seen != other);
    OK(amd("hipblasSetStream", handle, stream));

    Array<float> c(4, 4), y(b), dot(1), x(v);
    OK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 4, 4, 4, &one, y, 4, y, 4, &zero, c, 4));
    OK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 4, 4, 4, &one, late(a), 4, y, 4, &zero, c, 4));
    SAME(float, c, a *b);
    OK(amd("hipblasSetPointerMode", handle, CUBLAS_POINTER_MODE_DEVICE));
    OK(cublasGetPointerMode(handle, &mode) || !mode);
    OK(cublasSdot(handle, 4, late(v), 1, x, 1, dot));
    SAME(float, dot, v.adjoint() * v);
    in_a_graph([&] { OK(cublasSdot(handle, 4, x, 1, x, 1, dot)); }, [&] { x.set(2.0 * v); });
    SAME(float, dot, 4.0 * (v.adjoint() * v));

    // The owner's own calls still work.
    float sum = 0;
    OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
    OK(amd("hipblasSdot", handle, 4, x.data, 1, x.data, 1, &sum));
    SAME(float, Matrix(sum), dot);
    OK(round ? cublasDestroy(handle) : amd("hipblasDestroy", handle));
  }
}

static void light() {
  const Library amd("hipblaslt");
  if (!amd.library) return; // Debian has none for ROCm 6.4.
  const Matrix a = random_matrix<float>(16, 16);
  const Array<float> x(a), c(16, 16);
  const float one = 1, zero = 0;
  cublasLtHandle_t handle = nullptr;
  cublasLtMatmulDesc_t matmul;
  cublasLtMatrixLayout_t square;
  OK(amd("hipblasLtCreate", &handle));
  OK(cublasLtMatmulDescCreate(&matmul, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  OK(cublasLtMatrixLayoutCreate(&square, CUDA_R_32F, 16, 16, 16));
  OK(cublasLtMatmul(handle, matmul, &one, x, square, x, square, &zero, c, square, c, square, nullptr, nullptr, 0,
                    stream));
  SAME(float, c, a *a);
  OK(cublasLtDestroy(handle));
}

static int *listed(std::initializer_list<int> values) {
  return (int *)memcpy(allocate<int>(values.size()), values.begin(), values.size() * sizeof(int));
}

static void sparse() {
  const Library amd("hipsparse");
  const Matrix diagonal = random_matrix<float>(2), v = random_matrix<float>(2);
  const Matrix a(2, 2, [&](int i, int j) { return i == j ? diagonal(i, 0) : 0; });
  Array<float> values(diagonal), x(v), y(2), one(1.0), zero(0.0);
  cusparseHandle_t handle = nullptr;
  cusparseSpMatDescr_t matrix;
  cusparseDnVecDescr_t in, out;
  cudaStream_t seen = nullptr;
  cusparsePointerMode_t mode = CUSPARSE_POINTER_MODE_HOST;
  OK(amd("hipsparseCreate", &handle));
  OK(cusparseSetStream(handle, other) || amd("hipsparseGetStream", handle, &seen) || seen != other);
  OK(amd("hipsparseSetStream", handle, stream) || cusparseGetStream(handle, &seen) || seen != stream);
  OK(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_DEVICE));
  OK(cusparseCreateCsr(&matrix, 2, 2, 2, listed({0, 1, 2}), listed({0, 1}), values, CUSPARSE_INDEX_32I,
                       CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  OK(cusparseCreateDnVec(&in, 2, x, CUDA_R_32F) || cusparseCreateDnVec(&out, 2, y, CUDA_R_32F));
  const auto multiply = [&] {
    OK(cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, one, matrix, in, zero, out, CUDA_R_32F,
                    CUSPARSE_SPMV_ALG_DEFAULT, nullptr));
  };
  in_a_graph(multiply, [&] { x.set(2.0 * v); });
  SAME(float, y, 2.0 * (a * v));
  OK(cusparseDnVecSetValues(in, late(v)));
  multiply();
  SAME(float, y, a *v);
  OK(amd("hipsparseGetPointerMode", handle, &mode) || !mode || cusparseDestroy(handle));
}

static void solvers() {
  const Library amd("hipsolver");
  const Matrix a = random_positive<float>(3), v = random_matrix<float>(2);
  cusolverDnHandle_t dense = nullptr;
  cudaStream_t seen = nullptr;
  OK(amd("hipsolverDnCreate", &dense));
  OK(cusolverDnSetStream(dense, other) || amd("hipsolverDnGetStream", dense, &seen) || seen != other);
  OK(amd("hipsolverDnSetStream", dense, stream));
  const Array<float> x(a), work(256);
  int *info = allocate<int>(1);
  const Array<float> factor = late(a);
  OK(cusolverDnSpotrf(dense, CUBLAS_FILL_MODE_LOWER, 3, factor, 3, work, 256, info));
  OK(cusolverDnSpotrs(dense, CUBLAS_FILL_MODE_LOWER, 3, 3, factor, 3, x, 3, info));
  SAME(float, x, identity(3));
  EQ(cusolverDnSetMathMode(dense, CUSOLVER_DEFAULT_MATH), CUSOLVER_STATUS_NOT_SUPPORTED);
  OK(cusolverDnDestroy(dense));

  cusolverSpHandle_t handle = nullptr;
  cusparseMatDescr_t general;
  const Array<float> twos(filled(2, 1, 2)), by_qr(2), by_cholesky(2);
  int *offsets = listed({0, 1, 2}), *columns = listed({0, 1}), singularity = 0;
  OK(amd("hipsolverSpCreate", &handle) || cusolverSpSetStream(handle, stream) || cusparseCreateMatDescr(&general));
  OK(cusolverSpScsrlsvqr(handle, 2, 2, general, twos, offsets, columns, late(v), 0, 0, by_qr, &singularity));
  OK(cusolverSpScsrlsvchol(handle, 2, 2, general, twos, offsets, columns, late(v), 0, 0, by_cholesky, &singularity));
  SAME(float, by_qr, 0.5 * v), SAME(float, by_cholesky, 0.5 * v);
  EQ(cusolverSpGetStream(handle, &seen), CUSOLVER_STATUS_NOT_SUPPORTED);
  OK(cusolverSpDestroy(handle));

  cusolverRfHandle_t refactoriser = nullptr;
  const Array<double> u(filled(2, 1, 2)), l(filled(2, 1, 1)), b(v), spare(2);
  OK(amd("hipsolverRfCreate", &refactoriser));
  OK(cusolverRfSetupHost(2, 2, offsets, columns, u, 2, offsets, columns, l, 2, offsets, columns, u, columns, columns,
                         refactoriser));
  OK(cusolverRfAnalyze(refactoriser) || amd("hipsolverRfRefactor", refactoriser));
  OK(cusolverRfSolve(refactoriser, columns, columns, 1, spare, 2, b, 2));
  SAME(double, b, 0.5 * v);
  OK(cusolverRfDestroy(refactoriser));
}

static void generators() {
  const Library amd("rocrand");
  const int philox = 404;
  curandGenerator_t ours = nullptr, theirs = nullptr;
  const Array<float> got(8), wanted(8);
  OK(amd("rocrand_create_generator", &ours, philox) || amd("rocrand_create_generator", &theirs, philox));
  OK(curandSetStream(ours, stream) || curandSetPseudoRandomGeneratorSeed(ours, 5) || curandSetGeneratorOffset(ours, 4));
  OK(amd("rocrand_set_seed", theirs, 5ULL) || amd("rocrand_set_offset", theirs, 4ULL));
  OK(curandGenerateNormal(ours, got, 8, 3, 2) ||
     amd("rocrand_generate_normal", theirs, wanted.data, (size_t)8, 3.f, 2.f));
  SAME(float, got, wanted);
  OK(curandGenerateUniform(ours, got, 8) || amd("rocrand_generate_uniform", theirs, wanted.data, (size_t)8));
  SAME(float, got, wanted);
  EQ(curandSetQuasiRandomGeneratorDimensions(ours, 2), CURAND_STATUS_TYPE_ERROR);
  OK(curandDestroyGenerator(ours) || amd("rocrand_destroy_generator", theirs));
}

int main() {
  OK(hipStreamCreateWithFlags(&stream, cudaStreamNonBlocking) ||
     hipStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  blas(), light(), sparse(), solvers(), generators();
  return verdict();
}
