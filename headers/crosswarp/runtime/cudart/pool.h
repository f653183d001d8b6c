// Stream-ordered allocation and its pools. HIP's structures and enums here are laid out as CUDA's.
#pragma once
#include <crosswarp/runtime/cudart/graph_memory.h>
#include <crosswarp/runtime/cudart/stream.h>

__CROSSWARP_IMPORT(DeviceGetDefaultMemPool, cudaMemPool_t *, int);
__CROSSWARP_IMPORT(DeviceSetMemPool, int, cudaMemPool_t);
__CROSSWARP_IMPORT(MemPoolExportToShareableHandle, void *, cudaMemPool_t, enum cudaMemAllocationHandleType, unsigned);
__CROSSWARP_IMPORT(MemPoolImportFromShareableHandle, cudaMemPool_t *, void *, enum cudaMemAllocationHandleType,
                   unsigned);
__CROSSWARP_IMPORT(MemPoolExportPointer, struct cudaMemPoolPtrExportData *, void *);
__CROSSWARP_IMPORT(MemPoolImportPointer, void **, cudaMemPool_t, struct cudaMemPoolPtrExportData *);

__CROSSWARP_API cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream) {
  if (__crosswarp_is_absurd(size)) return __crosswarp_allocated(pointer, cudaErrorMemoryAllocation);
  stream = __crosswarp_stream(stream);
  if (__crosswarp_is_capturing(stream))
    return __crosswarp_allocated(pointer, __crosswarp_capture_allocation(pointer, size, NULL, stream));
  cudaMemPool_t pool = NULL;
  int device = 0;
  cudaError_t error = __CROSSWARP_HIP(StreamGetDevice, stream, &device);
  if (!error) error = __CROSSWARP_HIP(DeviceGetMemPool, &pool, device);
  return __crosswarp_allocated(pointer, error ? error : __crosswarp_allocate_pooled(pointer, size, pool, stream));
}

__CROSSWARP_API cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t size, cudaMemPool_t pool,
                                                    cudaStream_t stream) {
  if (__crosswarp_is_absurd(size)) return __crosswarp_allocated(pointer, cudaErrorMemoryAllocation);
  stream = __crosswarp_stream(stream);
  if (__crosswarp_is_capturing(stream))
    return __crosswarp_allocated(pointer, __crosswarp_capture_allocation(pointer, size, pool, stream));
  return __crosswarp_allocated(pointer, __crosswarp_allocate_pooled(pointer, size, pool, stream));
}

// Memory that a HIP library allocates may be no more than a reserved address while a graph is captured.
__CROSSWARP_API cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
  if (!pointer || !__crosswarp_usable()) return __crosswarp_result(__crosswarp_ready());
  stream = __crosswarp_stream(stream);
  struct __crosswarp_block *block = __crosswarp_block_at(pointer);
  if (block) return __crosswarp_result(__crosswarp_free_block_async(block, stream));
  if (__crosswarp_is_capturing(stream))
    return __crosswarp_result(__CROSSWARP_QUEUE(stream, FreeAsync, pointer, stream));
  // HIP would wait for the device before it frees what came from no pool.
  void *record = __crosswarp_unlink(__CROSSWARP_ALLOCATION, pointer);
  if (record && __crosswarp_retire_memory(record)) return cudaSuccess;
  if (!__crosswarp_find(__CROSSWARP_POOLED, pointer) && !__crosswarp_may_free_unowned(pointer))
    return __crosswarp_invalid();
  return __crosswarp_result(__crosswarp_free_pooled(pointer, stream));
}

__CROSSWARP_API cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
  cudaError_t error = __crosswarp_check_device(device);
  return error ? __crosswarp_fail(error) : __CROSSWARP_FORWARD(DeviceGetDefaultMemPool, pool, device);
}

__CROSSWARP_API cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
  cudaError_t error = __crosswarp_check_device(device);
  return error ? __crosswarp_fail(error) : __CROSSWARP_FORWARD(DeviceGetMemPool, pool, device);
}

__CROSSWARP_API cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  cudaError_t error = __crosswarp_check_device(device);
  return error ? __crosswarp_fail(error) : __CROSSWARP_FORWARD(DeviceSetMemPool, device, pool);
}

__CROSSWARP_API cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties) {
  if (!pool || !properties || properties->location.type == cudaMemLocationTypeInvalid) return __crosswarp_invalid();
  if (properties->location.type != cudaMemLocationTypeDevice) return __crosswarp_fail(cudaErrorNotSupported);
  const cudaError_t error = __CROSSWARP_FORWARD(MemPoolCreate, pool, properties);
  const size_t device = (size_t)properties->location.id;
  if (!error) __crosswarp_remember(__CROSSWARP_POOL, *pool, __CROSSWARP_NO_DEVICE, &device, sizeof device);
  return error;
}

// HIP would wait for the frees that are still queued. The record then holds the pool's bytes in place of its device.
__CROSSWARP_COLD void __crosswarp_retire_pool(cudaMemPool_t pool, size_t *kept, size_t bytes) {
  const int device = (int)*kept;
  cudaMemPool_t current = NULL;
  if (!__CROSSWARP_ASK(DeviceGetMemPool, &current, device) && current == pool &&
      !__CROSSWARP_ASK(DeviceGetDefaultMemPool, &current, device))
    __crosswarp_try(__crosswarp_hipDeviceSetMemPool(device, current));
  struct __crosswarp_record *record = (struct __crosswarp_record *)__crosswarp_unlink(__CROSSWARP_POOL, pool);
  *kept = bytes, record->owner = device;
  __crosswarp_retire_memory(record);
}

__CROSSWARP_API cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  size_t *kept = (size_t *)__crosswarp_find(__CROSSWARP_POOL, pool), reserved = 0, used = 0;
  if (!kept && __crosswarp_is_retired(&__crosswarp_joined->retired_memory, pool)) return __crosswarp_invalid();
  if (kept) __crosswarp_detach_frees(pool);
  if (!kept || __CROSSWARP_HIP(MemPoolTrimTo, pool, 0) ||
      __CROSSWARP_HIP(MemPoolGetAttribute, pool, cudaMemPoolAttrReservedMemCurrent, &reserved) ||
      __CROSSWARP_HIP(MemPoolGetAttribute, pool, cudaMemPoolAttrUsedMemCurrent, &used) || reserved == used)
    return __crosswarp_result(__crosswarp_release(__CROSSWARP_POOL, pool));
  __crosswarp_retire_pool(pool, kept, reserved - used);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keep) {
  __crosswarp_pass_idle_frees_on();
  return __CROSSWARP_FORWARD(MemPoolTrimTo, pool, keep);
}

__CROSSWARP_API cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value) {
  const cudaError_t error = __CROSSWARP_FORWARD(MemPoolGetAttribute, pool, attribute, value);
  if (error || attribute != cudaMemPoolAttrUsedMemCurrent) return error;
  size_t count = 0, used = 0;
  const size_t pending = __crosswarp_pending_bytes(&count, pool);
  __builtin_memcpy(&used, value, sizeof used);
  used -= pending < used ? pending : used;
  __builtin_memcpy(value, &used, sizeof used);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value) {
  return __CROSSWARP_FORWARD(MemPoolSetAttribute, pool, attribute, value);
}

__CROSSWARP_API cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                                 struct cudaMemLocation *location) {
  return __CROSSWARP_FORWARD(MemPoolGetAccess, flags, pool, location);
}

__CROSSWARP_API cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *access,
                                                 size_t count) {
  return __CROSSWARP_FORWARD(MemPoolSetAccess, pool, access, count);
}

__CROSSWARP_API cudaError_t cudaMemPoolExportToShareableHandle(void *handle, cudaMemPool_t pool,
                                                               enum cudaMemAllocationHandleType type,
                                                               unsigned int flags) {
  return __CROSSWARP_FORWARD(MemPoolExportToShareableHandle, handle, pool, type, flags);
}

__CROSSWARP_API cudaError_t cudaMemPoolImportFromShareableHandle(cudaMemPool_t *pool, void *handle,
                                                                 enum cudaMemAllocationHandleType type,
                                                                 unsigned int flags) {
  return __CROSSWARP_FORWARD(MemPoolImportFromShareableHandle, pool, handle, type, flags);
}

__CROSSWARP_API cudaError_t cudaMemPoolExportPointer(struct cudaMemPoolPtrExportData *exported, void *pointer) {
  if (__crosswarp_usable() && !__crosswarp_starts_allocation(pointer)) return __crosswarp_invalid();
  return __CROSSWARP_FORWARD(MemPoolExportPointer, exported, pointer);
}

__CROSSWARP_API cudaError_t cudaMemPoolImportPointer(void **pointer, cudaMemPool_t pool,
                                                     struct cudaMemPoolPtrExportData *exported) {
  return __CROSSWARP_FORWARD(MemPoolImportPointer, pointer, pool, exported);
}
