// Copying the runtime's own data to and from a device, without waiting for the program's streams or spoiling their
// captures.
#pragma once
#include <crosswarp/runtime/cudart/copy.h>
#include <crosswarp/runtime/cudart/device.h>

// Streams of one priority share a few hardware queues, where one kernel that waits holds up the others. No stream of
// the program's has HIP's lowest. The caller has left the rules of capture, here and below.
__CROSSWARP_API cudaError_t __crosswarp_own_stream(cudaStream_t *stream) {
  const int lowest = 1;
  cudaError_t error = __crosswarp_present();
  if (error) return error;
  struct CUctx_st *primary = __crosswarp_context_at(__crosswarp_current_device());
  __crosswarp_lock(&primary->upload_lock);
  if (!primary->upload_stream)
    error = __CROSSWARP_ASK(StreamCreateWithPriority, &primary->upload_stream, cudaStreamNonBlocking, lowest);
  *stream = primary->upload_stream;
  __crosswarp_unlock(&primary->upload_lock);
  return error;
}

__CROSSWARP_API cudaError_t __crosswarp_transfer(void *target, const void *source, size_t count) {
  cudaStream_t stream = NULL;
  cudaError_t error = __crosswarp_own_stream(&stream);
  if (!error) error = __CROSSWARP_HIP(MemcpyAsync, target, source, count, cudaMemcpyDefault, stream);
  return error ? error : __CROSSWARP_HIP(StreamSynchronize, stream);
}
