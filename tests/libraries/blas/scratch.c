// Work that can overlap never shares scratch memory, and no call waits for a stream. With an argument, rocBLAS is taken
// to send its products to hipBLASLt.
#include "harness.h"
#include <cublas_v2.h>
#include <pthread.h>
#include <stdatomic.h>

enum { OWN = 1 << 16 }; // The size of the mock's default.
static cublasHandle_t handle;
static cudaStream_t first, second;
static int has_counters;

struct given {
  cudaStream_t stream;
  void *scratch;
  size_t size;
};

static struct given sum(cudaStream_t stream, int bytes) {
  struct given given = {0};
  OK(cublasSetStream(handle, stream));
  OK(cublasSasum(handle, bytes, NULL, 1, (float *)&given));
  EQ(given.stream == (stream == cudaStreamLegacy ? NULL : stream), 1);
  EQ(given.size, bytes ? bytes : 1);
  return given;
}

static struct given product(cudaStream_t stream) {
  struct given given = {0};
  OK(cublasSetStream(handle, stream));
  OK(cublasDgemm(handle, 0, 0, 1, 512, 1, NULL, NULL, 1, NULL, 1, NULL, (double *)&given, 1));
  return given;
}

static atomic_int go;
static void hold(void *unused) {
  (void)unused;
  while (!go) sched_yield();
}

static void streams(void *own) {
  OK(cudaLaunchHostFunc(first, hold, NULL));
  EQ(product(first).size, OWN);
  EQ(sum(first, 100).scratch == own, 1);
  void *large = sum(first, 2 * OWN).scratch;
  EQ(large != own && sum(first, 2 * OWN).scratch == large && sum(second, 2 * OWN).scratch != large, 1);
  EQ(sum(second, 100).scratch != own, 1);
  const struct given other = product(second);
  EQ(has_counters ? other.size == 1 : other.size == 512 && other.scratch != own, 1);
  go = 1;
  OK(cudaDeviceSynchronize());
  EQ(product(second).size, OWN);
  OK(cudaDeviceSynchronize());
}

static void *sum_and_go(void *scratch) {
  *(void **)scratch = sum(cudaStreamPerThread, 100).scratch;
  go = 1;
  return NULL;
}

// The same name stands for another stream in each thread.
static void threads(void *own) {
  pthread_t thread;
  void *other = NULL;
  go = 0;
  OK(cudaLaunchHostFunc(cudaStreamPerThread, hold, NULL));
  EQ(sum(cudaStreamPerThread, 100).scratch == own, 1);
  OK(pthread_create(&thread, NULL, sum_and_go, (void *)&other) || pthread_join(thread, NULL));
  EQ(other && other != own, 1);
  OK(cudaDeviceSynchronize());
}

static void *capture(cudaGraph_t *graph, void *own) {
  cudaEvent_t event = NULL;
  OK(cudaEventCreate(&event));
  OK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
  OK(cudaEventRecord(event, first) || cudaStreamWaitEvent(second, event, 0));
  void *scratch = sum(first, 100).scratch, *branch = sum(second, 8000).scratch;
  EQ(scratch != own && branch != own && branch != scratch, 1);
  EQ(sum(first, 50).scratch == scratch, 1);
  const struct given given = product(first);
  EQ(has_counters ? given.size == 1 : given.scratch == scratch, 1);
  OK(cudaEventRecord(event, second) || cudaStreamWaitEvent(first, event, 0));
  OK(cudaStreamEndCapture(first, graph));
  OK(cudaEventDestroy(event));
  return scratch;
}

// A graph's memory is its own until its last copy is gone, even if the handle goes first. Then it is used again.
static void graphs(void *own) {
  cudaGraph_t one = NULL, two = NULL, clone = NULL;
  struct cudaPointerAttributes attributes = {0};
  void *scratch = capture(&one, own);
  OK(cudaGraphClone(&clone, one) || cudaGraphDestroy(one));
  EQ(capture(&two, own) != scratch, 1);
  OK(cudaGraphDestroy(clone));
  EQ(capture(&one, own) == scratch, 1);
  OK(cublasDestroy(handle));
  OK(cudaPointerGetAttributes(&attributes, scratch));
  EQ(attributes.type, cudaMemoryTypeDevice);
  OK(cudaGraphDestroy(one) || cudaGraphDestroy(two));
}

// With a workspace, a product gets the same room whether or not the handle's memory is free, and so the same kernel.
static void reproducible(void) {
  EQ(product(first).size, OWN);
  OK(cublasSetWorkspace(handle, managed(256), 256));
  EQ(product(first).size, has_counters ? 1 : 512);
}

static void handle_in_capture(void) {
  cudaGraph_t graph = NULL;
  OK(cudaStreamBeginCapture(first, cudaStreamCaptureModeRelaxed));
  EQ(cublasCreate(&handle), has_counters ? CUBLAS_STATUS_NOT_INITIALIZED : CUBLAS_STATUS_SUCCESS);
  OK(cudaStreamEndCapture(first, &graph) || cudaGraphDestroy(graph));
  if (has_counters) OK(cublasCreate(&handle));
}

int main(int argc, char **argv) {
  (void)argv;
  has_counters = argc > 1;
  OK(cudaStreamCreate(&first) || cudaStreamCreate(&second) || cublasCreate(&handle));
  void *own = sum(NULL, 100).scratch;
  EQ(sum(cudaStreamLegacy, 0).scratch == own, 1);
  OK(cudaDeviceSynchronize());
  streams(own);
  threads(own);
  graphs(own);
  handle_in_capture();
  reproducible();
  OK(cudaDeviceReset() || cublasDestroy(handle) || cudaGetLastError());
  return verdict();
}
