// Writing the runtime's own data to a device, without waiting for the program's streams or spoiling their captures.
#pragma once
#include <crosswarp/runtime/copy.h>
#include <crosswarp/runtime/device.h>

// Gives the mode to exchange back afterwards.
__CROSSWARP_API enum cudaStreamCaptureMode __crosswarp_leave_capture_rules(void) {
  enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  return mode;
}

// The caller has left the rules of capture.
__CROSSWARP_API cudaError_t __crosswarp_upload(void *target, const void *source, size_t count) {
  struct __crosswarp_settings *settings = NULL;
  cudaError_t error = __crosswarp_current_settings(&settings);
  if (error) return error;
  __crosswarp_lock(&settings->upload_lock);
  if (!settings->upload_stream)
    error = __CROSSWARP_HIP(StreamCreateWithPriority, &settings->upload_stream, cudaStreamNonBlocking, -1);
  __crosswarp_unlock(&settings->upload_lock);
  if (!error)
    error = __CROSSWARP_HIP(MemcpyAsync, target, source, count, cudaMemcpyHostToDevice, settings->upload_stream);
  return error ? error : __CROSSWARP_HIP(StreamSynchronize, settings->upload_stream);
}
