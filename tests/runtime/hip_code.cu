// HIP code in the same process: captures that it begins or ends, and its last error.
#include "tests/runtime/api_check.h"
#include <cooperative_groups.h>
#include <cuda.h>
#include <thread>

extern "C" {
int hipRuntimeGetVersion(int *), hipSetDevice(int), hipPeekAtLastError();
int hipStreamCreateWithFlags(cudaStream_t *, unsigned), hipStreamDestroy(cudaStream_t);
int hipStreamBeginCapture(cudaStream_t, int), hipStreamEndCapture(cudaStream_t, cudaGraph_t *);
int hipGraphInstantiateWithFlags(void **, cudaGraph_t, unsigned long long), hipGraphLaunch(void *, cudaStream_t);
int hipGraphDestroy(cudaGraph_t), hipGraphExecDestroy(void *), hipLaunchHostFunc(cudaStream_t, cudaHostFn_t, void *);
int hipGraphNodeGetType(cudaGraphNode_t, cudaGraphNodeType *), hipMallocManaged(void **, size_t, unsigned);
}

__global__ void append(int *digits, int digit) { *digits = *digits * 10 + digit; }
__managed__ int managed_digit = 3;

__global__ void never_launched_before() {}
__global__ void set(int *to, int value) { *to = value; }
__global__ void append_from(int *digits, const int *digit) { *digits = *digits * 10 + *digit; }
__global__ void append_if_cooperative(int *digits) {
  *digits = *digits * 10 + (cooperative_groups::this_grid().is_valid() ? 2 : 1);
}
__global__ void append_from_heap(int *digits) {
  int *volatile block = (int *)malloc(4);
  *block = managed_digit++, *digits = *digits * 10 + *block;
  free(block);
}

static int *digits, hip_version;
static cudaStream_t stream, sides[2];

static void hip_begins(cudaStream_t origin = stream) { EQ(hipStreamBeginCapture(origin, 0), 0); }

static cudaGraph_t hip_ends(cudaStream_t origin = stream) {
  cudaGraph_t graph = nullptr;
  OK(cudaGetLastError());
  EQ(hipGetLastError(), 0);
  OK((cudaError_t)hipStreamEndCapture(origin, &graph));
  return graph;
}

// As PyTorch does, this destroys the graph before its first launch.
static void *hip_instantiates(cudaGraph_t graph) {
  void *executable = nullptr;
  OK((cudaError_t)hipGraphInstantiateWithFlags(&executable, graph, 0));
  EQ(hipGraphDestroy(graph), 0);
  return executable;
}

// Gives the digits of two launches. None may have been appended before.
static int hip_runs(cudaGraph_t graph) {
  finish();
  EQ(*digits, 0);
  void *executable = hip_instantiates(graph);
  for (int i = 0; i < 2; i++) {
    EQ(hipGraphLaunch(executable, stream), 0);
    finish();
  }
  EQ(hipGraphExecDestroy(executable), 0);
  const int result = *digits;
  *digits = 0;
  return result;
}

static int cuda_runs(cudaGraph_t graph) {
  cudaGraphExec_t executable;
  OK(cudaGraphInstantiate(&executable, graph));
  OK(cudaGraphDestroy(graph));
  OK(cudaGraphLaunch(executable, stream));
  finish();
  OK(cudaGraphExecDestroy(executable));
  const int result = *digits;
  *digits = 0;
  return result;
}

// Starting the runtime and loading code spoil no capture.
static void first_calls_in_a_capture() {
  void *memory = nullptr;
  EQ(hipMallocManaged(&memory, 4, 1), 0);
  digits = (int *)memory, *digits = 0;
  hip_begins();
  OK(cudaFuncSetAttribute(append, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
  append<<<1, 1, 0, stream>>>(digits, 1);
  append_from_heap<<<1, 1, 0, stream>>>(digits);
  EQ(hip_runs(hip_ends()), 1314);
  EQ(managed_digit, 5);
}

static void allocations() {
  for (int is_run_by_hip = 0; is_run_by_hip < 2; is_run_by_hip++) {
    int *scratch;
    hip_begins();
    OK(cudaMallocAsync(&scratch, 8, stream));
    set<<<1, 1, 0, stream>>>(scratch, 4);
    append_from<<<1, 1, 0, stream>>>(digits, scratch);
    OK(cudaFreeAsync(scratch, stream));
    EQ(is_run_by_hip ? hip_runs(hip_ends()) : cuda_runs(hip_ends()), is_run_by_hip ? 44 : 4);
  }
}

static void cooperative_launches() {
  void *arguments[] = {&digits};
  for (int is_run_by_hip = 0; is_run_by_hip < 2; is_run_by_hip++) {
    hip_begins();
    OK(cudaLaunchCooperativeKernel((const void *)append_if_cooperative, 1, 1, arguments, 0, stream));
    if (is_run_by_hip)
      EQ(hip_runs(hip_ends()), hip_version >= 70200000 ? 22 : 11);
    else
      EQ(cuda_runs(hip_ends()), 2);
  }
}

// HIP alone would never finish walking streams that have waited for each other.
static void waits_both_ways() {
  cudaEvent_t event = new_event();
  cudaStream_t from = stream;
  int digit = 0;
  hip_begins();
  for (cudaStream_t to : {sides[0], sides[1], sides[0], stream}) {
    append<<<1, 1, 0, from>>>(digits, ++digit);
    OK(cudaEventRecord(event, from));
    OK(cudaStreamWaitEvent(to, event));
    from = to;
  }
  EQ(hip_runs(hip_ends()), 12341234);
}

static void external_events() {
  cudaEvent_t event = new_event();
  cudaGraphNode_t node;
  cudaGraphNodeType type;
  size_t count = 1;
  hip_begins();
  OK(cudaEventRecordWithFlags(event, stream, cudaEventRecordExternal));
  append<<<1, 1, 0, stream>>>(digits, 5);
  cudaGraph_t graph = hip_ends();
  OK(cudaGraphGetRootNodes(graph, &node, &count));
  EQ(hipGraphNodeGetType(node, &type), 0);
  EQ(type, cudaGraphNodeTypeEventRecord);
  EQ(hip_runs(graph), 55);
}

static void refusals() {
  cudaGraph_t graph;
  hip_begins();
  FAILS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaErrorIllegalState);
  EQ(cuStreamWriteValue32(stream, (CUdeviceptr)digits, 7, 0), CUDA_ERROR_NOT_SUPPORTED);
  EQ(hip_runs(hip_ends()), 0);

  // Once it has been met, it keeps the legacy stream out, and only until HIP has ended it.
  cudaStream_t blocking = new_stream(cudaStreamDefault);
  cudaStreamCaptureStatus status;
  hip_begins(blocking);
  OK(cudaStreamIsCapturing(blocking, &status));
  FAILS(cudaMemsetAsync(digits, 1, 4), cudaErrorStreamCaptureImplicit);
  FAILS(cudaStreamEndCapture(blocking, &graph), cudaErrorStreamCaptureInvalidated);
  hip_begins(blocking);
  OK(cudaStreamIsCapturing(blocking, &status));
  EQ(hip_runs(hip_ends(blocking)), 0);
  OK(cudaMemsetAsync(digits, 0, 4));

  hip_begins();
  FAILS(cudaStreamSynchronize(stream), cudaErrorStreamCaptureUnsupported);
  FAILS(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureInvalidated);
}

// Under HIP 7 the event that ends a launch is recorded later, which must not be in the capture.
static void capture_after_a_launch() {
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  set<<<1, 1, 0, stream>>>(digits, 0);
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph));
  for (int i = 0; i < 2; i++) OK(cudaGraphLaunch(executable, stream));
  EQ(hipStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed), 0);
  append<<<1, 1, 0, stream>>>(digits, 6);
  OK(cudaGraphLaunch(executable, sides[0]));
  cudaStreamCaptureStatus status;
  OK(cudaStreamIsCapturing(sides[0], &status));
  EQ(status, cudaStreamCaptureStatusNone);
  EQ(hip_runs(hip_ends()), 66);
}

static void ended_by_hip() {
  cudaStream_t blocking = new_stream(cudaStreamDefault);
  // The second graph's nodes may get the addresses of the first's, which stood for allocations.
  for (int round = 0; round < 4; round++) {
    int *scratch;
    OK(cudaStreamBeginCapture(blocking, cudaStreamCaptureModeGlobal));
    OK(cudaMallocAsync(&scratch, 8, blocking));
    set<<<1, 1, 0, blocking>>>(scratch, 7);
    append_from<<<1, 1, 0, blocking>>>(digits, scratch);
    OK(cudaFreeAsync(scratch, blocking));
    EQ(hip_runs(hip_ends(blocking)), 77);
    hip_begins();
    for (int i = 0; i < 3; i++) EQ(hipLaunchHostFunc(stream, [](void *) { ++*digits; }, nullptr), 0);
    EQ(cuda_runs(hip_ends()), 3);
    OK(cudaMemsetAsync(digits, 0, 4));
  }
  size_t used = 1;
  OK(cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &used));
  EQ(used, 0);

  std::thread([] {
    OK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
    EQ(hipGraphDestroy(hip_ends(cudaStreamPerThread)), 0);
  }).join();
  OK(cudaMemsetAsync(digits, 0, 4));
}

// Each lives as long as its own executable graph, though the graphs may share one address.
static void user_objects() {
  int ended[4] = {};
  void *executables[4];
  for (int i = 0; i < 4; i++) {
    cudaStreamCaptureStatus status;
    cudaGraph_t graph;
    cudaUserObject_t object;
    if (i % 2)
      hip_begins();
    else
      OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    append<<<1, 1, 0, stream>>>(digits, 1);
    OK(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph));
    OK(cudaUserObjectCreate(
        &object, ended + i, [](void *count) { ++*(int *)count; }, 1, cudaUserObjectNoDestructorSync));
    OK(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
    executables[i] = hip_instantiates(hip_ends());
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphDestroy(graph));
  }
  for (int i = 0; i < 4; i++) {
    EQ(ended[i], 0);
    EQ(hipGraphExecDestroy(executables[i]), 0);
    finish();
    EQ(ended[i], 1);
  }
}

static void last_error() {
  volatile int *gate = zeroed<int>(1);
  OK(cudaLaunchHostFunc(
      stream,
      [](void *at) {
        while (!*(volatile int *)at) std::this_thread::yield();
      },
      (void *)gate));
  EQ(cudaStreamQuery(stream), cudaErrorNotReady);
  EQ(hipGetLastError(), 0);
  *gate = 1;
  finish();
  if (hip_version < 70000000) return; // Any call of HIP 6 replaces its last error.

  // Calls that succeed leave HIP code its error.
  int on_host = 0;
  EQ(hipSetDevice(99), cudaErrorInvalidDevice);
  append<<<1, 1, 0, stream>>>(digits, 0);
  OK(cudaMemcpyAsync(&on_host, digits, 4, cudaMemcpyDefault, stream));
  while (cudaStreamQuery(stream) == cudaErrorNotReady) continue;
  finish();
  EQ(hipPeekAtLastError(), cudaErrorInvalidDevice);
  // So do those that ask HIP about what may not exist, though its number may change.
  OK(cudaMemcpy2D(&on_host, 4, digits, 4, 4, 1, cudaMemcpyDefault));
  never_launched_before<<<1, 1, 0, stream>>>();
  finish();
  EQ(hipGetLastError() != 0, true);
}

// It comes last, since the error is sticky.
static void what_hip_cannot_run() {
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaStreamWaitEvent(stream, new_event(), cudaEventWaitExternal));
  EQ(hipGraphLaunch(hip_instantiates(hip_ends()), stream), 0);
  for (int i = 0; i < 5000 && !cudaPeekAtLastError(); i++) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  EQ(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
  OK(cudaDeviceReset());
}

int main() {
  EQ(hipRuntimeGetVersion(&hip_version), 0);
  EQ(hipStreamCreateWithFlags(&stream, cudaStreamNonBlocking), 0);
  first_calls_in_a_capture();
  for (cudaStream_t &side : sides) side = new_stream();
  allocations();
  cooperative_launches();
  waits_both_ways();
  external_events();
  refusals();
  capture_after_a_launch();
  ended_by_hip();
  user_objects();
  last_error();
  what_hip_cannot_run();
  EQ(hipStreamDestroy(stream), 0);
  return verdict();
}
