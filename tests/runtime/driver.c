// The driver API from plain C, on two devices. usage: driver CODE_OBJECT
#include "tests/runtime/driver.h"
#include <cudaProfiler.h>
#include <cudaTypedefs.h>
#include <unistd.h>

CUcontext context, peer;
CUmodule module;
CUstream stream;
CUdeviceptr digits;
int failures;
static CUfunction append;
static int digit;
static void *arguments[] = {&digits, &digit};

static void count_call(void *calls) { ++*(int *)calls; }

static void count_callback(CUstream from, CUresult status, void *calls) { *(int *)calls += from == stream && !status; }

static void devices(void) {
  CUdevice device = -1;
  int value = 0, minor = -1;
  char name[8];
  const char *text = "";
  size_t size = 0;
  CUuuid uuid;
  EQ(cuDeviceGetCount(&value), CUDA_ERROR_NOT_INITIALIZED);
  OK(cuDriverGetVersion(&value));
  EQ(value, CUDA_VERSION);
  OK(cuInit(0));
  OK(cuDeviceGetCount(&value));
  EQ(cuDeviceGet(&device, value), CUDA_ERROR_INVALID_DEVICE);
  OK(cuDeviceGet(&device, 1));
  OK(cuDeviceGetName(name, sizeof name, device));
  OK(cuDeviceGetUuid(&uuid, device));
  OK(cuDeviceTotalMem(&size, device));
  EQ(strlen(name) == 7 && size > 1 << 30, 1);
  OK(cuDeviceComputeCapability(&value, &minor, device));
  EQ(value * 10 + minor, 80);
  OK(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, device));
  EQ(value, 1);
  char id[16];
  OK(cuDeviceGetPCIBusId(id, sizeof id, device));
  OK(cuDeviceGetByPCIBusId(&value, id));
  EQ(value, device);
  OK(cuDeviceCanAccessPeer(&value, 0, 1));
  OK(cuDeviceGetP2PAttribute(&minor, CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED, 0, 1));
  EQ(value + minor, 2);
  OK(cuGetErrorName(CUDA_ERROR_NOT_FOUND, &text));
  EQ(strcmp(text, "CUDA_ERROR_NOT_FOUND"), 0);
  OK(cuGetErrorString(CUDA_ERROR_OUT_OF_MEMORY, &text));
  EQ(strcmp(text, "out of memory"), 0);
  EQ(cuGetErrorName((CUresult)11, &text), CUDA_ERROR_INVALID_VALUE);
}

static void contexts(void) {
  CUcontext got = NULL, extra = NULL;
  CUdevice device = -1;
  unsigned flags = 0;
  int active = 1, least = 1;
  EQ(cuMemAlloc(&digits, 4), CUDA_ERROR_INVALID_CONTEXT);
  OK(cuDevicePrimaryCtxSetFlags(1, CU_CTX_SCHED_YIELD));
  OK(cuDevicePrimaryCtxGetState(1, &flags, &active));
  EQ(flags * 10 + active, CU_CTX_SCHED_YIELD * 10);
  EQ(cuDevicePrimaryCtxRelease(1), CUDA_ERROR_INVALID_CONTEXT);
  OK(cuDevicePrimaryCtxRetain(&peer, 1));
  OK(cuCtxCreate(&context, 0, 0));
  OK(cuCtxPushCurrent(peer));
  OK(cuCtxGetDevice(&device));
  EQ(device, 1);
  OK(cuCtxCreate_v4(&extra, NULL, 0, 0));
  OK(cuCtxDestroy(extra));
  EQ(cuCtxPushCurrent(extra), CUDA_ERROR_INVALID_CONTEXT);
  OK(cuCtxPopCurrent(&got));
  EQ(got, peer);
  OK(cuCtxSetCurrent(NULL));
  OK(cuCtxGetCurrent(&got));
  EQ(got, NULL);
  OK(cuCtxSetCurrent(context));

  unsigned long long ids[2] = {0, 0};
  size_t limit = 0;
  CUfunc_cache cache = CU_FUNC_CACHE_PREFER_NONE;
  CUsharedconfig banks = CU_SHARED_MEM_CONFIG_DEFAULT_BANK_SIZE;
  OK(cuCtxGetId(NULL, &ids[0]));
  OK(cuCtxGetId(peer, &ids[1]));
  OK(cuCtxGetApiVersion(context, &flags));
  EQ(ids[0] != ids[1] && flags == 3020, 1);
  OK(cuCtxSetFlags(CU_CTX_SCHED_BLOCKING_SYNC));
  OK(cuCtxGetFlags(&flags));
  OK(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 2048));
  OK(cuCtxGetLimit(&limit, CU_LIMIT_STACK_SIZE));
  OK(cuCtxSetCacheConfig(CU_FUNC_CACHE_PREFER_L1));
  OK(cuCtxGetCacheConfig(&cache));
  OK(cuCtxSetSharedMemConfig(banks));
  OK(cuCtxGetSharedMemConfig(&banks));
  OK(cuCtxGetStreamPriorityRange(&least, NULL));
  EQ(flags == CU_CTX_SCHED_BLOCKING_SYNC && limit == 2048 && cache == CU_FUNC_CACHE_PREFER_L1 && banks && !least, 1);
  OK(cuCtxResetPersistingL2Cache());
  OK(cuProfilerStart());
  OK(cuProfilerStop());
  OK(cuCtxEnablePeerAccess(peer, 0));
  OK(cuCtxDisablePeerAccess(peer));
  EQ(cuCtxDisablePeerAccess(peer), CUDA_ERROR_PEER_ACCESS_NOT_ENABLED);
  EQ(cudaGetLastError(), cudaSuccess);
  OK(cuStreamCreate(&stream, CU_STREAM_DEFAULT));
  OK(cuMemAlloc(&digits, 4096));
}

static char image[1 << 20];

static void modules(const char *path) {
  FILE *file = fopen(path, "rb");
  EQ(file && fread(image, 1, sizeof image, file) && !fclose(file), 1);
  CUmodule other = NULL;
  CUmoduleLoadingMode mode = CU_MODULE_EAGER_LOADING;
  char log[] = "old";
  CUjit_option options[] = {CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, (void *)sizeof log};
  EQ(cuModuleLoad(&other, "no such file"), CUDA_ERROR_FILE_NOT_FOUND);
  EQ(cuModuleLoadData(&other, "//\n.version 8.0"), CUDA_ERROR_JIT_COMPILER_NOT_FOUND);
  EQ(cuModuleLoadFatBinary(&other, "rubbish"), CUDA_ERROR_INVALID_IMAGE);
  EQ(cuModuleLoadData(&other, "CCOB\3\0\1\0\1\0\0\0\0\0\0"), CUDA_ERROR_INVALID_IMAGE);
  OK(cuModuleLoadDataEx(&other, image, 2, options, values));
  OK(cuModuleGetLoadingMode(&mode));
  EQ(!*log && mode == CU_MODULE_LAZY_LOADING, 1);
  OK(cuModuleGetFunction(&append, other, "append"));
  OK(cuModuleUnload(other));
  EQ(cuFuncLoad(append), CUDA_ERROR_INVALID_HANDLE);
  EQ(cuModuleUnload(other), CUDA_ERROR_INVALID_HANDLE);
  OK(cuModuleLoad(&module, path));
  EQ(cuModuleGetFunction(&append, module, "missing"), CUDA_ERROR_NOT_FOUND);
  OK(cuModuleGetFunction(&append, module, "append"));
  OK(cuFuncGetModule(&other, append));
  CUdeviceptr scale = 0;
  OK(cuModuleGetGlobal(&scale, NULL, module, "scale"));
  EQ(other == module && fetch(scale) == 10, 1);

  CUlibrary library = NULL, owner = NULL;
  CUkernel kernel = NULL;
  CUfunction function = NULL;
  const char *name = "";
  int carveout = 0;
  size_t size = 0;
  OK(cuLibraryLoadFromFile(&library, path, NULL, NULL, 0, NULL, NULL, 0));
  OK(cuLibraryUnload(library));
  OK(cuLibraryLoadData(&library, image, NULL, NULL, 0, NULL, NULL, 0));
  OK(cuLibraryGetModule(&other, library));
  OK(cuLibraryGetKernel(&kernel, library, "append"));
  OK(cuKernelGetLibrary(&owner, kernel));
  OK(cuKernelGetName(&name, kernel));
  OK(cuKernelSetAttribute(CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, 25, kernel, 0));
  OK(cuKernelGetAttribute(&carveout, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, kernel, 0));
  OK(cuLibraryGetGlobal(&scale, &size, library, "scale"));
  EQ(owner == library && !strcmp(name, "append") && carveout == 25 && size == 4, 1);
  OK(cuKernelGetFunction(&function, kernel));
  OK(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL));
  OK(cuLibraryGetManaged(&scale, NULL, library, "calls"));
  EQ(fetch(scale), 1);

  // The runtime's forms of the same.
  void *address = NULL;
  OK(cudaLibraryLoadFromFile(&owner, path, NULL, NULL, 0, NULL, NULL, 0));
  OK(cudaLibraryUnload(owner));
  OK(cudaLibraryLoadData(&owner, image, NULL, NULL, 0, NULL, NULL, 0));
  OK(cudaLibraryGetKernel(&kernel, owner, "append"));
  OK(cudaLibraryGetGlobal(&address, NULL, owner, "scale"));
  EQ(fetch((CUdeviceptr)address), 10);
  OK(cudaLaunchKernel(kernel, (dim3){1, 1, 1}, (dim3){1, 1, 1}, arguments, 0, NULL));
  OK(cudaLibraryGetManaged(&address, NULL, owner, "calls"));
  EQ(fetch((CUdeviceptr)address), 1);
}

static size_t shared_for(int threads) { return (size_t)threads * 64; }

static void launches(void) {
  struct {
    CUdeviceptr digits;
    int digit;
  } packed = {digits, 2};
  size_t size = 12;
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_END};
  const CUlaunchConfig config = {1, 1, 1, 1, 1, 1, 0, stream, NULL, 0};
  PFN_cuLaunchKernel_v4000 launch = NULL;
  CUdriverProcAddressQueryResult status = CU_GET_PROC_ADDRESS_SUCCESS;
  void *found = NULL;
  OK(cuGetProcAddress("cuTensorMapEncodeTiled", &found, CUDA_VERSION, 0, &status));
  EQ(!found && status == CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND, 1);
  OK(cuGetProcAddress_v2("cuStreamGetCtx", &found, 12050, 0, NULL));
  EQ(found, cuStreamGetCtx_v2);
  OK(cudaGetDriverEntryPointByVersion("cuStreamGetCtx", &found, 12000, cudaEnableDefault, NULL));
  EQ(found, cuStreamGetCtx);
  OK(cudaGetDriverEntryPoint("cuLaunchKernel", (void **)&launch, cudaEnableDefault, NULL));
  OK(cuMemsetD32(digits, 0, 1));
  digit = 1;
  OK(launch ? launch(append, 1, 1, 1, 1, 1, 1, 0, stream, arguments, NULL) : CUDA_ERROR_NOT_FOUND);
  OK(cuLaunchKernel(append, 1, 1, 1, 1, 1, 1, 0, stream, NULL, extra));
  OK(cuLaunchKernelEx(&config, append, arguments, NULL));
  OK(cuLaunchCooperativeKernel(append, 1, 1, 1, 1, 1, 1, 0, stream, arguments));
  EQ(cuLaunchKernel(append, 1, 1, 1, 2048, 1, 1, 0, stream, arguments, NULL), CUDA_ERROR_INVALID_VALUE);
  EQ(fetch(digits), 1211);

  int value = 0, grid = 0;
  const char *name = "";
  OK(cuFuncGetName(&name, append));
  OK(cuFuncSetCacheConfig(append, CU_FUNC_CACHE_PREFER_L1));
  OK(cuFuncSetSharedMemConfig(append, CU_SHARED_MEM_CONFIG_DEFAULT_BANK_SIZE));
  OK(cuFuncSetAttribute(append, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 32768));
  OK(cuFuncGetAttribute(&value, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, append));
  EQ(value == 32768 && !strcmp(name, "append"), 1);
  OK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&value, append, 512, 0));
  OK(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&grid, append, 512, 32768, 0));
  OK(cuOccupancyAvailableDynamicSMemPerBlock(&size, append, 4, 64));
  EQ(value == 4 && grid == 2 && size == 16384, 1);
  OK(cuOccupancyMaxPotentialBlockSize(&grid, &value, append, shared_for, 0, 0));
  EQ(value, 512);
  OK(cuOccupancyMaxPotentialBlockSizeWithFlags(&grid, &value, append, NULL, 0, 256, 0));
  EQ(value, 256);
}

static void streams(void) {
  CUstream urgent = NULL;
  CUevent start = NULL, end = NULL;
  CUcontext owner = NULL;
  CUgreenCtx green = NULL;
  CUstreamAttrValue value = {{0}};
  unsigned flags = 0;
  unsigned long long id = 0;
  int priority = 0, device = 1, calls = 0;
  float milliseconds = -1;
  OK(cuStreamCreateWithPriority(&urgent, CU_STREAM_NON_BLOCKING, -1));
  OK(cuStreamGetFlags(urgent, &flags));
  OK(cuStreamGetPriority(urgent, &priority));
  OK(cuStreamGetId(urgent, &id));
  OK(cuStreamGetDevice(urgent, &device));
  OK(cuStreamGetCtx(urgent, &owner));
  OK(cuStreamGetCtx_v2(urgent, &owner, &green));
  EQ(flags == CU_STREAM_NON_BLOCKING && priority == -1 && id && !device && owner == context && !green, 1);
  value.syncPolicy = CU_SYNC_POLICY_SPIN;
  OK(cuStreamSetAttribute(urgent, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, &value));
  OK(cuStreamCopyAttributes(urgent, stream));
  OK(cuStreamGetAttribute(urgent, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, &value));
  EQ(value.syncPolicy, CU_SYNC_POLICY_AUTO);

  OK(cuEventCreate(&start, CU_EVENT_DEFAULT));
  OK(cuEventCreate(&end, CU_EVENT_BLOCKING_SYNC));
  OK(cuEventRecord(start, urgent));
  OK(cuStreamWaitEvent(stream, start, 0));
  OK(cuStreamWriteValue32(stream, digits, 5, 0));
  OK(cuStreamWriteValue64(stream, digits + 8, 6, 0));
  OK(cuStreamWaitValue32(stream, digits, 4, CU_STREAM_WAIT_VALUE_GEQ));
  OK(cuStreamWaitValue64(stream, digits + 8, 6, CU_STREAM_WAIT_VALUE_EQ));
  OK(cuLaunchHostFunc(stream, count_call, &calls));
  OK(cuStreamAddCallback(stream, count_callback, &calls, 0));
  OK(cuEventRecordWithFlags(end, stream, 0));
  OK(cuEventSynchronize(end));
  OK(cuStreamSynchronize(stream));
  OK(cuEventQuery(end));
  OK(cuStreamQuery(stream));
  OK(cuEventElapsedTime(&milliseconds, start, end));
  EQ(calls == 2 && milliseconds > 0 && fetch(digits + 8) == 6, 1);
  OK(cuEventDestroy(end));
  OK(cuStreamDestroy(urgent));
}

static void graphs(void) {
  CUgraph graph = NULL, child = NULL, clone = NULL;
  CUgraphExec executable = NULL;
  CUgraphNode n[8] = {NULL}, from[8] = {NULL}, to[8] = {NULL};
  CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_GLOBAL;
  CUevent event = NULL;
  size_t count = 0;
  int calls = 0, copied = 0;
  OK(cuThreadExchangeStreamCaptureMode(&mode));
  OK(cuStreamBeginCapture(stream, mode));
  OK(cuLaunchKernel(append, 1, 1, 1, 1, 1, 1, 0, stream, arguments, NULL));
  OK(cuStreamUpdateCaptureDependencies(stream, NULL, 0, CU_STREAM_ADD_CAPTURE_DEPENDENCIES));
  OK(cuStreamIsCapturing(stream, &status));
  OK(cuStreamGetCaptureInfo(stream, &status, NULL, NULL, NULL, &count));
  OK(cuStreamUpdateCaptureDependencies_v2(stream, NULL, NULL, 0, CU_STREAM_ADD_CAPTURE_DEPENDENCIES));
  OK(cuStreamGetCaptureInfo_v3(stream, &status, NULL, NULL, NULL, NULL, &count));
  OK(cuStreamEndCapture(stream, &child));
  EQ(status == CU_STREAM_CAPTURE_STATUS_ACTIVE && count == 1, 1);

  const CUDA_MEMSET_NODE_PARAMS fill = {digits, 0, 9, 4, 1, 1};
  const CUDA_HOST_NODE_PARAMS host = {count_call, &calls};
  const CUDA_MEMCPY3D copy = {.srcMemoryType = CU_MEMORYTYPE_DEVICE,
                              .srcDevice = digits,
                              .dstMemoryType = CU_MEMORYTYPE_HOST,
                              .dstHost = &copied,
                              .WidthInBytes = 4,
                              .Height = 1,
                              .Depth = 1};
  CUDA_KERNEL_NODE_PARAMS kernel = {append, 1, 1, 1, 1, 1, 1, 0, arguments, NULL, NULL, NULL}, got = {0};
  CUkernelNodeAttrValue value = {{0}};
  CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
  OK(cuEventCreate(&event, 0));
  OK(cuGraphCreate(&graph, 0));
  OK(cuGraphAddEventWaitNode(&n[0], graph, NULL, 0, event));
  OK(cuGraphAddMemsetNode(&n[1], graph, &n[0], 1, &fill, context));
  OK(cuGraphAddKernelNode(&n[2], graph, &n[1], 1, &kernel));
  OK(cuGraphAddChildGraphNode(&n[3], graph, &n[2], 1, child));
  OK(cuGraphAddMemcpyNode(&n[4], graph, &n[3], 1, &copy, context));
  OK(cuGraphAddHostNode(&n[5], graph, &n[4], 1, &host));
  OK(cuGraphAddEventRecordNode(&n[6], graph, &n[5], 1, event));
  OK(cuGraphAddEmptyNode(&n[7], graph, NULL, 0));
  OK(cuGraphAddDependencies(graph, &n[6], &n[7], 1));
  OK(cuGraphNodeGetDependencies(n[7], from, &count));
  OK(cuGraphNodeGetDependentNodes(n[0], to, &count));
  EQ(from[0] == n[6] && to[0] == n[1], 1);
  OK(cuGraphRemoveDependencies(graph, &n[6], &n[7], 1));
  OK(cuGraphAddDependencies_v2(graph, &n[5], &n[7], NULL, 1));
  OK(cuGraphNodeGetDependencies_v2(n[7], from, NULL, &count));
  OK(cuGraphNodeGetDependentNodes_v2(n[1], to, NULL, &count));
  OK(cuGraphGetEdges_v2(graph, NULL, NULL, NULL, &count));
  EQ(from[0] == n[5] && to[0] == n[2] && count == 7, 1);
  OK(cuGraphRemoveDependencies_v2(graph, &n[5], &n[7], NULL, 1));
  OK(cuGraphGetRootNodes(graph, NULL, &count));
  EQ(count, 2);
  OK(cuGraphDestroyNode(n[7]));
  OK(cuGraphGetEdges(graph, NULL, NULL, &count));
  EQ(count, 6);
  digit = 2;
  OK(cuGraphKernelNodeSetParams(n[2], &kernel));
  OK(cuGraphKernelNodeSetAttribute(n[2], CU_KERNEL_NODE_ATTRIBUTE_PRIORITY, &value));
  OK(cuGraphClone(&clone, graph));
  OK(cuGraphGetNodes(clone, NULL, &count));
  OK(cuGraphNodeFindInClone(&n[7], n[2], clone));
  OK(cuGraphNodeGetType(n[7], &type));
  OK(cuGraphKernelNodeGetParams(n[7], &got));
  OK(cuGraphKernelNodeGetAttribute(n[7], CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE, &value));
  EQ(count == 7 && type == CU_GRAPH_NODE_TYPE_KERNEL && got.func == append && !value.cooperative, 1);

  CUgraphExecUpdateResultInfo outcome;
  OK(cuGraphInstantiateWithFlags(&executable, graph, 0));
  digit = 3;
  OK(cuGraphExecKernelNodeSetParams(executable, n[2], &kernel));
  OK(cuGraphUpload(executable, stream));
  OK(cuGraphLaunch(executable, stream));
  OK(cuStreamSynchronize(stream));
  EQ(copied, 931);
  OK(cuGraphExecUpdate(executable, clone, &outcome));
  OK(cuGraphLaunch(executable, stream));
  OK(cuStreamSynchronize(stream));
  EQ(copied * 10 + calls, 9212);
  OK(cuGraphExecDestroy(executable));
  OK(cuGraphDestroy(graph));
}

int main(int count, char **words) {
  int ends[2];
  if (count != 2 || pipe(ends)) return 2;
  if (fork() == 0) {
    close(ends[1]);
    return other_process(ends[0]);
  }
  devices();
  contexts();
  modules(words[1]);
  launches();
  streams();
  graphs();
  test_memory();
  share(ends[1]);
  OK(cuDevicePrimaryCtxRelease(1));
  OK(cuDevicePrimaryCtxReset(1));
  puts(failures ? "FAIL" : "PASS");
  return failures != 0;
}
