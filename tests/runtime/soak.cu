// Memory stays flat over many rounds of each kind of object. usage: soak [ROUNDS [KIND]]
//
// HIP keeps about a thousand commands for each stream, so the heap may grow by a fixed amount. No round waits for more
// than it must, since a wait may be what lets memory go.
#include "tests/runtime/footprint.h"
#include "tests/runtime/own_image.h"
#include <cuda.h>
#include <thread>

#define DRIVER(call) EQ(call, CUDA_SUCCESS)

__device__ int variable;
extern "C" __global__ void count_up() { variable++; }

static cudaStream_t stream, other;
static cudaEvent_t kept;
static char *device, *managed, *pinned;

static void wait_for(cudaStream_t which) {
  OK(cudaEventRecord(kept, which));
  OK(cudaEventSynchronize(kept));
}

static void events() {
  cudaEvent_t event = new_event();
  OK(cudaEventRecord(event, stream));
  OK(cudaEventSynchronize(event));
  OK(cudaEventDestroy(event));
}

static void waits() {
  for (cudaStream_t from : {stream, other}) {
    OK(cudaEventRecord(kept, from));
    OK(cudaStreamWaitEvent(from == stream ? other : stream, kept));
  }
  OK(cudaEventSynchronize(kept));
}

static void captures() {
  cudaGraph_t graph;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaStreamWaitEvent(stream, kept, cudaEventWaitExternal));
  OK(cudaEventRecordWithFlags(kept, stream, cudaEventRecordExternal));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphDestroy(graph));
}

static void host_functions() {
  OK(cudaLaunchHostFunc(stream, [](void *) {}, nullptr));
  OK(cudaStreamSynchronize(stream));
}

static void callbacks() {
  OK(cudaStreamAddCallback(nullptr, [](cudaStream_t, cudaError_t, void *) {}, nullptr, 0));
  while (cudaStreamQuery(nullptr) == cudaErrorNotReady) std::this_thread::yield();
}

static void launches() {
  count_up<<<1, 1, 0, stream>>>();
  OK(cudaGetLastError());
  OK(cudaStreamSynchronize(stream));
}

static void copies() {
  OK(cudaMemsetAsync(device, 0, 64, stream));
  OK(cudaMemcpyAsync(pinned, device, 64, cudaMemcpyDefault, stream));
  OK(cudaMemcpyAsync(managed, pinned, 64, cudaMemcpyDefault, stream));
  wait_for(stream);
}

static void values() {
  DRIVER(cuStreamWriteValue32(stream, (CUdeviceptr)device, 1, 0));
  DRIVER(cuStreamWaitValue32(stream, (CUdeviceptr)device, 1, CU_STREAM_WAIT_VALUE_GEQ));
  wait_for(stream);
}

static void allocations() {
  void *memory;
  OK(cudaMalloc(&memory, 4096));
  OK(cudaFree(memory));
}

static void host_memory() {
  alignas(4096) static char page[4096];
  void *memory;
  OK(cudaMallocManaged(&memory, 4096));
  OK(cudaFree(memory));
  OK(cudaMallocHost(&memory, 4096));
  OK(cudaFreeHost(memory));
  OK(cudaHostRegister(page, sizeof page, 0));
  OK(cudaHostUnregister(page));
}

static void pooled() {
  void *memory;
  OK(cudaMallocAsync(&memory, 4096, stream));
  OK(cudaMemsetAsync(memory, 0, 4, stream));
  OK(cudaFreeAsync(memory, stream));
  wait_for(stream);
}

static void pools() {
  const cudaMemPoolProps properties = {cudaMemAllocationTypePinned, {}, {cudaMemLocationTypeDevice, 0}};
  cudaMemPool_t pool;
  void *memory;
  OK(cudaMemPoolCreate(&pool, &properties));
  OK(cudaMallocAsync(&memory, 64, pool, stream));
  OK(cudaFreeAsync(memory, stream));
  OK(cudaMemPoolDestroy(pool));
  OK(cudaStreamSynchronize(stream));
}

static void textures() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const cudaTextureDesc sampling = {};
  cudaResourceDesc resource = {cudaResourceTypeArray};
  cudaTextureObject_t texture;
  OK(cudaMallocArray(&resource.res.array.array, &format, 4));
  OK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  OK(cudaDestroyTextureObject(texture));
  OK(cudaFreeArray(resource.res.array.array));
}

static void streams() {
  cudaStream_t made = new_stream();
  count_up<<<1, 1, 0, made>>>();
  OK(cudaEventRecord(kept, made));
  OK(cudaStreamDestroy(made));
  OK(cudaEventSynchronize(kept));
}

static void threads() {
  std::thread([] {
    unsigned long long id;
    OK(cudaStreamGetId(cudaStreamPerThread, &id));
    OK(cudaMemsetAsync(device, 0, 4, cudaStreamPerThread));
    OK(cudaStreamSynchronize(cudaStreamPerThread));
  }).join();
}

static void libraries() {
  cudaLibrary_t library;
  cudaKernel_t kernel;
  OK(cudaLibraryLoadData(&library, own_image(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  OK(cudaLibraryGetKernel(&kernel, library, "count_up"));
  OK(cudaLaunchKernel(kernel, 1, 1, nullptr, 0, stream));
  OK(cudaLibraryUnload(library));
}

static void contexts() {
  CUcontext context;
  DRIVER(cuCtxCreate(&context, 0, 0));
  on_device<char>(4096), new_event();
  DRIVER(cuCtxDestroy(context));
}

static void resets() {
  on_device<char>(4096), new_event();
  count_up<<<1, 1, 0, new_stream()>>>();
  OK(cudaDeviceReset());
}

static const struct {
  const char *name;
  void (*round)();
  long cost; // Without a KIND, the rounds are divided by this.
} KINDS[] = {{"events", events, 1},           {"waits", waits, 2},
             {"captures", captures, 1},       {"host_functions", host_functions, 2},
             {"callbacks", callbacks, 2},     {"launches", launches, 10},
             {"copies", copies, 10},          {"values", values, 10},
             {"allocations", allocations, 1}, {"host_memory", host_memory, 10},
             {"pooled", pooled, 10},          {"pools", pools, 10},
             {"textures", textures, 10},      {"streams", streams, 100},
             {"threads", threads, 100},       {"libraries", libraries, 200},
             {"contexts", contexts, 20},      {"resets", resets, 200}};

int main(int count, char **words) {
  const long rounds = count > 1 ? strtol(words[1], nullptr, 10) : 8000;
  const long long slack = 3 << 20;
  stream = new_stream(), other = new_stream(), kept = new_event();
  device = on_device<char>(64), managed = zeroed<char>(64);
  OK(cudaMallocHost(&pinned, 64));
  for (const auto &kind : KINDS) {
    if (count > 2 && strcmp(words[2], kind.name) != 0) continue;
    const long total = count > 2 ? rounds : rounds / kind.cost;
    for (long i = 0; i < 20; i++) kind.round();
    const Footprint before = footprint();
    for (long i = 0; i < total; i++) kind.round();
    const Footprint after = footprint();
    printf("%s: %ld rounds, %+lld bytes of heap, %+lld of the device\n", kind.name, total, after.heap - before.heap,
           after.device - before.device);
    fflush(stdout);
    EQ(after.heap - before.heap < slack && after.device - before.device < 2 * slack, true);
  }
  return verdict();
}
