// Advice about managed memory, and prefetching it.
#pragma once
#include <crosswarp/runtime/cudart/prefetch.h>
#include <crosswarp/runtime/cudart/properties.h>

__CROSSWARP_IMPORT(MemAdvise, const void *, size_t, enum cudaMemoryAdvise, int);
__CROSSWARP_IMPORT(MemRangeGetAttribute, void *, size_t, int, const void *, size_t);
__CROSSWARP_IMPORT(StreamAttachMemAsync, cudaStream_t, void *, size_t, unsigned);

// These calls take managed memory, and pageable memory where the device can reach it.
__CROSSWARP_API cudaError_t __crosswarp_check_managed(const void *pointer, size_t count) {
  int pageable = 0;
  cudaError_t error = __crosswarp_ready();
  if (!error)
    error = __crosswarp_get_attribute(&pageable, cudaDevAttrPageableMemoryAccess, __crosswarp_current_device());
  if (error) return error;
  const enum cudaMemoryType type = __crosswarp_classify(pointer).type;
  const int suits = type == cudaMemoryTypeManaged || (type == cudaMemoryTypeUnregistered && pageable);
  return pointer && suits && __crosswarp_in_bounds(pointer, count) ? cudaSuccess : cudaErrorInvalidValue;
}

// HIP does not tell the host's NUMA nodes apart.
__CROSSWARP_API int __crosswarp_device_at(struct cudaMemLocation location) {
  if (location.type == cudaMemLocationTypeDevice) return location.id < 0 ? (int)cudaInvalidDeviceId : location.id;
  return (unsigned)location.type - cudaMemLocationTypeHost <= 2 ? cudaCpuDeviceId : cudaInvalidDeviceId;
}

__CROSSWARP_API cudaError_t __crosswarp_advise(const void *pointer, size_t count, enum cudaMemoryAdvise advice,
                                               int device) {
  if ((unsigned)advice - 1 >= cudaMemAdviseUnsetAccessedBy) return __crosswarp_invalid();
  if (advice == cudaMemAdviseUnsetPreferredLocation) device = cudaCpuDeviceId; // CUDA ignores it, HIP checks it.
  cudaError_t error = __crosswarp_check_managed(pointer, count);
  return error ? __crosswarp_fail(error) : __CROSSWARP_FORWARD(MemAdvise, pointer, count, advice, device);
}

__CROSSWARP_API cudaError_t __crosswarp_prefetch(const void *pointer, size_t count, int device,
                                                 cudaStream_t stream __CROSSWARP_DEFAULT(0)) {
  cudaError_t error = __crosswarp_check_managed(pointer, count);
  const struct __crosswarp_migration move = {(const char *)pointer, count, device};
  if (!error && device != cudaCpuDeviceId) error = __crosswarp_check_device(device);
  if (!error && !count) error = cudaErrorInvalidValue;
  if (!error) error = __crosswarp_refuse_capture(__crosswarp_stream(stream));
  return __crosswarp_result(error ? error : __crosswarp_move(move, __crosswarp_stream(stream)));
}

__CROSSWARP_API cudaError_t cudaMemAdvise_v2(const void *pointer, size_t count, enum cudaMemoryAdvise advice,
                                             struct cudaMemLocation location) {
  return __crosswarp_advise(pointer, count, advice, __crosswarp_device_at(location));
}

__CROSSWARP_API cudaError_t cudaMemPrefetchAsync_v2(const void *pointer, size_t count, struct cudaMemLocation location,
                                                    unsigned int flags, cudaStream_t stream __CROSSWARP_DEFAULT(0)) {
  return flags ? __crosswarp_invalid() : __crosswarp_prefetch(pointer, count, __crosswarp_device_at(location), stream);
}

#if __CROSSWARP_CUDA_13
#define cudaMemAdvise cudaMemAdvise_v2
#define cudaMemPrefetchAsync cudaMemPrefetchAsync_v2
#else
__CROSSWARP_API cudaError_t cudaMemAdvise(const void *pointer, size_t count, enum cudaMemoryAdvise advice, int device) {
  return __crosswarp_advise(pointer, count, advice, device);
}

__CROSSWARP_API cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t count, int device,
                                                 cudaStream_t stream __CROSSWARP_DEFAULT(0)) {
  return __crosswarp_prefetch(pointer, count, device, stream);
}
#endif

// The attributes from 5 on give the type or the number of a location that HIP gives as a device.
__CROSSWARP_API cudaError_t cudaMemRangeGetAttribute(void *data, size_t size, enum cudaMemRangeAttribute attribute,
                                                     const void *pointer, size_t count) {
  const int part = (int)attribute - cudaMemRangeAttributePreferredLocationType;
  if (!data || !size || size % 4 || (size != 4 && attribute != cudaMemRangeAttributeAccessedBy) || attribute < 1 ||
      part > 3)
    return __crosswarp_invalid();
  if (part >= 0)
    attribute = part < 2 ? cudaMemRangeAttributePreferredLocation : cudaMemRangeAttributeLastPrefetchLocation;
  cudaError_t error = __crosswarp_check_managed(pointer, count);
  const int unset = attribute == cudaMemRangeAttributeReadMostly ? 0 : (int)cudaInvalidDeviceId;
  // Without HMM, HIP 7 succeeds and writes nothing.
  for (size_t at = 0; at < size && !error; at += sizeof unset)
    __builtin_memcpy((char *)data + at, &unset, sizeof unset);
  if (!error) __crosswarp_move_put_off((const char *)pointer, count);
  if (!error) error = __CROSSWARP_HIP(MemRangeGetAttribute, data, size, attribute, pointer, count);
  if (error || part < 0 || part % 2) return __crosswarp_result(error);
  int value = 0;
  __builtin_memcpy(&value, data, sizeof value);
  if (value == cudaCpuDeviceId)
    value = cudaMemLocationTypeHost;
  else
    value = value < 0 ? cudaMemLocationTypeInvalid : cudaMemLocationTypeDevice;
  __builtin_memcpy(data, &value, sizeof value);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaMemRangeGetAttributes(void **data, size_t *sizes,
                                                      enum cudaMemRangeAttribute *attributes, size_t attributeCount,
                                                      const void *pointer, size_t count) {
  if (!data || !sizes || !attributes || !attributeCount) return __crosswarp_invalid();
  cudaError_t error = cudaSuccess;
  for (size_t i = 0; i < attributeCount && !error; i++)
    error = cudaMemRangeGetAttribute(data[i], sizes[i], attributes[i], pointer, count);
  return error;
}

__CROSSWARP_API cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer,
                                                     size_t length __CROSSWARP_DEFAULT(0),
                                                     unsigned int flags __CROSSWARP_DEFAULT(cudaMemAttachSingle)) {
  cudaError_t error = __crosswarp_check_managed(pointer, length);
  return error ? __crosswarp_fail(error)
               : __CROSSWARP_FORWARD(StreamAttachMemAsync, __crosswarp_stream(stream), pointer, length, flags);
}
