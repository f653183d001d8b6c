// The C++ forms of the runtime API: typed pointers, kernels and variables by name, and default arguments.
#pragma once
#include <cuda_runtime_api.h>

template <class T> static inline cudaError_t cudaMalloc(T **pointer, size_t size) {
  return ::cudaMalloc((void **)pointer, size);
}

template <class T>
static inline cudaError_t cudaMallocManaged(T **pointer, size_t size, unsigned int flags = cudaMemAttachGlobal) {
  return ::cudaMallocManaged((void **)pointer, size, flags);
}

template <class T> static inline cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
  return ::cudaMallocPitch((void **)pointer, pitch, width, height);
}

template <class T> static inline cudaError_t cudaHostAlloc(T **pointer, size_t size, unsigned int flags) {
  return ::cudaHostAlloc((void **)pointer, size, flags);
}

template <class T> static inline cudaError_t cudaMallocHost(T **pointer, size_t size, unsigned int flags = 0) {
  return ::cudaHostAlloc((void **)pointer, size, flags);
}

template <class T>
static inline cudaError_t cudaHostGetDevicePointer(T **on_device, void *on_host, unsigned int flags) {
  return ::cudaHostGetDevicePointer((void **)on_device, on_host, flags);
}

__CROSSWARP_API cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned int flags) {
  return ::cudaEventCreateWithFlags(event, flags);
}

// Variables are named by reference.
#define __CROSSWARP_ADDRESS(symbol) ((const void *)__builtin_addressof(symbol))

template <class T> static inline cudaError_t cudaGetSymbolAddress(void **address, const T &symbol) {
  return ::cudaGetSymbolAddress(address, __CROSSWARP_ADDRESS(symbol));
}

template <class T> static inline cudaError_t cudaGetSymbolSize(size_t *size, const T &symbol) {
  return ::cudaGetSymbolSize(size, __CROSSWARP_ADDRESS(symbol));
}

template <class T>
static inline cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *source, size_t count, size_t offset = 0,
                                             cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return ::cudaMemcpyToSymbol(__CROSSWARP_ADDRESS(symbol), source, count, offset, kind);
}

template <class T>
static inline cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *source, size_t count, size_t offset = 0,
                                                  cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                                  cudaStream_t stream = 0) {
  return ::cudaMemcpyToSymbolAsync(__CROSSWARP_ADDRESS(symbol), source, count, offset, kind, stream);
}

template <class T>
static inline cudaError_t cudaMemcpyFromSymbol(void *target, const T &symbol, size_t count, size_t offset = 0,
                                               cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return ::cudaMemcpyFromSymbol(target, __CROSSWARP_ADDRESS(symbol), count, offset, kind);
}

template <class T>
static inline cudaError_t cudaMemcpyFromSymbolAsync(void *target, const T &symbol, size_t count, size_t offset = 0,
                                                    cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                                    cudaStream_t stream = 0) {
  return ::cudaMemcpyFromSymbolAsync(target, __CROSSWARP_ADDRESS(symbol), count, offset, kind, stream);
}

template <class T>
static inline cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments, size_t shared = 0,
                                           cudaStream_t stream = 0) {
  return ::cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared, stream);
}

template <class T>
static inline cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                                      size_t shared = 0, cudaStream_t stream = 0) {
  return ::cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared, stream);
}

template <class... Parameters>
static inline cudaError_t __crosswarp_launch_values(const cudaLaunchConfig_t *config, const void *kernel,
                                                    Parameters... values) {
  void *arguments[] = {(void *)__builtin_addressof(values)..., nullptr};
  return ::cudaLaunchKernelExC(config, kernel, arguments);
}

template <class... Parameters, class... Arguments>
static inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                                             Arguments &&...arguments) {
  return ::__crosswarp_launch_values<Parameters...>(config, (const void *)kernel,
                                                    static_cast<Arguments &&>(arguments)...);
}

template <class T> static inline cudaError_t cudaGetKernel(cudaKernel_t *handle, T *kernel) {
  return ::cudaGetKernel(handle, (const void *)kernel);
}

template <class T> static inline cudaError_t cudaFuncGetName(const char **name, T *kernel) {
  return ::cudaFuncGetName(name, (const void *)kernel);
}

template <class T> static inline cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel) {
  return ::cudaFuncGetAttributes(attributes, (const void *)kernel);
}

template <class T> static inline cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value) {
  return ::cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class T> static inline cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache config) {
  return ::cudaFuncSetCacheConfig((const void *)kernel, config);
}

template <class T> static inline cudaError_t cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig config) {
  return ::cudaFuncSetSharedMemConfig((const void *)kernel, config);
}

template <class T>
static inline cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel, int threads,
                                                                        size_t shared) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads, shared);
}

template <class T>
static inline cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, T kernel, int threads,
                                                                                 size_t shared, unsigned int flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel, threads, shared, flags);
}

template <class T>
static inline cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *shared, T *kernel, int blocks,
                                                                    int threads) {
  return ::cudaOccupancyAvailableDynamicSMemPerBlock(shared, (const void *)kernel, blocks, threads);
}

template <class SharedFor, class T>
static inline cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *minGrid, int *block, T kernel,
                                                                                  SharedFor sharedFor, int limit = 0,
                                                                                  unsigned int flags = 0) {
  auto call = [](int threads, void *context) -> size_t { return (*(SharedFor *)context)(threads); };
  return ::__crosswarp_result(
      ::__crosswarp_best_block(minGrid, block, (const void *)kernel, call, (void *)&sharedFor, limit, flags));
}

template <class SharedFor, class T>
static inline cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *minGrid, int *block, T kernel,
                                                                         SharedFor sharedFor, int limit = 0) {
  return ::cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(minGrid, block, kernel, sharedFor, limit);
}

template <class T>
static inline cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *minGrid, int *block, T kernel,
                                                                      size_t shared = 0, int limit = 0,
                                                                      unsigned int flags = 0) {
  return ::cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      minGrid, block, kernel, [shared](int) { return shared; }, limit, flags);
}

template <class T>
static inline cudaError_t cudaOccupancyMaxPotentialBlockSize(int *minGrid, int *block, T kernel, size_t shared = 0,
                                                             int limit = 0) {
  return ::cudaOccupancyMaxPotentialBlockSizeWithFlags(minGrid, block, kernel, shared, limit);
}

template <class T> static inline cudaError_t cudaMallocAsync(T **pointer, size_t size, cudaStream_t stream) {
  return ::cudaMallocAsync((void **)pointer, size, stream);
}

template <class T>
static inline cudaError_t cudaMallocFromPoolAsync(T **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}

template <class T>
static inline cudaError_t cudaMallocAsync(T **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}

template <class T>
static inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T *pointer, size_t length = 0,
                                                   unsigned int flags = cudaMemAttachSingle) {
  return ::cudaStreamAttachMemAsync(stream, (void *)pointer, length, flags);
}

#if !__CROSSWARP_CUDA_13
__CROSSWARP_API cudaError_t cudaMemAdvise(const void *pointer, size_t count, cudaMemoryAdvise advice,
                                          cudaMemLocation location) {
  return ::cudaMemAdvise_v2(pointer, count, advice, location);
}

__CROSSWARP_API cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t count, cudaMemLocation location,
                                                 unsigned int flags, cudaStream_t stream = 0) {
  return ::cudaMemPrefetchAsync_v2(pointer, count, location, flags, stream);
}
#endif

// The forms of CUDA 11.
__CROSSWARP_API cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                                 cudaGraphNode_t *errorNode, char *log, size_t logSize) {
  if (errorNode) *errorNode = nullptr;
  if (log && logSize) *log = 0;
  return ::cudaGraphInstantiate(executable, graph, 0);
}

__CROSSWARP_API cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                                cudaGraphNode_t *errorNode, cudaGraphExecUpdateResult *result) {
  cudaGraphExecUpdateResultInfo outcome = {cudaGraphExecUpdateError, nullptr, nullptr};
  cudaError_t error = ::cudaGraphExecUpdate(executable, graph, &outcome);
  if (errorNode) *errorNode = outcome.errorNode;
  if (result) *result = outcome.result;
  return error;
}

template <class T>
static inline cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, T *wrapped, unsigned int references,
                                               unsigned int flags) {
  return ::cudaUserObjectCreate(object, wrapped, [](void *data) { delete (T *)data; }, references, flags);
}

#define __CROSSWARP_SYMBOL_NODE(add, set, parameters, ...)                                                             \
  template <class T>                                                                                                   \
  static inline cudaError_t cudaGraphAdd##add(                                                                         \
      cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies, size_t dependencyCount,           \
      __CROSSWARP_LIST parameters, size_t count, size_t offset, cudaMemcpyKind kind) {                                 \
    return ::cudaGraphAdd##add(node, graph, dependencies, dependencyCount, __VA_ARGS__, count, offset, kind);          \
  }                                                                                                                    \
  template <class T>                                                                                                   \
  static inline cudaError_t cudaGraph##set(cudaGraphNode_t node, __CROSSWARP_LIST parameters, size_t count,            \
                                           size_t offset, cudaMemcpyKind kind) {                                       \
    return ::cudaGraph##set(node, __VA_ARGS__, count, offset, kind);                                                   \
  }                                                                                                                    \
  template <class T>                                                                                                   \
  static inline cudaError_t cudaGraphExec##set(cudaGraphExec_t executable, cudaGraphNode_t node,                       \
                                               __CROSSWARP_LIST parameters, size_t count, size_t offset,               \
                                               cudaMemcpyKind kind) {                                                  \
    return ::cudaGraphExec##set(executable, node, __VA_ARGS__, count, offset, kind);                                   \
  }
__CROSSWARP_SYMBOL_NODE(MemcpyNodeToSymbol, MemcpyNodeSetParamsToSymbol, (const T &symbol, const void *source),
                        __CROSSWARP_ADDRESS(symbol), source)
__CROSSWARP_SYMBOL_NODE(MemcpyNodeFromSymbol, MemcpyNodeSetParamsFromSymbol, (void *target, const T &symbol), target,
                        __CROSSWARP_ADDRESS(symbol))
#undef __CROSSWARP_SYMBOL_NODE
