// Keeps copies and fills asynchronous where HIP's are not. If the host can reach all of the memory, HIP waits for the
// stream and lets the calling thread do the work. So behind other work, the bytes go by way of device memory.
#pragma once
#include <crosswarp/runtime/cudart/memory.h>

__CROSSWARP_IMPORT(MemcpyAsync, void *, const void *, size_t, enum cudaMemcpyKind, cudaStream_t);
__CROSSWARP_IMPORT(Memcpy3DAsync, const struct cudaMemcpy3DParms *, cudaStream_t);
__CROSSWARP_IMPORT(MemsetD32Async, void *, unsigned, size_t, cudaStream_t);
__CROSSWARP_IMPORT(DeviceGetDefaultMemPool, cudaMemPool_t *, int);
__CROSSWARP_IMPORT(MemPoolCreate, cudaMemPool_t *, const struct cudaMemPoolProps *);

enum { __CROSSWARP_STAGED_BYTES = 16 << 20 };

// Whether only a GPU reaches the memory.
__CROSSWARP_API int __crosswarp_is_on_gpu(const void *pointer) {
  const struct __crosswarp_pointer found = __crosswarp_classify(pointer);
  return found.type == cudaMemoryTypeDevice && !found.managed;
}

// CUDA too makes a copy within the host's own memory synchronous. `kind` only tells which side is quicker to ask about.
__CROSSWARP_API int __crosswarp_copy_would_wait(const void *target, const void *source, enum cudaMemcpyKind kind,
                                                cudaStream_t resolved) {
  if (!__crosswarp_usable() || !__atomic_load_n(&__crosswarp_joined->has_managed_memory, __ATOMIC_RELAXED)) return 0;
  const void *const sides[] = {target, source};
  int any_managed = 0;
  for (int i = 0; i < 2; i++) {
    const struct __crosswarp_pointer found = __crosswarp_classify(sides[i ^ (kind == cudaMemcpyDeviceToHost)]);
    if (!found.managed && found.type != cudaMemoryTypeHost) return 0;
    any_managed |= found.managed;
  }
  return any_managed && __crosswarp_is_busy(resolved);
}

__CROSSWARP_API int __crosswarp_fill_would_wait(const void *target, cudaStream_t resolved) {
  return __crosswarp_usable() && __crosswarp_classify(target).type == cudaMemoryTypeHost &&
         __crosswarp_is_busy(resolved);
}

// A pool of our own, so that the program's counts of its pools stay true. HIP 7 makes none during any capture.
__CROSSWARP_COLD cudaError_t __crosswarp_staging_pool(cudaMemPool_t *pool, cudaStream_t resolved) {
  struct cudaMemPoolProps properties;
  __CROSSWARP_CLEAR(properties);
  properties.allocType = cudaMemAllocationTypePinned, properties.location.type = cudaMemLocationTypeDevice;
  cudaError_t error = __CROSSWARP_ASK(StreamGetDevice, resolved, &properties.location.id);
  if (error) return error;
  struct CUctx_st *primary = __crosswarp_context_at(properties.location.id);
  __crosswarp_lock(&primary->upload_lock);
  if (!primary->staging_pool && !__crosswarp_any_capture())
    error = __CROSSWARP_ASK(MemPoolCreate, &primary->staging_pool, &properties);
  *pool = primary->staging_pool;
  __crosswarp_unlock(&primary->upload_lock);
  return error || *pool ? error : __CROSSWARP_ASK(DeviceGetDefaultMemPool, pool, properties.location.id);
}

__CROSSWARP_COLD cudaError_t __crosswarp_copy_part(struct cudaPitchedPtr to, struct cudaPitchedPtr from,
                                                   struct cudaExtent box, cudaStream_t resolved) {
  const struct cudaMemcpy3DParms copy = {NULL, {0, 0, 0}, from, NULL, {0, 0, 0}, to, box, cudaMemcpyDefault};
  return box.height * box.depth == 1
             ? __CROSSWARP_ASK(MemcpyAsync, to.ptr, from.ptr, box.width, cudaMemcpyDefault, resolved)
             : __CROSSWARP_ASK(Memcpy3DAsync, &copy, resolved);
}

__CROSSWARP_API size_t __crosswarp_at_most(size_t count, size_t limit) { return count < limit ? count : limit; }

// Moves a box in parts that fit `between`. With no source, that holds the bytes for every part already.
__CROSSWARP_COLD cudaError_t __crosswarp_move_parts(const struct cudaMemcpy3DParms *plain,
                                                    struct cudaPitchedPtr between, cudaStream_t resolved) {
  const struct cudaExtent box = plain->extent;
  cudaError_t error = cudaSuccess;
  for (size_t z = 0; z < box.depth; z++)
    for (size_t y = 0; y < box.height; y += between.ysize)
      for (size_t x = 0; x < box.width && !error; x += between.pitch) {
        const struct cudaExtent part = {__crosswarp_at_most(box.width - x, between.pitch),
                                        __crosswarp_at_most(box.height - y, between.ysize), 1};
        struct cudaPitchedPtr to = plain->dstPtr, from = plain->srcPtr;
        to.ptr = (char *)to.ptr + (z * to.ysize + y) * to.pitch + x;
        if (from.ptr) from.ptr = (char *)from.ptr + (z * from.ysize + y) * from.pitch + x;
        if (from.ptr) error = __crosswarp_copy_part(between, from, part, resolved);
        if (!error) error = __crosswarp_copy_part(to, between, part, resolved);
      }
  return error;
}

// Queues a checked copy between the corners of two boxes. With a null source, it fills the target with `pattern`.
__CROSSWARP_COLD cudaError_t __crosswarp_stage_box(const struct cudaMemcpy3DParms *plain, unsigned pattern,
                                                   cudaStream_t resolved) {
  const size_t width = __crosswarp_at_most(plain->extent.width, __CROSSWARP_STAGED_BYTES);
  struct cudaPitchedPtr between = {NULL, width, 0,
                                   __crosswarp_at_most(plain->extent.height, __CROSSWARP_STAGED_BYTES / width)};
  const size_t words = (width * between.ysize + 3) / 4;
  cudaMemPool_t pool = NULL;
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  cudaError_t error = __crosswarp_staging_pool(&pool, resolved);
  if (!error) error = __crosswarp_allocate_pooled(&between.ptr, 4 * words, pool, resolved);
  if (!error && !plain->srcPtr.ptr) error = __CROSSWARP_ASK(MemsetD32Async, between.ptr, pattern, words, resolved);
  if (!error) error = __crosswarp_move_parts(plain, between, resolved);
  if (between.ptr) __crosswarp_free_pooled(between.ptr, resolved);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  return error;
}

// Repeats an element of 1, 2 or 4 bytes to make a word.
__CROSSWARP_API unsigned __crosswarp_pattern(unsigned value, size_t element_size) {
  return element_size == 1 ? (value & 0xff) * 0x01010101U : element_size == 2 ? (value & 0xffff) * 0x10001U : value;
}
