// Waiting for a device, a stream or an event.
#pragma once
#include <crosswarp/runtime/core/retired_graphs.h>
#include <crosswarp/runtime/cudart/context_waits.h>
#include <crosswarp/runtime/cudart/prefetch.h>

__CROSSWARP_IMPORT(EventSynchronize, cudaEvent_t);

// Retired memory stays, since HIP would wait for the whole device to free it.
__CROSSWARP_COLD cudaError_t __crosswarp_synchronize_alone(const struct CUctx_st *context) {
  const cudaError_t error = __crosswarp_outcome(__crosswarp_wait_for_streams_of(context));
  if (!error) __crosswarp_pass_idle_frees_on(), __crosswarp_release_idle_streams();
  return __crosswarp_after_wait(error);
}

__CROSSWARP_API cudaError_t cudaDeviceSynchronize(void) {
  if (!__crosswarp_usable()) return __crosswarp_fail(__crosswarp_refused());
  if (!__crosswarp_has_only_primaries()) {
    const struct CUctx_st *context = __crosswarp_context_at(__crosswarp_current_owner());
    if (__crosswarp_may_wait_alone(context)) return __crosswarp_synchronize_alone(context);
  }
  if (__crosswarp_any_pending_free()) __crosswarp_pass_device_frees_on(__crosswarp_current_device());
  const cudaError_t error = __crosswarp_outcome(__crosswarp_hipDeviceSynchronize());
  if (!error)
    __crosswarp_release_idle_streams(), __crosswarp_release_landed_graphs(), __crosswarp_release_retired_memory();
  return __crosswarp_after_wait(error);
}

__CROSSWARP_API cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  stream = __crosswarp_stream(stream);
  const cudaError_t error = __crosswarp_refuse_listed_capture(stream);
  if (!error && __crosswarp_any_pending_free()) __crosswarp_pass_frees_on(__crosswarp_is_freed_in, stream);
  return __crosswarp_after_wait(error ? error : __CROSSWARP_HIP(StreamSynchronize, stream));
}

__CROSSWARP_API cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  const cudaError_t error = __CROSSWARP_HIP(EventSynchronize, event);
  if (!error) __crosswarp_pass_idle_frees_on();
  return __crosswarp_after_wait(error);
}

// The name from before CUDA 4.
__CROSSWARP_API cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
