// The runtime's own kernels, each compiled for a device when it is first needed there.
#pragma once
#include <crosswarp/runtime/core/opencl.h>
#include <crosswarp/runtime/cudart/modules.h>
#include <crosswarp/runtime/cudart/properties.h>

// Gives null if it can't be built. The module and its image stay for good.
__CROSSWARP_COLD cudaFunction_t __crosswarp_build_own_kernel(int device, const char *source, const char *name) {
  static const char *const options[] = {"-O3"};
  const struct __crosswarp_gpu *gpu = NULL;
  cudaLibrary_t module = NULL;
  cudaFunction_t kernel = NULL;
  size_t size = 0;
  if (__crosswarp_get_gpu(&gpu, device)) return NULL;
  char *code = __crosswarp_compile_opencl(&size, source, gpu->architecture, options, 1);
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  const int failed = !code || __crosswarp_try(__crosswarp_hipModuleLoadData(&module, code));
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  if (failed) __crosswarp_free(code);
  return failed || __crosswarp_try(__crosswarp_hipModuleGetFunction(&kernel, module, name)) ? NULL : kernel;
}

// The same for the current device, kept in a record of the given kind. It works after a kernel has failed too.
__CROSSWARP_API cudaFunction_t __crosswarp_own_kernel(enum __crosswarp_kind kind, const char *source,
                                                      const char *name) {
  const int device = __crosswarp_current_device();
  const void *key = __crosswarp_device_key(device);
  const cudaFunction_t *kept = (const cudaFunction_t *)__crosswarp_find(kind, key);
  if (kept) return *kept;
  cudaFunction_t kernel = __crosswarp_build_own_kernel(device, source, name);
  if (kernel) __crosswarp_remember(kind, key, __CROSSWARP_NO_DEVICE, (const void *)&kernel, sizeof(void *));
  return kernel;
}
