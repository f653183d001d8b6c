// Queues a graph's copies and fills. HIP waits for the stream, and then lets the calling thread do the work, if memory
// is pageable or if the host can reach all of it. Here a host function does that work, in the stream's order.
#pragma once
#include <crosswarp/runtime/cudart/graph_memory.h>
#include <crosswarp/runtime/cudart/pitched.h>

// A host function's share of a copy or a fill. It never changes, since launches in flight read it.
struct __crosswarp_host_work {
  struct cudaMemcpy3DParms copy;
  struct cudaMemsetParams fill;
  struct __crosswarp_block *staging;
};

// A copy between plain boxes. The host's share comes before the device's or after it, and either may be absent.
struct __crosswarp_planned_copy {
  struct cudaMemcpy3DParms on_device; // Absent with a width of 0.
  struct __crosswarp_host_work *on_host;
  int host_is_first;
};

struct __crosswarp_planned_fill {
  struct cudaMemsetParams box;
  struct __crosswarp_host_work *on_host;
};

__CROSSWARP_API void __crosswarp_copy_on_host(void *work) {
  const struct cudaMemcpy3DParms *copy = &((const struct __crosswarp_host_work *)work)->copy;
  for (size_t z = 0; z < copy->extent.depth; z++)
    for (size_t y = 0; y < copy->extent.height; y++)
      __builtin_memmove((char *)copy->dstPtr.ptr + __crosswarp_offset(copy->dstPtr, 0, y, z),
                        (const char *)copy->srcPtr.ptr + __crosswarp_offset(copy->srcPtr, 0, y, z), copy->extent.width);
}

__CROSSWARP_API void __crosswarp_fill_on_host(void *work) {
  const struct cudaMemsetParams *fill = &((const struct __crosswarp_host_work *)work)->fill;
  const size_t bytes = fill->width * fill->elementSize;
  char *first = (char *)__builtin_memcpy(fill->dst, &fill->value, fill->elementSize);
  for (size_t done = fill->elementSize; done < bytes; done *= 2)
    __builtin_memcpy(first + done, first, done < bytes - done ? done : bytes - done);
  for (size_t y = 1; y < fill->height; y++) __builtin_memcpy(first + y * fill->pitch, first, bytes);
}

__CROSSWARP_API void __crosswarp_end_host_work(void *work) {
  struct __crosswarp_block *staging = ((struct __crosswarp_host_work *)work)->staging;
  if (staging) __crosswarp_retire_block(staging);
  __crosswarp_free(work);
}

__CROSSWARP_API struct __crosswarp_host_work *__crosswarp_new_host_work(struct __crosswarp_hold **holds) {
  void *work = __crosswarp_essential(__builtin_calloc(1, sizeof(struct __crosswarp_host_work)));
  __crosswarp_hold_new(holds, work, __crosswarp_end_host_work);
  return (struct __crosswarp_host_work *)work;
}

// HIP waits for the device when it frees pinned memory. So blocks come in few sizes, and are kept for other nodes.
__CROSSWARP_COLD cudaError_t __crosswarp_get_staging(struct __crosswarp_block **staging, size_t needed) {
  const int device = __crosswarp_current_device();
  size_t size = 4096;
  while (size < needed) size *= 2;
  *staging = __crosswarp_take_block(__crosswarp_get_graph_device(device), 1, size);
  if (*staging) return cudaSuccess;
  struct __crosswarp_block *block = __crosswarp_new_block(device, 1, size);
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  const cudaError_t error =
      block ? __CROSSWARP_HIP(HostMalloc, &block->address, size, cudaHostAllocPortable) : cudaErrorMemoryAllocation;
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  if (error) return __crosswarp_free(block), error;
  *staging = block;
  return cudaSuccess;
}

__CROSSWARP_API int __crosswarp_is_device_only(struct __crosswarp_pointer memory) {
  return memory.type == cudaMemoryTypeDevice && !memory.managed;
}

// What the copy needs is added to `holds`, here and below.
__CROSSWARP_COLD cudaError_t __crosswarp_plan_copy(struct __crosswarp_planned_copy *planned,
                                                   struct __crosswarp_hold **holds,
                                                   const struct cudaMemcpy3DParms *plain) {
  const struct __crosswarp_pointer from = __crosswarp_classify(plain->srcPtr.ptr),
                                   to = __crosswarp_classify(plain->dstPtr.ptr);
  const int needs_device = __crosswarp_is_device_only(from) || __crosswarp_is_device_only(to);
  __CROSSWARP_CLEAR(*planned);
  if (needs_device) planned->on_device = *plain;
  if (needs_device && from.type && to.type) return cudaSuccess;
  struct __crosswarp_host_work *work = planned->on_host = __crosswarp_new_host_work(holds);
  work->copy = *plain;
  if (!needs_device) return cudaSuccess;
  const struct cudaExtent box = plain->extent;
  const cudaError_t error = __crosswarp_get_staging(&work->staging, box.width * box.height * box.depth);
  if (error) return error;
  const struct cudaPitchedPtr between = {work->staging->address, box.width, 0, box.height};
  planned->host_is_first = !from.type;
  if (planned->host_is_first)
    planned->on_device.srcPtr = work->copy.dstPtr = between;
  else
    planned->on_device.dstPtr = work->copy.srcPtr = between;
  return cudaSuccess;
}

// Gives the device whose memory it fills, if only a device can.
__CROSSWARP_COLD int __crosswarp_plan_fill(struct __crosswarp_planned_fill *planned, struct __crosswarp_hold **holds,
                                           const struct cudaMemsetParams *fill) {
  const struct __crosswarp_pointer memory = __crosswarp_classify(fill->dst);
  planned->box = *fill, planned->on_host = NULL;
  if (fill->height > 1 && fill->pitch == fill->width * fill->elementSize)
    planned->box.width *= fill->height, planned->box.height = 1;
  if (!memory.type || __crosswarp_is_device_only(memory)) return memory.type ? memory.device : __CROSSWARP_NO_DEVICE;
  planned->on_host = __crosswarp_new_host_work(holds);
  planned->on_host->fill = planned->box;
  return __CROSSWARP_NO_DEVICE;
}

__CROSSWARP_API cudaError_t __crosswarp_queue_copy(const struct __crosswarp_planned_copy *copy, cudaStream_t resolved) {
  cudaError_t error = cudaSuccess;
  if (copy->host_is_first) error = __crosswarp_queue_on_host(resolved, __crosswarp_copy_on_host, copy->on_host);
  if (!error && copy->on_device.extent.width) error = __crosswarp_queue_box(NULL, &copy->on_device, resolved);
  if (error || !copy->on_host || copy->host_is_first) return error;
  return __crosswarp_queue_on_host(resolved, __crosswarp_copy_on_host, copy->on_host);
}

// HIP fills pitched memory only with bytes. Any other value fills one row, and copies then double the rows that are
// done.
__CROSSWARP_API cudaError_t __crosswarp_queue_fill(const struct __crosswarp_planned_fill *planned,
                                                   cudaStream_t resolved) {
  const struct cudaMemsetParams *fill = &planned->box;
  if (planned->on_host) return __crosswarp_queue_on_host(resolved, __crosswarp_fill_on_host, planned->on_host);
  const size_t bytes = fill->width * fill->elementSize;
  const unsigned differences =
      __crosswarp_pattern(fill->value, fill->elementSize) ^ __crosswarp_pattern(fill->value, 1);
  if (fill->height > 1 && !differences)
    return __crosswarp_fill_rows((char *)fill->dst, fill->pitch, (int)fill->value, bytes, fill->height, resolved);
  cudaError_t error = __crosswarp_fill_pieces((char *)fill->dst, fill->value, fill->elementSize, bytes, resolved);
  for (size_t done = 1; done < fill->height && !error; done *= 2) {
    struct cudaMemcpy3DParms copy =
        __crosswarp_row_copy((char *)fill->dst + done * fill->pitch, fill->dst, bytes, cudaMemcpyDefault);
    copy.extent.height = done < fill->height - done ? done : fill->height - done;
    copy.srcPtr.pitch = copy.dstPtr.pitch = fill->pitch;
    copy.srcPtr.xsize = copy.dstPtr.xsize = 0, copy.srcPtr.ysize = copy.dstPtr.ysize = copy.extent.height;
    error = __crosswarp_queue_box(NULL, &copy, resolved);
  }
  return error;
}
