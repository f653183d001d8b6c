// Kernels whose shared memory is in global memory: their sizes by every way to launch, their callees, and their grids.
#include "tests/runtime/api_check.h"
#include <cooperative_groups.h>
#include <cuda.h>

#define IN_GLOBAL_MEMORY __attribute__((annotate("crosswarp:dynamic-shared=98304")))

const unsigned CAPACITY = 98304, AREAS = 512, WORDS = 45000;

struct Sizes {
  unsigned dynamic, total, last_byte;
};

__device__ __noinline__ void read_sizes(Sizes *out) {
  asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(out->dynamic));
  asm("mov.u32 %0, %%total_smem_size;" : "=r"(out->total));
}

// Its last argument ends at an odd address.
__global__ IN_GLOBAL_MEMORY void moved(Sizes *out, char mark) {
  extern __shared__ volatile char bytes[];
  __shared__ volatile char kept[64];
  read_sizes(out);
  kept[0] = mark;
  bytes[out->dynamic - 1] = kept[0];
  out->last_byte = bytes[out->dynamic - 1];
}

__device__ Sizes of_bare;
__global__ IN_GLOBAL_MEMORY void bare() { read_sizes(&of_bare); }

// Only the array moves. Its warp operation gives the kernel a second copy.
__global__ void mixed(Sizes *out, char mark) {
  extern __shared__ volatile char bytes[];
  __shared__ volatile int words[WORDS];
  read_sizes(out);
  words[WORDS - 1 - threadIdx.x / 32] = __shfl_sync(__activemask(), mark, 0);
  bytes[out->dynamic - 1] = (char)words[WORDS - 1];
  out->last_byte = bytes[out->dynamic - 1];
}

// With no option, its launches take the LDS while that is enough.
__global__ void growing(Sizes *out, char mark) {
  extern __shared__ volatile char bytes[];
  __shared__ volatile char kept[64];
  read_sizes(out);
  kept[threadIdx.x / 32] = (char)__shfl_sync(__activemask(), mark, 0);
  bytes[out->dynamic - 1] = kept[0];
  out->last_byte = bytes[out->dynamic - 1];
}

__global__ __attribute__((annotate("crosswarp:large-shared=off"))) void lds_only(char *out) {
  extern __shared__ volatile char bytes[];
  *out = bytes[0];
}

__global__ void names_none(Sizes *out) { out->last_byte = 77; }

__global__ void reads_total(Sizes *out) { asm("mov.u32 %0, %%total_smem_size;" : "=r"(out->total)); }

__global__ void plain(Sizes *out) { read_sizes(out); }

static void every_route(void (*kernel)(Sizes *, char), unsigned fixed, unsigned shared) {
  Sizes *out = zeroed<Sizes>(1);
  char mark = 1;
  void *arguments[] = {&out, &mark};
  const auto check = [&] {
    finish();
    EQ(out->dynamic, shared);
    EQ(out->total, fixed + shared);
    EQ(out->last_byte, mark);
    *out = {}, mark++, shared += 3;
  };
  cudaFuncAttributes attributes;
  OK(cudaFuncGetAttributes(&attributes, kernel));
  EQ(attributes.sharedSizeBytes, fixed);
  kernel<<<1, 1, shared>>>(out, mark);
  check();
  kernel<<<1, 32, shared>>>(out, mark);
  check();
  OK(cudaLaunchKernel(kernel, 1, 1, arguments, shared));
  check();
  OK(cudaLaunchCooperativeKernel(kernel, 1, 1, arguments, shared));
  check();
  const cudaLaunchConfig_t config = {1, 1, shared, nullptr, nullptr, 0};
  OK(cudaLaunchKernelEx(&config, kernel, out, mark));
  check();

  CUfunction function;
  OK(cudaGetFuncBySymbol(&function, (const void *)kernel));
  EQ(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, shared, nullptr, arguments, nullptr), CUDA_SUCCESS);
  check();
  EQ(cuLaunchCooperativeKernel(function, 1, 1, 1, 1, 1, 1, shared, nullptr, arguments), CUDA_SUCCESS);
  check();
  struct {
    Sizes *out;
    char mark;
  } buffer = {out, mark};
  size_t size = sizeof(void *) + sizeof mark;
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &buffer, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
  EQ(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, shared, nullptr, nullptr, extra), CUDA_SUCCESS);
  check();

  cudaStream_t stream = new_stream();
  cudaGraph_t graph, clone;
  cudaGraphExec_t executable;
  cudaGraphNode_t node;
  cudaKernelNodeParams parameters;
  for (int route = 0; route < 4; route++) {
    buffer.mark = mark;
    parameters = {(void *)kernel, 1, 1, shared, route % 2 ? nullptr : arguments, route % 2 ? extra : nullptr};
    if (route < 2) {
      OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
      EQ(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, shared, stream, parameters.kernelParams, parameters.extra),
         CUDA_SUCCESS);
      OK(cudaStreamEndCapture(stream, &graph));
      size_t count = 1;
      OK(cudaGraphGetNodes(graph, &node, &count));
    } else {
      OK(cudaGraphCreate(&graph, 0));
      OK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters));
    }
    OK(cudaGraphKernelNodeGetParams(node, &parameters));
    EQ(parameters.sharedMemBytes, shared);
    OK(cudaGraphInstantiate(&executable, graph));
    OK(cudaGraphLaunch(executable, stream));
    check();
    parameters = {(void *)kernel, 1, 1, shared, arguments, nullptr};
    OK(cudaGraphExecKernelNodeSetParams(executable, node, &parameters));
    OK(cudaGraphLaunch(executable, stream));
    check();
    parameters.sharedMemBytes = shared;
    OK(cudaGraphKernelNodeSetParams(node, &parameters));
    OK(cudaGraphClone(&clone, graph));
    cudaGraphExecUpdateResultInfo result;
    OK(cudaGraphExecUpdate(executable, clone, &result));
    OK(cudaGraphLaunch(executable, stream));
    check();
  }
}

static void sizes() {
  OK(cudaFuncSetAttribute(moved, cudaFuncAttributeMaxDynamicSharedMemorySize, CAPACITY));
  every_route(moved, 64, 90000);
  every_route(mixed, WORDS * sizeof(int), 100);
  INVALID(cudaLaunchKernel(moved, 1, 1, nullptr, 4));
  Sizes *out = zeroed<Sizes>(1);
  plain<<<1, 1, 1234>>>(out);
  finish();
  EQ(out->dynamic, 1234);
  OK(cudaFuncSetAttribute(bare, cudaFuncAttributeMaxDynamicSharedMemorySize, CAPACITY));
  bare<<<1, 1, CAPACITY>>>();
  OK(cudaMemcpyFromSymbol(out, of_bare, sizeof *out));
  EQ(out->dynamic, CAPACITY);
}

static void beyond_the_lds() {
  const int promised = 163 << 10;
  int lds = 0, blocks = 0;
  OK(cudaDeviceGetAttribute(&lds, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
  INVALID(cudaFuncSetAttribute(growing, cudaFuncAttributeMaxDynamicSharedMemorySize, promised - 63));
  OK(cudaFuncSetAttribute(growing, cudaFuncAttributeMaxDynamicSharedMemorySize, promised - 64));
  for (int before_the_end = 1; before_the_end < 60; before_the_end += 28)
    every_route(growing, 64, lds - 64 - before_the_end);
  every_route(growing, 64, promised - 64 - 57);
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, growing, 64, promised - 64));
  EQ(blocks > 0, true);
  INVALID(cudaFuncSetAttribute(lds_only, cudaFuncAttributeMaxDynamicSharedMemorySize, lds + 1));
  INVALID(cudaFuncSetAttribute(reads_total, cudaFuncAttributeMaxDynamicSharedMemorySize, lds + 1));
  Sizes *out = zeroed<Sizes>(1);
  OK(cudaFuncSetAttribute(names_none, cudaFuncAttributeMaxDynamicSharedMemorySize, promised));
  names_none<<<1, 1, promised>>>(out);
  finish();
  EQ(out->last_byte, 77);
}

__shared__ int table[WORDS];

__device__ __noinline__ int read_table(int index) { return table[index]; }
__device__ __noinline__ int read_twice(int index) { return 2 * table[index]; }
__device__ int (*readers[])(int) = {read_table, read_twice};

struct Reader {
  __device__ virtual int read(const int *words, int index) const { return words[index]; }
};

struct Summer : Reader {
  __device__ int read(const int *words, int index) const override { return words[index] + table[index]; }
};

__device__ __noinline__ int read_down(const int *words, int depth) {
  return depth ? read_down(words, depth - 1) + words[WORDS - depth] : (int)sqrtf((float)words[WORDS - 5]);
}

__device__ void use_callees(int *out) {
  const int t = threadIdx.x, other = WORDS - 1 - (t ^ 33);
  const Reader reader;
  const Summer summer;
  const Reader *volatile chosen = t % 2 ? &summer : &reader;
  table[WORDS - 1 - t] = t + (t == 4 ? 0 : blockIdx.x);
  __syncthreads();
  out[blockIdx.x * 64 + t] = readers[t % 2](other) + 100 * chosen->read(table, other) + 10000 * read_down(table, 2);
}

__global__ void callees(int *out) { use_callees(out); }
// The option gives this one copies of its callees.
__global__ __attribute__((annotate("crosswarp:fast-math=on"))) void copied_callees(int *out) { use_callees(out); }

// A call through a pointer that can't reach the table leaves a kernel as it is.
__device__ __noinline__ float halve(float value) { return value / 2; }
__device__ float (*halver)(float) = halve;
__global__ void apart(int *out) { *out = (int)halver(14); }

static void through_callees() {
  int *seven = zeroed<int>(1);
  apart<<<1, 1>>>(seven);
  finish();
  EQ(*seven, 7);
  for (auto *kernel : {callees, copied_callees}) {
    int *out = zeroed<int>(3 * 64);
    kernel<<<3, 64>>>(out);
    finish();
    for (int block = 0; block < 3; block++)
      for (int t = 0; t < 64; t++) {
        const int word = (t ^ 33) + ((t ^ 33) == 4 ? 0 : block);
        EQ(out[block * 64 + t], 101 * word * (1 + t % 2) + 10000 * (2 * block + 3));
      }
  }
}

__global__ void meet(int *out) {
  table[WORDS - 1] = blockIdx.x;
  cooperative_groups::this_grid().sync();
  out[blockIdx.x] = read_table(WORDS - 1);
}

static void grids() {
  int blocks = 0, units = 0;
  OK(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, meet, 64, 0));
  EQ(blocks > 0 && blocks * units <= AREAS, true);
  int *out = zeroed<int>(AREAS + 1);
  void *arguments[] = {&out};
  OK(cudaLaunchCooperativeKernel(meet, blocks * units, 64, arguments));
  finish();
  for (int block = 0; block < blocks * units; block++) EQ(out[block], block);
  FAILS(cudaLaunchCooperativeKernel(meet, AREAS + 1, 64, arguments), cudaErrorCooperativeLaunchTooLarge);
}

// A failed block keeps its area, and more of them fail than there are areas.
__global__ void fail_with_area() {
  table[WORDS - 1 - threadIdx.x] = 1;
  __syncthreads();
  if (read_table(WORDS - 1)) __trap();
}

static void failed_blocks() {
  fail_with_area<<<AREAS + 20, 96>>>();
  EQ(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
  OK(cudaDeviceReset());
}

// The rule that limits the blocks, on GPUs of every size.
static void larger_gpus() {
  for (int units = 1; units <= AREAS; units++)
    for (const __crosswarp_residency &gpu : {__crosswarp_residency{units, 64, 32, 65536, 512},
                                             {units, 64, 32, 163840, 1280},
                                             {units, 32, 64, 65536, 512}}) {
      const int each = __crosswarp_lds_to_limit_blocks(&gpu, AREAS), lds = gpu.wave_size == 32 ? 2 * gpu.lds : gpu.lds;
      EQ(each <= gpu.lds, true);
      if (gpu.wave_size == 64 || 2 * units <= AREAS) EQ(lds / each * units <= AREAS, true);
    }
}

int main() {
  sizes();
  through_callees();
  beyond_the_lds();
  failed_blocks();
  beyond_the_lds();
  grids();
  larger_gpus();
  return verdict();
}
