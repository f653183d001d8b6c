// What surrounds each call of one of AMD's libraries.
#pragma once
#include <cuda_runtime_api.h>

struct __crosswarp_vendor_scope {
  int is_captured, has_left_rules;
  enum cudaStreamCaptureMode mode;
};

// AMD's libraries query streams and load code as they go, which the rules of any thread's capture would forbid.
// `stream` is that of the call's work, or null.
__CROSSWARP_API struct __crosswarp_vendor_scope __crosswarp_enter_vendor(cudaStream_t stream) {
  struct __crosswarp_vendor_scope scope = {0, 0, cudaStreamCaptureModeGlobal};
  scope.is_captured = stream != cudaStreamLegacy && __crosswarp_is_capturing(stream);
  scope.has_left_rules = scope.is_captured || __crosswarp_any_capture();
  if (scope.has_left_rules) scope.mode = __crosswarp_leave_capture_rules();
  return scope;
}

__CROSSWARP_API void __crosswarp_leave_vendor(struct __crosswarp_vendor_scope scope) {
  if (scope.has_left_rules) __crosswarp_hipThreadExchangeStreamCaptureMode(&scope.mode);
}

// NVIDIA's libraries are compiled already, so to them a null stream is the legacy one, whatever the caller's default.
// This gives a library's stream as HIP spells it.
__CROSSWARP_API cudaStream_t __crosswarp_vendor_stream(cudaStream_t stream) {
  if ((size_t)stream <= (size_t)cudaStreamPerThread) __crosswarp_note_default_stream();
  return stream == cudaStreamLegacy ? NULL : stream;
}

// And this as our own runtime does.
__CROSSWARP_API cudaStream_t __crosswarp_own_spelling(cudaStream_t stream) {
  return stream ? stream : cudaStreamLegacy;
}

// Gives a part of a library's version, or -1.
__CROSSWARP_API int __crosswarp_version_part(int property, int major, int minor, int patch) {
  return property == 0 ? major : property == 1 ? minor : property == 2 ? patch : -1;
}
