// The calling thread's CPU time for a call through our headers, and for the HIP call that a HIP program would make.
#include "compare.h"

extern "C" {
extern const void *hip_kernel, *hip_variable;
int launch_with_hip(const void *kernel, size_t shared, cudaStream_t stream, void *argument);
int hipGetLastError(), hipGetDevice(int *), hipSetDevice(int), hipDeviceGetAttribute(int *, int, int);
int hipMalloc(void **, size_t), hipFree(void *), hipMallocAsync(void **, size_t, cudaStream_t);
int hipFreeAsync(void *, cudaStream_t), hipPointerGetAttributes(void *, const void *);
int hipMemcpy(void *, const void *, size_t, int), hipMemcpyAsync(void *, const void *, size_t, int, cudaStream_t);
int hipMemsetAsync(void *, int, size_t, cudaStream_t),
    hipMemcpyToSymbol(const void *, const void *, size_t, size_t, int);
int hipStreamSynchronize(cudaStream_t), hipStreamQuery(cudaStream_t), hipDeviceSynchronize();
int hipEventRecord(cudaEvent_t, cudaStream_t), hipEventQuery(cudaEvent_t),
    hipGraphLaunch(cudaGraphExec_t, cudaStream_t);
int hipGraphInstantiateWithFlags(cudaGraphExec_t *, cudaGraph_t, unsigned long long);
int hipOccupancyMaxActiveBlocksPerMultiprocessor(int *, const void *, int, size_t);
}

__device__ int variable;

__global__ void nothing(void *) {}

// Where float atomics are not safe on host memory, its launch looks up the allocation.
__global__ void adds(float *sum) { atomicAdd(sum, 1); }

static void compare_graphs(const char *name, int kernels, cudaStream_t stream) {
  cudaGraph_t graph;
  cudaGraphExec_t ours, hips;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  for (int i = 0; i < kernels; i++) nothing<<<1, 1, 0, stream>>>(nullptr);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&ours, graph), hipGraphInstantiateWithFlags(&hips, graph, 0);
  COMPARE(name, 20, cudaGraphLaunch(ours, stream), hipGraphLaunch(hips, stream));
}

int main() {
  enum { FAST = 2000, SLOW = 20, HIP_MULTIPROCESSOR_COUNT = 63 };
  int value = 0;
  char *memory, *pinned;
  void *block, *described[8];
  cudaStream_t stream;
  cudaEvent_t event;
  cudaPointerAttributes attributes;
  cudaMalloc(&memory, 64), cudaMallocHost(&pinned, 64), cudaStreamCreate(&stream), cudaEventCreate(&event);

  puts("| call | ours, ns | HIP, ns | ratio |\n|---|---|---|---|");
  COMPARE("cudaGetLastError", FAST, cudaGetLastError(), hipGetLastError());
  COMPARE("cudaGetDevice", FAST, cudaGetDevice(&value), hipGetDevice(&value));
  COMPARE("cudaSetDevice", FAST, cudaSetDevice(0), hipSetDevice(0));
  COMPARE("cudaDeviceGetAttribute", FAST, cudaDeviceGetAttribute(&value, cudaDevAttrMultiProcessorCount, 0),
          hipDeviceGetAttribute(&value, HIP_MULTIPROCESSOR_COUNT, 0));
  COMPARE("cudaPointerGetAttributes", FAST, cudaPointerGetAttributes(&attributes, memory),
          hipPointerGetAttributes((void *)described, memory));
  COMPARE("cudaOccupancyMaxActiveBlocksPerMultiprocessor", FAST,
          cudaOccupancyMaxActiveBlocksPerMultiprocessor(&value, nothing, 64, 0),
          hipOccupancyMaxActiveBlocksPerMultiprocessor(&value, hip_kernel, 64, 0));
  COMPARE("cudaMalloc and cudaFree", SLOW, cudaMalloc(&block, 4096) || cudaFree(block),
          hipMalloc(&block, 4096) || hipFree(block));
  COMPARE("cudaMallocAsync and cudaFreeAsync", SLOW,
          cudaMallocAsync(&block, 4096, stream) || cudaFreeAsync(block, stream),
          hipMallocAsync(&block, 4096, stream) || hipFreeAsync(block, stream));
  COMPARE("cudaMemcpy", SLOW, cudaMemcpy(memory, &value, 4, cudaMemcpyHostToDevice), hipMemcpy(memory, &value, 4, 1));
  COMPARE("cudaMemcpyToSymbol", SLOW, cudaMemcpyToSymbol(variable, &value, 4),
          hipMemcpyToSymbol(hip_variable, &value, 4, 0, 1));
  COMPARE("cudaMemcpyAsync", SLOW, cudaMemcpyAsync(memory, pinned, 64, cudaMemcpyHostToDevice, stream),
          hipMemcpyAsync(memory, pinned, 64, 1, stream));
  COMPARE("cudaMemsetAsync", SLOW, cudaMemsetAsync(memory, 0, 64, stream), hipMemsetAsync(memory, 0, 64, stream));
  COMPARE("`<<<>>>`", SLOW, (nothing<<<1, 1, 0, stream>>>(memory), 0), launch_with_hip(hip_kernel, 0, stream, memory));
  COMPARE("`<<<>>>` with dynamic shared memory", SLOW, (nothing<<<1, 1, 256, stream>>>(memory), 0),
          launch_with_hip(hip_kernel, 256, stream, memory));
  COMPARE("`<<<>>>` with a float atomic", SLOW, (adds<<<1, 1, 0, stream>>>((float *)memory), 0),
          launch_with_hip(hip_kernel, 0, stream, memory));
  compare_graphs("cudaGraphLaunch, 1 kernel", 1, stream);
  compare_graphs("cudaGraphLaunch, 8 kernels", 8, stream);
  compare_graphs("cudaGraphLaunch, 100 kernels", 100, stream);
  COMPARE("cudaEventRecord", SLOW, cudaEventRecord(event, stream), hipEventRecord(event, stream));
  COMPARE("cudaEventQuery", FAST, cudaEventQuery(event), hipEventQuery(event));
  COMPARE("cudaStreamQuery", FAST, cudaStreamQuery(stream), hipStreamQuery(stream));
  COMPARE("cudaStreamSynchronize", FAST, cudaStreamSynchronize(stream), hipStreamSynchronize(stream));
  COMPARE("cudaDeviceSynchronize", FAST, cudaDeviceSynchronize(), hipDeviceSynchronize());
  return verdict();
}
