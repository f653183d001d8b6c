// The driver's forms of allocations, copies, fills and pointer attributes.
#pragma once
#include <crosswarp/runtime/cudart/modules.h>
#include <crosswarp/runtime/driver/context.h>

__CROSSWARP_IMPORT(PointerGetAttribute, void *, CUpointer_attribute, CUdeviceptr);
__CROSSWARP_IMPORT(PointerSetAttribute, const void *, CUpointer_attribute, CUdeviceptr);

__CROSSWARP_API void *__crosswarp_at(CUdeviceptr address) { return (void *)(size_t)address; }

__CROSSWARP_API struct cudaMemLocation __crosswarp_location(CUmemLocation location) {
  const struct cudaMemLocation same = {(enum cudaMemLocationType)location.type, location.id};
  return same;
}

__CROSSWARP_API cudaError_t __crosswarp_address_range(CUdeviceptr *base, size_t *size, CUdeviceptr address) {
  void *found = NULL;
  size_t found_size = 0;
  cudaError_t error = __CROSSWARP_FORWARD(MemGetAddressRange, &found, &found_size, __crosswarp_at(address));
  if (!error && base) *base = (size_t)found;
  if (!error && size) *size = found_size;
  return error;
}

struct __crosswarp_owner_search {
  const void *pointer;
  CUcontext owner;
};

// Takes no record, but notes the owner of the registered range that holds the pointer. HIP does not tell its start.
__CROSSWARP_API int __crosswarp_note_registrar(const struct __crosswarp_record *record, const void *data) {
  struct __crosswarp_owner_search *search = (struct __crosswarp_owner_search *)(size_t)data;
  if (record->kind == __CROSSWARP_REGISTERED &&
      (size_t)search->pointer - (size_t)record->key < *(const size_t *)(const void *)(record + 1))
    search->owner = __crosswarp_context_at(record->owner);
  return 0;
}

// Memory that these headers did not allocate counts as that of the context in use on its device.
__CROSSWARP_API CUcontext __crosswarp_memory_context(const void *pointer, struct __crosswarp_pointer memory) {
  const enum __crosswarp_kind kinds[] = {__CROSSWARP_ALLOCATION, __CROSSWARP_PINNED, __CROSSWARP_IMPORTED};
  struct __crosswarp_owner_search search = {memory.on_host, NULL};
  void *base = NULL;
  size_t size = 0;
  __CROSSWARP_PROBE(MemGetAddressRange, &base, &size, pointer);
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds && !search.owner; i++)
    search.owner = __crosswarp_owner_of(kinds[i], base);
  if (!search.owner && memory.type == cudaMemoryTypeHost) __crosswarp_take_all(__crosswarp_note_registrar, &search);
  return search.owner || memory.device < 0 ? search.owner : __crosswarp_context_on(memory.device);
}

// With `lenient`, an address that CUDA does not know gets zeros instead of an error.
__CROSSWARP_API cudaError_t __crosswarp_pointer_attribute(void *out, CUpointer_attribute attribute, CUdeviceptr address,
                                                          int lenient) {
  const struct __crosswarp_pointer found = __crosswarp_classify(__crosswarp_at(address));
  const int known = found.type != cudaMemoryTypeUnregistered;
  if (!out || (!known && !lenient)) return __crosswarp_invalid();
  switch (attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT:
    return __crosswarp_give_pointer(out, known ? __crosswarp_memory_context(__crosswarp_at(address), found) : NULL);
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
    return __crosswarp_give_int(out, found.managed ? (int)CU_MEMORYTYPE_DEVICE : (int)found.type);
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER: return __crosswarp_give_pointer(out, found.on_device);
  case CU_POINTER_ATTRIBUTE_HOST_POINTER:
    return found.on_host || lenient ? __crosswarp_give_pointer(out, found.on_host) : __crosswarp_invalid();
  case CU_POINTER_ATTRIBUTE_IS_MANAGED: return __crosswarp_give_int(out, found.managed);
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL: return __crosswarp_give_int(out, found.device);
  case CU_POINTER_ATTRIBUTE_MAPPED: return __crosswarp_give_int(out, known);
  case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS: __crosswarp_give_int(out, 0); break;
  // HIP writes only the low half of some of these.
  case CU_POINTER_ATTRIBUTE_BUFFER_ID:
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
  case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE: __crosswarp_give_pointer(out, NULL); break;
  default: return __crosswarp_fail(cudaErrorNotSupported);
  }
  if (known && attribute == CU_POINTER_ATTRIBUTE_RANGE_SIZE)
    return __crosswarp_address_range(NULL, (size_t *)out, address);
  cudaError_t error = known ? __CROSSWARP_ASK(PointerGetAttribute, out, attribute, address) : cudaSuccess;
  return lenient ? cudaSuccess : __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t __crosswarp_pointer_attributes(unsigned count, const CUpointer_attribute *attributes,
                                                           void **out, CUdeviceptr address) {
  cudaError_t error = count && attributes && out ? cudaSuccess : __crosswarp_invalid();
  for (unsigned i = 0; i < count && !error; i++)
    error = __crosswarp_pointer_attribute(out[i], attributes[i], address, 1);
  return error;
}

// The one attribute that can be set makes copies and fills of the memory synchronous. From then on all are.
__CROSSWARP_API cudaError_t __crosswarp_set_pointer_attribute(const void *value, CUpointer_attribute attribute,
                                                              CUdeviceptr address) {
  const cudaError_t error = __crosswarp_result(__CROSSWARP_ASK(PointerSetAttribute, value, attribute, address));
  if (!error && *(const char *)value)
    __atomic_store_n(&__crosswarp_joined->has_synchronous_memory, 1, __ATOMIC_RELAXED);
  return error;
}

__CROSSWARP_API cudaError_t __crosswarp_fill_2d(CUdeviceptr target, size_t pitch, unsigned value, size_t element_size,
                                                size_t width, size_t height, CUstream stream) {
  struct cudaPitchedPtr memory = {__crosswarp_at(target), pitch, 0, 0};
  const struct cudaPos origin = {0, 0, 0};
  const struct cudaExtent box = {width * element_size, height, 1};
  if (!width || !height) return cudaSuccess;
  if ((target | pitch) % element_size || __crosswarp_is_absurd(width) || __crosswarp_enter_box(&memory, origin, box))
    return __crosswarp_invalid();
  if (__crosswarp_is_contiguous(memory, box)) width *= height, height = 1;
  cudaError_t error = cudaSuccess;
  for (; height && !error; height--, target += pitch)
    error = __crosswarp_fill_pieces((char *)__crosswarp_at(target), value, element_size, width * element_size,
                                    __crosswarp_stream(stream));
  return __crosswarp_result(error);
}

__CROSSWARP_API struct __crosswarp_side __crosswarp_driver_side(CUmemorytype type, const void *host, CUdeviceptr device,
                                                                CUarray array, struct cudaPos corner, size_t pitch,
                                                                size_t rows) {
  struct __crosswarp_side side = __crosswarp_rows(type == CU_MEMORYTYPE_HOST ? host : __crosswarp_at(device), pitch);
  side.memory.ysize = rows;
  if (type == CU_MEMORYTYPE_ARRAY) side = __crosswarp_texels((cudaArray_t)array, 0, 0);
  if ((unsigned)type - 1 >= CU_MEMORYTYPE_UNIFIED) side.memory.ptr = NULL;
  side.corner = corner;
  return side;
}

// A pitch or a height of 0 means that of the copy.
__CROSSWARP_API cudaError_t __crosswarp_runtime_copy(struct cudaMemcpy3DParms *same, const CUDA_MEMCPY3D *copy) {
  if (!copy || copy->srcLOD || copy->dstLOD) return __crosswarp_invalid();
  const struct cudaPos from = {copy->srcXInBytes, copy->srcY, copy->srcZ},
                       to = {copy->dstXInBytes, copy->dstY, copy->dstZ};
  const struct cudaExtent box = {copy->WidthInBytes, copy->Height, copy->Depth};
  return __crosswarp_result(__crosswarp_describe_copy(
      same,
      __crosswarp_driver_side(copy->dstMemoryType, copy->dstHost, copy->dstDevice, copy->dstArray, to,
                              copy->dstPitch ? copy->dstPitch : box.width,
                              copy->dstHeight ? copy->dstHeight : box.height),
      __crosswarp_driver_side(copy->srcMemoryType, copy->srcHost, copy->srcDevice, copy->srcArray, from,
                              copy->srcPitch ? copy->srcPitch : box.width,
                              copy->srcHeight ? copy->srcHeight : box.height),
      box, cudaMemcpyDefault));
}

__CROSSWARP_API cudaError_t __crosswarp_driver_copy_3d(const CUDA_MEMCPY3D *copy, CUstream stream, int is_async) {
  struct cudaMemcpy3DParms same;
  cudaError_t error = __crosswarp_runtime_copy(&same, copy);
  return error ? error : is_async ? cudaMemcpy3DAsync(&same, stream) : cudaMemcpy3D(&same);
}

__CROSSWARP_API cudaError_t __crosswarp_driver_copy_2d(const CUDA_MEMCPY2D *copy, CUstream stream, int is_async) {
  if (!copy) return __crosswarp_invalid();
  const CUDA_MEMCPY3D deep = {copy->srcXInBytes,
                              copy->srcY,
                              0,
                              0,
                              copy->srcMemoryType,
                              copy->srcHost,
                              copy->srcDevice,
                              copy->srcArray,
                              NULL,
                              copy->srcPitch,
                              0,
                              copy->dstXInBytes,
                              copy->dstY,
                              0,
                              0,
                              copy->dstMemoryType,
                              copy->dstHost,
                              copy->dstDevice,
                              copy->dstArray,
                              NULL,
                              copy->dstPitch,
                              0,
                              copy->WidthInBytes,
                              copy->Height,
                              1};
  return __crosswarp_driver_copy_3d(&deep, stream, is_async);
}

__CROSSWARP_API cudaError_t __crosswarp_open_memory(CUdeviceptr *address, CUipcMemHandle handle, unsigned flags) {
  cudaIpcMemHandle_t same;
  __builtin_memcpy(&same, &handle, sizeof same);
  return cudaIpcOpenMemHandle((void **)address, same, flags);
}

__CROSSWARP_API cudaError_t __crosswarp_open_event(CUevent *event, CUipcEventHandle handle) {
  cudaIpcEventHandle_t same;
  __builtin_memcpy(&same, &handle, sizeof same);
  return cudaIpcOpenEventHandle(event, same);
}

__CROSSWARP_API cudaError_t __crosswarp_default_pool(CUmemoryPool *pool, const CUmemLocation *location,
                                                     CUmemAllocationType type) {
  if (!location) return __crosswarp_invalid();
  if (location->type != CU_MEM_LOCATION_TYPE_DEVICE || type != CU_MEM_ALLOCATION_TYPE_PINNED)
    return __crosswarp_fail(cudaErrorNotSupported);
  return cudaDeviceGetDefaultMemPool(pool, location->id);
}
