// The memory of allocation nodes. HIP's own wait for the device at every launch, to unmap it. Here a node has its
// memory from the start, and keeps it while a graph, an executable graph, a launch or the program may use it.
#pragma once
#include <crosswarp/runtime/cudart/graph.h>
#include <crosswarp/runtime/cudart/graph_device.h>
#include <crosswarp/runtime/cudart/upload.h>

__CROSSWARP_IMPORT(DeviceGetMemPool, cudaMemPool_t *, int);
__CROSSWARP_IMPORT(MemPoolTrimTo, cudaMemPool_t, size_t);
__CROSSWARP_IMPORT(MemPoolGetAttribute, cudaMemPool_t, enum cudaMemPoolAttr, void *);
__CROSSWARP_IMPORT(MemPoolSetAttribute, cudaMemPool_t, enum cudaMemPoolAttr, void *);
__CROSSWARP_IMPORT(MemPoolGetAccess, enum cudaMemAccessFlags *, cudaMemPool_t, struct cudaMemLocation *);
__CROSSWARP_IMPORT(MemPoolSetAccess, cudaMemPool_t, const struct cudaMemAccessDesc *, size_t);

__CROSSWARP_API struct cudaMemPoolProps __crosswarp_memory_on(int device) {
  struct cudaMemPoolProps properties;
  __CROSSWARP_CLEAR(properties);
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice, properties.location.id = device;
  return properties;
}

// HIP 7 makes no pool while a stream is being captured, so this also comes before a capture begins.
__CROSSWARP_COLD cudaError_t __crosswarp_make_graph_pools(void) {
  cudaError_t error = cudaSuccess;
  for (int device = 0; device < __crosswarp_joined->device_count && !error; device++) {
    struct __crosswarp_graph_device *shared = __crosswarp_get_graph_device(device);
    const struct cudaMemPoolProps properties = __crosswarp_memory_on(device);
    __crosswarp_lock(&shared->lock);
    if (!shared->pool) error = __CROSSWARP_ASK(MemPoolCreate, &shared->pool, &properties);
    __crosswarp_unlock(&shared->lock);
  }
  return error;
}

// Gives the pool of a device's graphs, with the unused blocks returned to it. Allocates `block` there unless it is
// null.
__CROSSWARP_COLD cudaError_t __crosswarp_use_graph_pool(cudaMemPool_t *pool, int device,
                                                        struct __crosswarp_block *block) {
  struct __crosswarp_graph_device *shared = __crosswarp_get_graph_device(device);
  const int current = __crosswarp_enter_device(device);
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  cudaStream_t stream = NULL;
  cudaError_t error = __crosswarp_own_stream(&stream);
  if (!error) error = __crosswarp_make_graph_pools();
  // HIP 7 frees nothing while a blocking stream is being captured, which is when it fails this question.
  enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  const int may_free = !error && !__CROSSWARP_PROBE(StreamIsCapturing, NULL, &status);
  for (struct __crosswarp_block *unused; may_free && !error && (unused = __crosswarp_take_block(shared, 0, 0));) {
    if (unused->address) error = __CROSSWARP_ASK(FreeAsync, unused->address, stream);
    if (!error) error = __CROSSWARP_ASK(StreamSynchronize, stream);
    __crosswarp_free(unused);
  }
  *pool = shared->pool;
  if (!error && block) error = __CROSSWARP_HIP(MallocFromPoolAsync, &block->address, block->size, *pool, stream);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  __crosswarp_enter_device(current);
  return error;
}

// Does what HIP might refuse once a capture has begun.
__CROSSWARP_COLD void __crosswarp_prepare_graph_pools(void) {
  cudaMemPool_t pool = NULL;
  __crosswarp_make_graph_pools();
  for (int device = 0; device < __crosswarp_joined->device_count; device++)
    if (__atomic_load_n(&__crosswarp_get_graph_device(device)->unused[0], __ATOMIC_RELAXED))
      __crosswarp_use_graph_pool(&pool, device, NULL);
}

__CROSSWARP_API void __crosswarp_end_allocation(void *unused) {
  const struct __crosswarp_block *block = (const struct __crosswarp_block *)unused;
  if (__crosswarp_block_at(block->address) == block) __crosswarp_forget(__CROSSWARP_GRAPH_MEMORY, block->address);
  __crosswarp_retire_block(unused);
}

// Finds a block that is freed on the way to `node`. It follows only the first dependency of each node.
__CROSSWARP_COLD struct __crosswarp_block *__crosswarp_block_to_reuse(cudaGraphNode_t node, int device, size_t size) {
  for (size_t count = 1; !__crosswarp_hipGraphNodeGetDependencies(node, &node, &count) && count;) {
    const struct __crosswarp_node *record = __crosswarp_find_node(node);
    struct __crosswarp_block *block =
        record && record->type == cudaGraphNodeTypeMemFree ? __crosswarp_block_at(record->as.memory.dptr) : NULL;
    if (block && block->freed_by == node && block->device == device && block->size >= size && block->size / 4 <= size)
      return block;
  }
  return NULL;
}

__CROSSWARP_COLD cudaError_t __crosswarp_add_block(struct __crosswarp_block **made, cudaGraph_t graph, int device,
                                                   size_t size) {
  struct __crosswarp_block *block = __crosswarp_new_block(device, 0, size);
  cudaMemPool_t pool = NULL;
  const cudaError_t error = block ? __crosswarp_use_graph_pool(&pool, device, block) : cudaErrorMemoryAllocation;
  if (error) return __crosswarp_free(block), error;
  block->owner = graph;
  block->object = __crosswarp_hold_new(&__crosswarp_graph_record(graph)->holds, block, __crosswarp_end_allocation);
  __crosswarp_essential(__crosswarp_remember(__CROSSWARP_GRAPH_MEMORY, block->address,
                                             __crosswarp_number_of(__crosswarp_context_on(device)),
                                             (const void *)&block, sizeof(void *)));
  *made = block;
  return cudaSuccess;
}

// The pool serves all graphs, so access is only ever added.
__CROSSWARP_COLD cudaError_t __crosswarp_grant_access(const struct cudaMemAllocNodeParams *memory) {
  const int device = memory->poolProps.location.id;
  cudaMemPool_t pool = NULL;
  cudaError_t error = cudaSuccess;
  for (size_t i = 0; i < memory->accessDescCount && !error; i++) {
    const struct cudaMemAccessDesc *access = &memory->accessDescs[i];
    if (access->location.id == device || !access->flags) continue;
    error = __crosswarp_use_graph_pool(&pool, device, NULL);
    if (!error) error = __CROSSWARP_HIP(MemPoolSetAccess, pool, access, 1);
  }
  return error;
}

__CROSSWARP_API void __crosswarp_note_memory(cudaGraph_t graph, cudaGraphNode_t node, enum cudaGraphNodeType type,
                                             const struct cudaMemAllocNodeParams *memory) {
  struct __crosswarp_node *record = (struct __crosswarp_node *)__crosswarp_essential(__crosswarp_node_record(node));
  record->type = (int)type, record->as.memory = *memory;
  __crosswarp_graph_record(graph)->has_memory_nodes = 1;
}

// Makes a node, which has its dependencies, stand in for an allocation. Gives the address in `memory`.
__CROSSWARP_COLD cudaError_t __crosswarp_make_allocation(cudaGraph_t graph, cudaGraphNode_t node,
                                                         struct cudaMemAllocNodeParams *memory) {
  const int device = memory->poolProps.location.id;
  if (!memory->bytesize || memory->poolProps.allocType != cudaMemAllocationTypePinned ||
      memory->poolProps.location.type != cudaMemLocationTypeDevice || __crosswarp_check_device(device) ||
      (memory->accessDescCount && !memory->accessDescs))
    return cudaErrorInvalidValue;
  struct __crosswarp_block *block = __crosswarp_block_to_reuse(node, device, memory->bytesize);
  cudaError_t error =
      __crosswarp_is_absurd(memory->bytesize) ? cudaErrorMemoryAllocation : __crosswarp_grant_access(memory);
  if (!error && !block) error = __crosswarp_add_block(&block, graph, device, memory->bytesize);
  if (error) return error;
  block->freed_by = NULL;
  memory->dptr = block->address;
  struct cudaMemAllocNodeParams kept = *memory;
  const size_t size = kept.accessDescCount * sizeof *kept.accessDescs;
  void *access = size ? __builtin_memcpy(__crosswarp_essential(__builtin_malloc(size)), kept.accessDescs, size) : NULL;
  if (access) __crosswarp_hold_new(&__crosswarp_graph_record(graph)->holds, access, __crosswarp_free);
  kept.accessDescs = (const struct cudaMemAccessDesc *)access;
  __crosswarp_note_memory(graph, node, cudaGraphNodeTypeMemAlloc, &kept);
  return cudaSuccess;
}

// An allocation is freed once in its own graph, or else in others.
__CROSSWARP_COLD cudaError_t __crosswarp_make_release(cudaGraph_t graph, cudaGraphNode_t node,
                                                      struct __crosswarp_block *block) {
  struct __crosswarp_hold **holds = &__crosswarp_graph_record(graph)->holds;
  struct cudaMemAllocNodeParams memory;
  const int is_held = __crosswarp_find_hold(*holds, block->object) != NULL;
  if (block->freed_by || (is_held && (block->owner != graph || block->is_freed_elsewhere)))
    return cudaErrorInvalidValue;
  if (is_held)
    block->freed_by = node;
  else
    block->is_freed_elsewhere = 1, __crosswarp_add_hold(holds, block->object, 1, 0);
  __CROSSWARP_CLEAR(memory);
  memory.dptr = block->address;
  __crosswarp_note_memory(graph, node, cudaGraphNodeTypeMemFree, &memory);
  return cudaSuccess;
}

// A captured allocation takes only its access from the pool, which is the device's current one if it is null.
// A graph that HIP is to run gets HIP's own node.
__CROSSWARP_COLD cudaError_t __crosswarp_capture_allocation(void **pointer, size_t size, cudaMemPool_t pool,
                                                            cudaStream_t resolved) {
  struct cudaMemAllocNodeParams memory;
  struct __crosswarp_capture capture;
  struct __crosswarp_node *record = NULL;
  int device = 0;
  cudaError_t error = pointer ? __CROSSWARP_HIP(StreamGetDevice, resolved, &device) : cudaErrorInvalidValue;
  if (!error && !pool) error = __CROSSWARP_HIP(DeviceGetMemPool, &pool, device);
  if (error) return error;
  if (size && __crosswarp_is_foreign_capture(resolved))
    return __CROSSWARP_HIP(MallocFromPoolAsync, pointer, size, pool, resolved);
  const size_t count = (size_t)__crosswarp_joined->device_count;
  struct cudaMemAccessDesc *access =
      (struct cudaMemAccessDesc *)__crosswarp_essential(__builtin_calloc(count, sizeof *access));
  for (size_t i = 0; i < count && !error; i++) {
    access[i].location = __crosswarp_memory_on((int)i).location;
    error = __CROSSWARP_HIP(MemPoolGetAccess, &access[i].flags, pool, &access[i].location);
  }
  __CROSSWARP_CLEAR(memory);
  memory.poolProps = __crosswarp_memory_on(device), memory.bytesize = size;
  memory.accessDescs = access, memory.accessDescCount = count;
  if (!error && size) error = __crosswarp_capture_stand_in(&record, &capture, __crosswarp_do_nothing, resolved);
  if (record) __crosswarp_watch_graph(capture.graph);
  if (record) error = __crosswarp_make_allocation(capture.graph, capture.tips[0], &memory);
  __crosswarp_free(access);
  *pointer = memory.dptr;
  return error;
}

__CROSSWARP_API cudaError_t __crosswarp_queue_on_host(cudaStream_t resolved, cudaHostFn_t function, void *data) {
  const cudaError_t error = __crosswarp_translate(__crosswarp_hipLaunchHostFunc(resolved, function, data));
  if (!error) __crosswarp_after_host_function(resolved);
  return error;
}

// cudaFreeAsync of an allocation node's memory.
__CROSSWARP_COLD cudaError_t __crosswarp_free_block_async(struct __crosswarp_block *block, cudaStream_t resolved) {
  if (__crosswarp_is_capturing(resolved)) {
    struct __crosswarp_capture capture;
    struct __crosswarp_node *record = NULL;
    const cudaError_t error = __crosswarp_capture_stand_in(&record, &capture, __crosswarp_do_nothing, resolved);
    if (!record) return error;
    __crosswarp_watch_graph(capture.graph);
    return __crosswarp_make_release(capture.graph, capture.tips[0], block);
  }
  if (!__atomic_exchange_n(&block->is_allocated, 0, __ATOMIC_RELAXED)) return cudaErrorInvalidValue;
  cudaError_t error = __crosswarp_check_queue(resolved);
  if (!error) error = __crosswarp_queue_on_host(resolved, __crosswarp_drop_reference, block->object);
  if (error) __atomic_store_n(&block->is_allocated, 1, __ATOMIC_RELAXED);
  return error;
}

__CROSSWARP_COLD cudaError_t __crosswarp_trim_graph_memory(int device) {
  cudaMemPool_t pool = NULL;
  const cudaError_t error = __crosswarp_use_graph_pool(&pool, device, NULL);
  struct __crosswarp_graph_device *shared = __crosswarp_get_graph_device(device);
  for (struct __crosswarp_block *block; !__crosswarp_any_capture() && (block = __crosswarp_take_block(shared, 1, 0));) {
    __crosswarp_try(__crosswarp_hipHostFree(block->address));
    __crosswarp_free(block);
  }
  return error ? error : __CROSSWARP_ASK(MemPoolTrimTo, pool, 0);
}

__CROSSWARP_API cudaError_t cudaDeviceGraphMemTrim(int device) {
  cudaError_t error = __crosswarp_check_device(device);
  if (!error) error = __crosswarp_ready();
  return __crosswarp_result(error ? error : __crosswarp_trim_graph_memory(device));
}

// Frees a block at the end of its context, even if a graph still names it.
__CROSSWARP_COLD void __crosswarp_take_memory_away(struct __crosswarp_block *block) {
  __crosswarp_try(__crosswarp_hipFree(block->address));
  block->address = NULL;
  if (__atomic_exchange_n(&block->is_allocated, 0, __ATOMIC_RELAXED)) __crosswarp_drop_reference(block->object);
}

__CROSSWARP_API cudaError_t __crosswarp_graph_memory_attribute(int device, enum cudaGraphMemAttributeType attribute,
                                                               void *value, int set) {
  const enum cudaMemPoolAttr same[] = {cudaMemPoolAttrUsedMemCurrent, cudaMemPoolAttrUsedMemHigh,
                                       cudaMemPoolAttrReservedMemCurrent, cudaMemPoolAttrReservedMemHigh};
  cudaMemPool_t pool = NULL;
  cudaError_t error = __crosswarp_check_device(device);
  if (!error) error = __crosswarp_use_graph_pool(&pool, device, NULL);
  if (!error && (!value || (unsigned)attribute > cudaGraphMemAttrReservedMemHigh)) error = cudaErrorInvalidValue;
  if (error) return __crosswarp_fail(error);
  return set ? __CROSSWARP_FORWARD(MemPoolSetAttribute, pool, same[attribute], value)
             : __CROSSWARP_FORWARD(MemPoolGetAttribute, pool, same[attribute], value);
}

__CROSSWARP_API cudaError_t cudaDeviceGetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                                           void *value) {
  return __crosswarp_graph_memory_attribute(device, attribute, value, 0);
}

__CROSSWARP_API cudaError_t cudaDeviceSetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                                           void *value) {
  return __crosswarp_graph_memory_attribute(device, attribute, value, 1);
}
