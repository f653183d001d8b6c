// Handles that the program makes with the mocks' own functions, as HIP code would, in each of our maps. The mock of
// hipBLAS is linked under a name with no number, as in a Python wheel.
#include "../blas/harness.h"
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <pthread.h>
#include <time.h>

int hipblasCreate(void *), hipblasDestroy(void *), hipblasSetStream(void *, cudaStream_t);
int hipblasSetPointerMode(void *, int), hipblasGetPointerMode(void *, int *), hipblasGetStream(void *, cudaStream_t *);
int rocblas_set_math_mode(void *, int), rocblas_get_math_mode(void *, int *);
int hipsparseCreate(void *), rocrand_create_generator(void *);
int hipStreamBeginCapture(cudaStream_t, int), hipStreamEndCapture(cudaStream_t, cudaGraph_t *);
int hipGraphInstantiateWithFlags(void **, cudaGraph_t, unsigned long long), hipGraphExecDestroy(void *);
int hipGraphDestroy(cudaGraph_t);

static cudaStream_t stream;

// What the mock's routine tells in place of a result.
struct given {
  cudaStream_t stream;
  void *scratch;
  size_t size;
};

static struct given sum(cublasHandle_t handle) {
  struct given given = {0};
  OK(cublasSasum(handle, 100, NULL, 1, (float *)&given));
  return given;
}

static void blas(void) {
  for (int round = 0; round < 2; round++) { // The second handle may get the first one's address.
    cublasHandle_t handle = NULL;
    cudaStream_t seen = NULL;
    cublasMath_t math = CUBLAS_PEDANTIC_MATH;
    int mode = 0;
    char before[32];
    OK(hipblasCreate(&handle));
    EQ(sum(handle).stream, NULL);
    OK(cublasGetMathMode(handle, &math) || math);
    OK(hipblasSetStream(handle, stream) || hipblasSetPointerMode(handle, 1) || rocblas_set_math_mode(handle, 1));
    memcpy(before, handle, sizeof before);
    mock_log[0] = 0;
    EQ(sum(handle).stream, stream);
    LOGGED("SetPointerMode 1;");
    OK(memcmp(before, handle, sizeof before));
    OK(cublasGetMathMode(handle, &math)), EQ(math, CUBLAS_TF32_TENSOR_OP_MATH);

    OK(cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH) || rocblas_get_math_mode(handle, &mode) || mode);
    OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST) || hipblasGetPointerMode(handle, &mode) || mode);
    OK(cublasSetStream(handle, cudaStreamLegacy) || hipblasGetStream(handle, &seen) || seen);
    OK(cusolverDnSetStream((cusolverDnHandle_t)handle, stream) || hipblasGetStream(handle, &seen) || seen != stream);
    OK(round ? cublasDestroy(handle) : hipblasDestroy(handle));
  }
}

// Gives the scratch memory of a call in a graph of HIP's.
static void *captured(void **executable, cublasHandle_t handle) {
  cudaGraph_t graph = NULL;
  OK(hipStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  void *scratch = sum(handle).scratch;
  OK(cudaMemsetAsync(scratch, 0, 4, stream) || hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiateWithFlags(executable, graph, 0) || hipGraphDestroy(graph));
  return scratch;
}

static void graphs(cublasHandle_t handle) {
  void *first = NULL, *second = NULL, *direct = sum(handle).scratch, *held = captured(&first, handle);
  EQ(held != direct && captured(&second, handle) != held, 1);
  OK(hipGraphExecDestroy(first) || cudaDeviceSynchronize());
  EQ(captured(&first, handle), held);
  OK(hipGraphExecDestroy(first) || hipGraphExecDestroy(second));
}

static void *sum_in_thread(void *handle) { return sum(handle).stream; }

// A thread that has ended leaves its deputy to the next. It may be listed for a moment after it has been joined.
static void threads(cublasHandle_t handle) {
  const struct timespec moment = {0, 5000000};
  const int before = mock_objects;
  for (int i = 0; i < 20; i++) {
    pthread_t thread;
    void *seen = NULL;
    OK(pthread_create(&thread, NULL, sum_in_thread, handle) || pthread_join(thread, &seen) || seen != stream);
    nanosleep(&moment, NULL);
  }
  EQ(mock_objects - before < 5, 1);
}

static void reset(cublasHandle_t handle) {
  const int before = mock_objects;
  struct cudaPointerAttributes attributes;
  OK(cudaDeviceReset() || hipblasSetStream(handle, NULL));
  OK(cudaPointerGetAttributes(&attributes, sum(handle).scratch));
  EQ(attributes.type, cudaMemoryTypeDevice), EQ(mock_objects, before);
}

static void others(void) {
  const int before = mock_objects;
  cusparseHandle_t sparse = NULL;
  cusparsePointerMode_t mode = CUSPARSE_POINTER_MODE_HOST;
  cudaStream_t seen = NULL;
  OK(hipsparseCreate(&sparse));
  ((long *)sparse)[0] = (long)stream, ((long *)sparse)[1] = CUSPARSE_POINTER_MODE_DEVICE; // The mock keeps them there.
  OK(cusparseGetStream(sparse, &seen) || seen != stream || cusparseGetPointerMode(sparse, &mode) || !mode);
  OK(cusparseDestroy(sparse));

  curandGenerator_t generator = NULL;
  OK(rocrand_create_generator(&generator));
  mock_log[0] = 0, mock_status = 107;
  EQ(curandGenerateNormal(generator, NULL, 6, 1.5f, 2), CURAND_STATUS_LAUNCH_FAILURE);
  LOGGED("normal 6 1.5 2;");
  EQ(cufftSetStream((cufftHandle)(intptr_t)generator, stream), CUFFT_INVALID_PLAN); // hipFFT's plans are pointers too.
  OK(curandDestroyGenerator(generator));
  EQ(mock_objects, before);
}

int main(void) {
  cublasHandle_t handle = NULL;
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  blas(), others();
  EQ(mock_objects, 1); // This thread's deputy.
  OK(hipblasCreate(&handle) || hipblasSetStream(handle, stream));
  graphs(handle), threads(handle), reset(handle);
  puts(failures ? "FAIL" : "PASS");
  return failures != 0;
}
