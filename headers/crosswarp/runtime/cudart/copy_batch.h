// Batches of copies. Of their attributes only one changes anything here: that a source may be gone once the call
// returns.
#pragma once
#include <crosswarp/runtime/cudart/upload.h>

// Reads the source now, into device memory, and leaves the rest to the stream.
__CROSSWARP_COLD cudaError_t __crosswarp_copy_ephemeral(void *target, const void *source, size_t count,
                                                        cudaStream_t stream) {
  cudaStream_t own = NULL, resolved = __crosswarp_stream(stream);
  cudaMemPool_t pool = NULL;
  void *between = NULL;
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  cudaError_t error = __crosswarp_refuse_capture(resolved);
  if (!error) error = __crosswarp_own_stream(&own);
  if (!error) error = __crosswarp_staging_pool(&pool, own);
  if (!error) error = __crosswarp_allocate_pooled(&between, count, pool, own);
  if (!error) error = __crosswarp_transfer(between, source, count);
  if (!error) error = __CROSSWARP_QUEUE(resolved, MemcpyAsync, target, between, count, cudaMemcpyDefault, resolved);
  if (between) __crosswarp_free_pooled(between, error ? own : resolved);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  return __crosswarp_result(error);
}

// Each set of attributes holds from its entry in `starts` until the next.
__CROSSWARP_API cudaError_t __crosswarp_copy_batch(void *const *targets, const void *const *sources,
                                                   const size_t *sizes, size_t count,
                                                   const struct cudaMemcpyAttributes *attributes, const size_t *starts,
                                                   size_t attribute_count, size_t *failed, cudaStream_t stream) {
  if (failed) *failed = (size_t)-1;
  if (!targets || !sources || !sizes || !attributes || !starts || attribute_count - 1 >= count)
    return __crosswarp_invalid();
  for (size_t i = 0, set = 0; i < count; i++) {
    while (set + 1 < attribute_count && starts[set + 1] <= i) set++;
    const cudaError_t error = sizes[i] && attributes[set].srcAccessOrder == cudaMemcpySrcAccessOrderDuringApiCall
                                  ? __crosswarp_copy_ephemeral(targets[i], sources[i], sizes[i], stream)
                                  : cudaMemcpyAsync(targets[i], sources[i], sizes[i], cudaMemcpyDefault, stream);
    if (error && failed) *failed = i;
    if (error) return error;
  }
  return cudaSuccess;
}

#if __CROSSWARP_CUDA_13
__CROSSWARP_API cudaError_t cudaMemcpyBatchAsync(void *const *targets, const void *const *sources, const size_t *sizes,
                                                 size_t count, struct cudaMemcpyAttributes *attributes, size_t *starts,
                                                 size_t attributeCount, cudaStream_t stream) {
  return __crosswarp_copy_batch(targets, sources, sizes, count, attributes, starts, attributeCount, NULL, stream);
}
#else
__CROSSWARP_API cudaError_t cudaMemcpyBatchAsync(void **targets, void **sources, size_t *sizes, size_t count,
                                                 struct cudaMemcpyAttributes *attributes, size_t *starts,
                                                 size_t attributeCount, size_t *failed, cudaStream_t stream) {
  return __crosswarp_copy_batch(targets, (const void *const *)sources, sizes, count, attributes, starts, attributeCount,
                                failed, stream);
}
#endif
