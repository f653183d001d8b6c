// A kernel that needs more registers than a block of 1,024 has. Small blocks run its copy, and no call shows that.
#include "tests/support/check.h"
#include <cooperative_groups.h>
#include <initializer_list>

enum { WORDS = 160, ROUNDS = 3, MOST_THREADS = 1 << 16 };

static __host__ __device__ __forceinline__ unsigned stirred(unsigned seed, int rounds) {
  unsigned words[WORDS], hash = 0;
#pragma unroll
  for (int i = 0; i < WORDS; i++) words[i] = seed * i;
#pragma unroll 1
  for (int round = 0; round < rounds; round++)
#pragma unroll
    for (int i = 0; i < WORDS; i++) words[i] += words[(i + 7) % WORDS] >> 3 ^ round;
#pragma unroll
  for (int i = 0; i < WORDS; i++) hash = hash * 31 + words[i];
  return hash;
}

__global__ void heavy(unsigned *out, int rounds, bool meets) {
  __shared__ unsigned first;
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) first = thread;
  __syncthreads();
  out[thread] = stirred(thread, rounds) + first;
  if (meets) cooperative_groups::this_grid().sync();
}

static void expect(unsigned *out, int blocks, int threads) {
  finish();
  for (int i = 0; i < blocks * threads; i++) EQ(out[i], stirred(i, ROUNDS) + i / threads * threads);
  memset(out, 0, sizeof *out * blocks * threads);
}

int main() {
  unsigned *out = zeroed<unsigned>(MOST_THREADS);
  int rounds = ROUNDS, blocks = 0, units = 0;
  bool meets = false;
  void *arguments[] = {(void *)&out, &rounds, &meets};
  cudaFuncAttributes attributes;
  OK(cudaFuncGetAttributes(&attributes, heavy));
  cudaDeviceProp gpu;
  OK(cudaGetDeviceProperties(&gpu, 0));
  EQ(attributes.numRegs * attributes.maxThreadsPerBlock <= gpu.regsPerBlock, true);
#ifdef __CROSSWARP__ // nvcc gives the kernel the registers, and refuses the large block.
  EQ(attributes.maxThreadsPerBlock, 1024);
#endif
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t executable = nullptr;
  OK(cudaGraphCreate(&graph, 0));
  for (const int threads : {64, attributes.maxThreadsPerBlock, 256}) {
    heavy<<<2, threads>>>(out, rounds, meets);
    expect(out, 2, threads);
    cudaKernelNodeParams launch = {(void *)heavy, dim3(2), dim3(threads), 0, arguments, nullptr};
    if (!executable) {
      OK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch));
      OK(cudaGraphInstantiate(&executable, graph, 0));
    }
    OK(cudaGraphExecKernelNodeSetParams(executable, node, &launch));
    OK(cudaGraphLaunch(executable, nullptr));
    expect(out, 2, threads);
    OK(cudaGraphKernelNodeSetParams(node, &launch));
    OK(cudaGraphKernelNodeGetParams(node, &launch));
    EQ(launch.blockDim.x, threads);
    EQ(launch.func, (void *)heavy);
  }
  // The occupancy is that of the form that runs, or the grid could not meet.
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, heavy, 128, 0));
  OK(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0));
  blocks = blocks * units < MOST_THREADS / 128 ? blocks * units : MOST_THREADS / 128, meets = true;
  OK(cudaLaunchCooperativeKernel((void *)heavy, blocks, 128, arguments));
  expect(out, blocks, 128);
  return verdict();
}
