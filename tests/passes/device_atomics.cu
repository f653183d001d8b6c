// Atomics that are native on device memory alone. The simulator reports a native float atomic on any other.
#include "tests/support/check.h"
#include <initializer_list>

enum { THREADS = 96, BINS = 8 };

struct Totals {
  float sums[BINS];
  int largest;
};

struct Nested {
  char tag;
  Totals *totals;
};

static __device__ void add_to(Totals *totals) {
  atomicAdd(&totals->sums[threadIdx.x % BINS], 1.0F);
  atomicMax(&totals->largest, (int)threadIdx.x);
}

__global__ void at_distance(char *base, long long distance) { add_to((Totals *)(base + distance)); }
__global__ void in_structure(char, Nested nested) { add_to(nested.totals); }
__global__ void by_lane(Totals *even, Totals *odd) { add_to(threadIdx.x % 2 ? odd : even); }
__global__ void by_many(Totals *a, Totals *b, Totals *c, Totals *d, Totals *e) {
  add_to(a), add_to(b), add_to(c), add_to(d), add_to(e);
}

static void expect(Totals *totals, int launches) {
  Totals found;
  finish();
  OK(cudaMemcpy(&found, totals, sizeof found, cudaMemcpyDefault));
  for (const float sum : found.sums) EQ(sum, launches * THREADS / BINS);
  EQ(found.largest, THREADS - 1);
  OK(cudaMemset(totals, 0, sizeof found));
}

static void run(cudaGraph_t graph) {
  cudaGraphExec_t executable;
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, nullptr));
  finish();
  OK(cudaGraphExecDestroy(executable));
}

// A node keeps the bounds of its arguments, so new arguments must bring their own.
static void check_graph(Totals *first, Totals *second) {
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t executable;
  long long distance = 0;
  void *arguments[] = {(void *)&first, &distance};
  cudaKernelNodeParams launch = {(void *)at_distance, dim3(1), dim3(THREADS), 0, arguments, nullptr};
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, nullptr));
  expect(first, 1);
  OK(cudaGraphKernelNodeGetParams(node, &launch));
  EQ(launch.gridDim.x, 1);
  EQ(*(Totals **)launch.kernelParams[0], first);
  arguments[0] = (void *)&second, launch.kernelParams = arguments;
  OK(cudaGraphExecKernelNodeSetParams(executable, node, &launch));
  OK(cudaGraphLaunch(executable, nullptr));
  expect(second, 1);
  // The node's own array stays valid while it is given back, and another array may point into it.
  OK(cudaGraphKernelNodeGetParams(node, &launch));
  for (Totals *totals : {second, first, second}) {
    *(Totals **)launch.kernelParams[0] = totals;
    OK(cudaGraphKernelNodeSetParams(node, &launch));
    run(graph), expect(totals, 1);
  }
  void *borrowed[] = {launch.kernelParams[0], launch.kernelParams[1]};
  launch.kernelParams = borrowed;
  OK(cudaGraphKernelNodeSetParams(node, &launch));
  run(graph), expect(second, 1);
}

int main() {
  Totals *on_device, *pinned, *managed = zeroed<Totals>(1);
  OK(cudaMalloc(&on_device, sizeof(Totals)));
  OK(cudaMallocHost(&pinned, sizeof(Totals)));
  OK(cudaMemset(on_device, 0, sizeof(Totals)));
  *pinned = Totals();
  for (Totals *totals : {on_device, pinned, managed}) {
    at_distance<<<1, THREADS>>>((char *)totals, 0);
    at_distance<<<1, THREADS>>>((char *)on_device, (char *)totals - (char *)on_device);
    at_distance<<<1, THREADS>>>(nullptr, (long long)totals);
    in_structure<<<1, THREADS>>>(0, {0, totals});
    expect(totals, 4);
    check_graph(on_device, totals);
  }
  by_lane<<<1, THREADS>>>(on_device, managed);
  by_lane<<<1, THREADS>>>(managed, on_device);
  by_many<<<1, THREADS>>>(on_device, managed, on_device, pinned, managed);
  expect(on_device, 3), expect(managed, 3), expect(pinned, 1);
  return verdict();
}
