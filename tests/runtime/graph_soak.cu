// Memory stays flat over many rounds of every use of a graph.
// usage: graph_soak [ROUNDS [NAME]]
#include "tests/runtime/graph_check.h"
#include <functional>
#include <malloc.h>

enum { LONG_CHAIN = 16 };

static cudaStream_t stream, side;
static int *sum, pageable, ends;

__global__ void add(int *total, int term) { atomicAdd(total, term); }

static void chain(int length) {
  for (int i = 0; i < length; i++) add<<<1, 1, 0, stream>>>(sum, 1);
}

static void count_on_host() {
  OK(cudaLaunchHostFunc(stream, [](void *) { ++*sum; }, nullptr));
}

// Adds 2 with branches, a host function, pageable memory, an allocation and a user object.
static cudaGraph_t mixture() {
  cudaGraph_t graph = capture(stream, [] {
    int *scratch;
    OK(cudaMallocAsync(&scratch, 256, stream));
    after(side, stream);
    add<<<1, 1, 0, side>>>(sum, 1);
    OK(cudaMemsetAsync(scratch, 0, 4, stream));
    OK(cudaMemcpyAsync(&pageable, scratch, 4, cudaMemcpyDefault, stream));
    after(stream, side);
    count_on_host();
    OK(cudaFreeAsync(scratch, stream));
  });
  attach_object(graph, &ends);
  return graph;
}

static cudaGraph_t long_mixture() {
  static int *scratch = on_device<int>(2);
  return capture(stream, [] {
    OK(cudaMemsetAsync(scratch, 0, 4, stream));
    OK(cudaMemcpyAsync(scratch + 1, scratch, 4, cudaMemcpyDefault, stream));
    chain(LONG_CHAIN);
  });
}

static void launch(cudaGraphExec_t executable) { OK(cudaGraphLaunch(executable, stream)); }

static void use_once(cudaGraph_t graph, bool upload) {
  cudaGraphExec_t executable = instantiate(graph);
  OK(cudaGraphDestroy(graph));
  if (upload) OK(cudaGraphUpload(executable, stream));
  launch(executable);
  OK(cudaGraphExecDestroy(executable));
}

static void update(cudaGraphExec_t executable, cudaGraph_t graph) {
  cudaGraphExecUpdateResultInfo outcome;
  OK(cudaGraphExecUpdate(executable, graph, &outcome));
  OK(cudaGraphDestroy(graph));
  launch(executable);
}

// The heap, and what the device has in use.
static long long in_use() {
  size_t available, total;
  finish();
  OK(cudaMemGetInfo(&available, &total));
  const struct mallinfo2 heap = mallinfo2();
  return (long long)(heap.uordblks + heap.hblkhd + total - available);
}

// HIP's pools of commands and signals grow in steps, which the limit leaves room for.
static void soak(const char *name, int rounds, int added, const std::function<void()> &round) {
  const int warm_up = rounds / 4;
  long long before = 0;
  *sum = 0;
  for (int i = 0; i < warm_up + rounds; i++) {
    if (i == warm_up) before = in_use();
    round();
    if (i % 4 == 0) OK(cudaStreamSynchronize(stream));
  }
  const long long growth = in_use() - before;
  printf("%s: %lld bytes more after %d rounds\n", name, growth, rounds);
  fflush(stdout);
  EQ(*sum, added * (warm_up + rounds));
  EQ(growth < 512 << 10, true);
}

enum { WIDTH = 32, MOST_REPLACED = 1 << 24 };

// HIP would hold on to ever more memory, so a stream has a limit. The next stream starts afresh.
static void replace_dependencies(int calls, cudaError_t next) {
  cudaGraphNode_t nodes[WIDTH];
  cudaGraph_t graph = new_graph();
  cudaStream_t own = new_stream();
  for (cudaGraphNode_t &node : nodes) OK(cudaGraphAddEmptyNode(&node, graph, nullptr, 0));
  OK(cudaStreamBeginCaptureToGraph(own, graph, nodes, nullptr, WIDTH, cudaStreamCaptureModeRelaxed));
  const auto replace = [&] {
    return cudaStreamUpdateCaptureDependencies(own, nodes, WIDTH, cudaStreamSetCaptureDependencies);
  };
  int done = 0;
  while (done < calls && !replace()) done++;
  EQ(done, calls);
  EQ(replace(), next);
  EQ(cudaGetLastError(), next);
  OK(cudaStreamEndCapture(own, &graph));
  OK(cudaGraphDestroy(graph));
  OK(cudaStreamDestroy(own));
}

int main(int count, char **arguments) {
  const int rounds = count > 1 ? atoi(arguments[1]) : 1000;
  stream = new_stream(), side = new_stream(), sum = zeroed<int>(1);
  cudaGraphNode_t first;
  cudaGraphExec_t brief = instantiate(capture(stream, [] { chain(1); })), mixed = instantiate(mixture());
  cudaGraphExec_t lengthy = instantiate(capture(stream, [&] { chain(1), first = tip_of(stream), chain(LONG_CHAIN); }));
  cudaGraphExec_t empty = instantiate(new_graph()), on_host = instantiate(capture(stream, count_on_host));
  int term = 2;
  void *kernel_arguments[] = {&sum, &term};
  const cudaKernelNodeParams kernel = {(void *)add, 1, 1, 0, kernel_arguments, nullptr};
  const struct {
    const char *name;
    int added;
    std::function<void()> round;
  } uses[] = {
      {"launch", 1, [&] { launch(brief); }},
      {"launch_long", 1 + LONG_CHAIN, [&] { launch(lengthy); }},
      {"launch_mixed", 2, [&] { launch(mixed); }},
      {"launch_empty", 0, [&] { launch(empty); }},
      {"launch_host", 1, [&] { launch(on_host); }},
      {"change", 2 + LONG_CHAIN,
       [&] {
         OK(cudaGraphExecKernelNodeSetParams(lengthy, first, &kernel));
         launch(lengthy);
       }},
      {"update", 1, [&] { update(brief, capture(stream, [] { chain(1); })); }},
      {"update_mixed", 2, [&] { update(mixed, mixture()); }},
      {"instantiate", 1, [] { use_once(capture(stream, [] { chain(1); }), false); }},
      {"instantiate_mixed", 2, [] { use_once(mixture(), false); }},
      {"instantiate_long", LONG_CHAIN, [] { use_once(long_mixture(), true); }},
  };
  for (const auto &use : uses)
    if (count < 3 || !strcmp(arguments[2], use.name)) soak(use.name, rounds, use.added, use.round);
  replace_dependencies(MOST_REPLACED / WIDTH, cudaErrorMemoryAllocation);
  replace_dependencies(1, cudaSuccess);
  return verdict();
}
