// What a context owns, what its end releases and leaves alone, and which context is current. It needs two devices.
#include "tests/runtime/footprint.h"
#include "tests/runtime/own_image.h"
#include <cuda.h>
#include <thread>

#define DRIVER(call) EQ(call, CUDA_SUCCESS)

extern "C" {
__device__ int counter = 5;
__managed__ int shared_counter = 100;
__global__ void bump(int *out) { *out = ++counter, shared_counter++; }
}
__global__ void write_late(volatile int *memory, int *done) {
  for (int i = 0; i < 20000; i++) *memory = i;
  *done = 1;
}
__global__ void fail() { __trap(); }
__global__ void wait_for_host(const volatile int *go) {
  while (!*go) {
  }
}

// Each thread frees two blocks, in a recursion, and leaves one with its number in it.
__device__ int *allocate_last(size_t size, int depth) {
  int *block = (int *)malloc(size), *last = depth ? allocate_last(size, depth - 1) : block;
  if (depth) free(block);
  return last;
}
__global__ void leave_blocks(int **blocks, size_t size, int depth) {
  *(blocks[threadIdx.x] = allocate_last(size, depth)) = (int)threadIdx.x;
}
__global__ void sum_blocks(int **blocks, int *sum) {
  atomicAdd(sum, *blocks[threadIdx.x]);
  if (threadIdx.x % 2) free(blocks[threadIdx.x]);
}

static int bumped() {
  int *out = on_device<int>(1);
  bump<<<1, 1>>>(out);
  const int value = fetch(out);
  OK(cudaFree(out));
  return value;
}

static CUcontext current() {
  CUcontext context = nullptr;
  DRIVER(cuCtxGetCurrent(&context));
  return context;
}

static CUcontext created(int device) {
  CUcontext context = nullptr;
  DRIVER(cuCtxCreate(&context, 0, device));
  return context;
}

static bool is_active(int device) {
  unsigned flags;
  int active = -1;
  DRIVER(cuDevicePrimaryCtxGetState(device, &flags, &active));
  return active;
}

static CUcontext owner_of(const void *pointer) {
  CUcontext context = nullptr;
  cuPointerGetAttribute(&context, CU_POINTER_ATTRIBUTE_CONTEXT, (CUdeviceptr)pointer);
  return context;
}

static void only_the_driver() {
  CUcontext primary, again;
  CUdeviceptr memory;
  DRIVER(cuInit(0));
  DRIVER(cuDevicePrimaryCtxRetain(&primary, 1));
  DRIVER(cuDevicePrimaryCtxRetain(&again, 1));
  DRIVER(cuCtxSetCurrent(primary));
  DRIVER(cuMemAlloc(&memory, 64));
  DRIVER(cuDevicePrimaryCtxRelease(1));
  EQ(owner_of((void *)memory), primary);
  DRIVER(cuDevicePrimaryCtxRelease(1));
  EQ(!owner_of((void *)memory) && !is_active(1) && !is_active(0) && current() == primary, true);
  EQ(cuMemAlloc(&memory, 64), CUDA_ERROR_CONTEXT_IS_DESTROYED);
  DRIVER(cuDevicePrimaryCtxRetain(&again, 1));
  DRIVER(cuMemAlloc(&memory, 64));
  OK(cudaFree(nullptr)); // The runtime API takes a reference of its own.
  DRIVER(cuDevicePrimaryCtxRelease(1));
  EQ(owner_of((void *)memory), primary);
  OK(cudaDeviceReset());
  EQ(!owner_of((void *)memory) && !is_active(1), true);
  DRIVER(cuCtxSetCurrent(nullptr));
}

static void bindings() {
  CUdeviceptr memory;
  int device = -1;
  OK(cudaSetDevice(0));
  CUcontext primary = current(), first = created(0);
  EQ(primary && current() == first, true);
  OK(cudaSetDevice(0));
  EQ(current(), primary);
  DRIVER(cuCtxSetCurrent(first));
  DRIVER(cuCtxPushCurrent(first));
  std::thread([&] {
    EQ(cuMemAlloc(&memory, 4), CUDA_ERROR_INVALID_CONTEXT);
    EQ(current(), nullptr);
    OK(cudaStreamQuery(nullptr));
    EQ(current(), primary);
    DRIVER(cuCtxDestroy(first));
    created(1); // It may get the same handle.
    OK(cudaGetDevice(&device));
    DRIVER(cuCtxDestroy(current()));
    EQ(device == 1 && current() == primary, true);
  }).join();
  EQ(current(), first);
  EQ(cuMemAlloc(&memory, 4), CUDA_ERROR_CONTEXT_IS_DESTROYED);
  FAILS(cudaDeviceSynchronize(), cudaErrorContextIsDestroyed);
  for (int i = 0; i < 3; i++) DRIVER(cuCtxPopCurrent(nullptr));
  EQ(cuCtxPopCurrent(nullptr), CUDA_ERROR_INVALID_CONTEXT);
  EQ(cuCtxDestroy(primary), CUDA_ERROR_INVALID_CONTEXT);
  OK(cudaFree(nullptr));
  EQ(current(), primary);
}

struct Belongings {
  CUcontext context = current();
  void *memory[4];
  cudaStream_t stream = new_stream();
  cudaArray_t array;
  CUmodule module;

  Belongings() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    OK(cudaMalloc(&memory[0], 64));
    OK(cudaMallocManaged(&memory[1], 64));
    OK(cudaMallocHost(&memory[2], 64));
    OK(cudaHostRegister(memory[3] = aligned_alloc(4096, 4096), 4096, 0));
    OK(cudaMallocArray(&array, &format, 4));
    DRIVER(cuModuleLoadData(&module, own_image()));
  }

  void expect(bool alive) const {
    CUcontext owner = nullptr;
    CUfunction function;
    OK(cudaFree(nullptr)); // The current context may be one that was reset.
    for (const void *each : memory) EQ(owner_of(each), alive ? context : nullptr);
    cuStreamGetCtx(stream, &owner);
    EQ(owner, alive ? context : nullptr);
    EQ(cuModuleGetFunction(&function, module, "bump"), alive ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE);
    EQ(cudaArrayGetInfo(nullptr, nullptr, nullptr, array), alive ? cudaSuccess : cudaErrorInvalidResourceHandle);
    cudaGetLastError();
  }
};

static void ownership() {
  int *pooled;
  size_t stack = 0;
  const Belongings of_primary;
  EQ(bumped(), 6);
  CUcontext first = created(0);
  const Belongings of_first;
  OK(cudaDeviceSetLimit(cudaLimitStackSize, 2048));
  EQ(bumped() * 10 + bumped(), 67);
  CUcontext second = created(0);
  const Belongings of_second;
  OK(cudaDeviceGetLimit(&stack, cudaLimitStackSize));
  EQ(stack, 1024);
  EQ(bumped(), 6);
  OK(cudaMallocAsync(&pooled, 4, nullptr));
  OK(cudaMemset(pooled, 1, 4));
  DRIVER(cuCtxDestroy(second));
  of_second.expect(false), of_first.expect(true), of_primary.expect(true);
  DRIVER(cuDevicePrimaryCtxReset(0));
  of_primary.expect(false), of_first.expect(true);
  EQ(bumped(), 8);
  OK(cudaDeviceReset());
  of_first.expect(true);
  EQ(bumped(), 6);
  DRIVER(cuCtxDestroy(first));
  of_first.expect(false);
  EQ(fetch(pooled), 0x01010101);
  OK(cudaFreeAsync(pooled, nullptr));
}

static void managed_outlives_others() {
  shared_counter = 7;
  DRIVER(cuCtxDestroy(created(0)));
  EQ(shared_counter, 7);
}

static void frees_wait_for_every_device() {
  int *done = zeroed<int>(2);
  for (bool is_managed : {false, true}) {
    int *memory;
    OK(is_managed ? cudaMallocManaged(&memory, 4) : cudaMallocHost(&memory, 4));
    OK(cudaSetDevice(1));
    *done = 0;
    write_late<<<1, 1>>>(memory, done);
    OK(cudaSetDevice(0));
    OK(is_managed ? cudaFree(memory) : cudaFreeHost(memory));
    EQ(*done, 1);
  }
}

static void peers_end_with_either() {
  for (int device = 0; device < 2; device++) {
    OK(cudaDeviceEnablePeerAccess(1, 0));
    DRIVER(cuDevicePrimaryCtxReset(device));
    FAILS(cudaDeviceDisablePeerAccess(1), cudaErrorPeerAccessNotEnabled);
  }
}

static void failure_stays_with_its_context() {
  CUcontext innocent = created(0), guilty = created(0);
  fail<<<1, 1>>>();
  EQ(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
  DRIVER(cuCtxDestroy(innocent));
  EQ(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
  DRIVER(cuCtxDestroy(guilty));
  DRIVER(cuCtxPopCurrent(nullptr));
  cudaGetLastError();
  finish();
}

static void heap_ends_with_its_context() {
  int **kept = on_device<int *>(64), *sum = on_device<int>(1);
  leave_blocks<<<1, 64>>>(kept, 24, 2);
  finish();
  const long long before = footprint().device;
  for (bool fails : {false, true}) {
    CUcontext context = created(0);
    int **blocks = on_device<int *>(64);
    leave_blocks<<<1, 64>>>(blocks, 24, 2);
    leave_blocks<<<1, 2>>>(blocks, 2 << 20, 0);
    if (fails) fail<<<1, 1>>>();
    DRIVER(cuCtxDestroy(context));
  }
  EQ(footprint().device - before < 2 << 20, true);
  sum_blocks<<<1, 64>>>(kept, sum);
  EQ(fetch(sum), 63 * 32);
  leave_blocks<<<1, 2>>>(kept, 2 << 20, 0);
  OK(cudaDeviceReset());
  EQ(footprint().device - before < 2 << 20, true);
}

static void waits_leave_other_contexts_alone() {
  int *flags = zeroed<int>(3);
  CUcontext waiting = created(0), other = created(0);
  cudaStream_t streams[] = {new_stream(), new_stream()};
  write_late<<<1, 1, 0, streams[0]>>>(&flags[1], &flags[2]); // The first launch loads the code.
  DRIVER(cuCtxSynchronize());
  DRIVER(cuCtxPushCurrent(waiting));
  wait_for_host<<<1, 1>>>(flags);
  DRIVER(cuCtxPopCurrent(nullptr));
  for (cudaStream_t stream : streams) {
    flags[2] = 0;
    write_late<<<1, 1, 0, stream>>>(&flags[1], &flags[2]);
    if (stream == streams[1]) OK(cudaStreamDestroy(stream));
    DRIVER(cuCtxSynchronize());
    EQ(flags[2], 1);
  }
  *(volatile int *)flags = 1, flags[2] = 0;
  write_late<<<1, 1>>>(&flags[1], &flags[2]);
  DRIVER(cuCtxSynchronize());
  EQ(flags[2], 1);
  DRIVER(cuCtxDestroy(other));
  DRIVER(cuCtxDestroy(waiting));
}

static void captures_end_with_their_context() {
  cudaStream_t kept = new_stream();
  cudaGraph_t graph;
  OK(cudaStreamBeginCapture(kept, cudaStreamCaptureModeRelaxed));
  CUcontext context = created(0);
  OK(cudaStreamBeginCapture(new_stream(cudaStreamDefault), cudaStreamCaptureModeGlobal));
  DRIVER(cuCtxDestroy(context));
  OK(cudaStreamEndCapture(kept, &graph));
  OK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
  OK(cudaDeviceReset());
  EQ(bumped(), 6);
}

static void libraries() {
  CUlibrary library;
  CUkernel kernel;
  CUdeviceptr managed;
  int *out = zeroed<int>(1), carveout = 0;
  void *arguments[] = {&out};
  CUcontext loader = created(0);
  DRIVER(cuLibraryLoadData(&library, own_image(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  DRIVER(cuLibraryGetKernel(&kernel, library, "bump"));
  DRIVER(cuKernelSetAttribute(CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, 25, kernel, 1));
  DRIVER(cuCtxDestroy(loader));
  for (int device = 0; device < 2; device++) {
    CUcontext context = created(device);
    cudaStream_t stream = new_stream();
    CUfunction function;
    CUdeviceptr address;
    DRIVER(cuCtxPopCurrent(nullptr));
    DRIVER(cuLaunchKernel((CUfunction)kernel, 1, 1, 1, 1, 1, 1, 0, stream, arguments, nullptr));
    DRIVER(cuCtxPushCurrent(context));
    OK(cudaLaunchKernel(kernel, 1, 1, arguments, 0, stream));
    finish();
    DRIVER(cuLibraryGetGlobal(&address, nullptr, library, "counter"));
    EQ(*out * 10 + fetch((int *)address), 77);
    DRIVER(cuKernelGetFunction(&function, kernel));
    DRIVER(cuFuncGetAttribute(&carveout, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, function));
    EQ(carveout, device ? 25 : -1);
    DRIVER(cuCtxDestroy(context));
  }
  DRIVER(cuLibraryGetManaged(&managed, nullptr, library, "shared_counter"));
  EQ(*(int *)managed, 104);
  DRIVER(cuLibraryUnload(library));
  EQ(cuLibraryGetKernel(&kernel, library, "bump"), CUDA_ERROR_INVALID_HANDLE);
  EQ(owner_of((void *)managed), nullptr);
}

static void entry_points() {
  const cudaStream_t streams[] = {nullptr, cudaStreamLegacy, cudaStreamPerThread};
  for (unsigned flags = 0; flags < 3; flags++) {
    unsigned long long got = 0, wanted = 1;
    decltype(&cuStreamGetId) get_id = nullptr;
    OK(cudaGetDriverEntryPoint("cuStreamGetId", (void **)&get_id, flags));
    DRIVER(get_id(nullptr, &got));
    OK(cudaStreamGetId(streams[flags], &wanted));
    EQ(got, wanted);
  }
}

static void each_thread_has_its_own_stream() {
  unsigned long long ids[2] = {};
  for (unsigned long long &id : ids) std::thread([&] { OK(cudaStreamGetId(cudaStreamPerThread, &id)); }).join();
  EQ(ids[0] != ids[1], true);
}

int main() {
  only_the_driver();
  bindings();
  ownership();
  managed_outlives_others();
  frees_wait_for_every_device();
  peers_end_with_either();
  failure_stays_with_its_context();
  heap_ends_with_its_context();
  waits_leave_other_contexts_alone();
  captures_end_with_their_context();
  libraries();
  entry_points();
  each_thread_has_its_own_stream();
  return verdict();
}
