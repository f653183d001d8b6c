// The headers' own work, done so that it spoils no capture, whether that is listed or not.
#pragma once
#include <crosswarp/runtime/core/capturers.h>

__CROSSWARP_IMPORT(Malloc, void **, size_t);
__CROSSWARP_IMPORT(Free, void *);
__CROSSWARP_IMPORT(ThreadExchangeStreamCaptureMode, enum cudaStreamCaptureMode *);

// Gives the mode to exchange back afterwards.
__CROSSWARP_API enum cudaStreamCaptureMode __crosswarp_leave_capture_rules(void) {
  enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  return mode;
}

// HIP refuses to wait for a device while any stream is being captured, except before it frees plain memory.
__CROSSWARP_COLD void __crosswarp_await_device(int device) {
  const int current = __crosswarp_enter_device(device);
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  void *memory = NULL;
  if (!__CROSSWARP_PROBE(Malloc, &memory, 1))
    __crosswarp_try(__crosswarp_hipFree(memory));
  else if (!__crosswarp_any_capture())
    __crosswarp_try(__crosswarp_hipDeviceSynchronize());
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  __crosswarp_enter_device(current);
}
