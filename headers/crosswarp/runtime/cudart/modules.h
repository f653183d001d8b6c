// What every module of HIP's needs when it is loaded and unloaded, whether it holds a CUDA file, a library or neither.
#pragma once
#include <crosswarp/runtime/core/images.h>
#include <crosswarp/runtime/cudart/upload.h>
#include <crosswarp/runtime/layouts/heap_layout.h>

__CROSSWARP_IMPORT(ModuleLoadData, cudaLibrary_t *, const void *);
__CROSSWARP_IMPORT(ModuleUnload, cudaLibrary_t);
__CROSSWARP_IMPORT(ModuleGetFunction, cudaFunction_t *, cudaLibrary_t, const char *);
__CROSSWARP_IMPORT(ModuleGetGlobal, void **, size_t *, cudaLibrary_t, const char *);

struct __crosswarp_module {
  struct __crosswarp_file *file; // Null for a module that the driver API loaded.
  int device;
  const struct __crosswarp_failure_link *link; // On the device, or null if no kernel of it can fail.
  void *locals; // With no file, the allocation for its functions' managed variables, which its context owns.
};

// The caller frees the result, which is null with no memory.
__CROSSWARP_COLD char *__crosswarp_join_names(const char *name, const char *suffix) {
  const size_t size = __builtin_strlen(name) + __builtin_strlen(suffix) + 1;
  char *whole = (char *)__builtin_malloc(size);
  if (whole) __builtin_snprintf(whole, size, "%s%s", name, suffix);
  return whole;
}

// Finds the variable that the plugin made for a kernel or another variable. Leaves `address` alone if there is none.
__CROSSWARP_COLD cudaError_t __crosswarp_find_companion(void **address, cudaLibrary_t module, const char *name,
                                                        const char *suffix) {
  char *whole = __crosswarp_join_names(name, suffix);
  size_t size = 0;
  void *found = NULL;
  if (!whole) return cudaErrorMemoryAllocation;
  if (!__CROSSWARP_PROBE(ModuleGetGlobal, &found, &size, module, whole)) *address = found;
  __crosswarp_free(whole);
  return cudaSuccess;
}

// Gives the current device's address for the reports of failed kernels.
__CROSSWARP_COLD cudaError_t __crosswarp_map_failures(void **address) {
  struct __crosswarp_process *process = __crosswarp_joined;
  cudaError_t error = cudaSuccess;
  __crosswarp_lock(&process->failures_lock);
  if (!process->failures_are_mapped)
    error = __CROSSWARP_HIP(HostRegister, process->failures, sizeof *process->failures,
                            cudaHostRegisterPortable | cudaHostRegisterMapped);
  process->failures_are_mapped = !error;
  __crosswarp_unlock(&process->failures_lock);
  return error ? error : __CROSSWARP_HIP(HostGetDevicePointer, address, process->failures, 0);
}

// The current context owns its memory.
__CROSSWARP_COLD cudaError_t __crosswarp_make_ledger(void **ledger) {
  struct __crosswarp_heap_list empty[__CROSSWARP_HEAP_LISTS];
  void *made = NULL;
  __CROSSWARP_CLEAR(empty);
  cudaError_t error = __crosswarp_allocate(&made, sizeof empty);
  if (!error) error = __crosswarp_transfer(made, empty, sizeof empty);
  if (!error) *ledger = made;
  return error;
}

// Gives a module that calls malloc the ledger of its context.
__CROSSWARP_COLD cudaError_t __crosswarp_link_heap(cudaLibrary_t module) {
  struct __crosswarp_settings *settings = &__crosswarp_context_at(__crosswarp_current_owner())->settings;
  void *link = NULL;
  size_t size = 0;
  if (__CROSSWARP_PROBE(ModuleGetGlobal, &link, &size, module, __CROSSWARP_HEAP_LINK)) return cudaSuccess;
  __crosswarp_lock(&settings->ledger_lock);
  const cudaError_t error = settings->heap_ledger ? cudaSuccess : __crosswarp_make_ledger(&settings->heap_ledger);
  __crosswarp_unlock(&settings->ledger_lock);
  return error ? error : __crosswarp_transfer(link, (const void *)&settings->heap_ledger, sizeof(void *));
}

__CROSSWARP_COLD cudaError_t __crosswarp_adopt_module(cudaLibrary_t module, struct __crosswarp_file *file) {
  void *link = NULL, *failures = NULL;
  size_t size = 0;
  if (__CROSSWARP_PROBE(ModuleGetGlobal, &link, &size, module, __CROSSWARP_FAILURE_LINK)) link = NULL;
  const struct __crosswarp_module made = {file, __crosswarp_current_device(),
                                          (const struct __crosswarp_failure_link *)link, NULL};
  if (!__crosswarp_remember(__CROSSWARP_MODULE, module, __crosswarp_current_owner(), &made, sizeof made))
    return cudaErrorMemoryAllocation;
  if (!link) return cudaSuccess;
  cudaError_t error = __crosswarp_map_failures(&failures);
  return error ? error : __crosswarp_transfer(link, (const void *)&failures, sizeof failures);
}

// A kernel's record starts with this.
struct __crosswarp_kernel_origin {
  cudaFunction_t handle;
  const void *symbol;
  void *module;
};

__CROSSWARP_API int __crosswarp_is_in_module(const struct __crosswarp_record *record, const void *module) {
  struct __crosswarp_kernel_origin origin;
  if (record->kind != __CROSSWARP_KERNEL)
    return (record->kind == __CROSSWARP_MODULE || record->kind == __CROSSWARP_IMAGE) && record->key == module;
  __builtin_memcpy(&origin, record + 1, sizeof origin);
  return origin.module == module;
}

// Waits for the device, and for HIP 6's thread. That lets go of finished commands only some time after a wait has
// returned, but before it calls a later host function. Until then their memory can be neither freed nor unmapped.
__CROSSWARP_COLD void __crosswarp_settle_device(void) {
  if (__crosswarp_try(__crosswarp_hipDeviceSynchronize())) return;
  if (__crosswarp_joined->hip_version >= __CROSSWARP_HIP_7) return; // An exit soon after a host function may crash it.
  if (!__crosswarp_try(__crosswarp_hipLaunchHostFunc(NULL, __crosswarp_do_nothing, NULL)))
    __crosswarp_try(__crosswarp_hipDeviceSynchronize());
}

__CROSSWARP_COLD void __crosswarp_drain_device(int device) {
  const int current = __crosswarp_enter_device(device);
  if (!__crosswarp_any_capture()) __crosswarp_try(__crosswarp_hipDeviceSynchronize());
  __crosswarp_kernel_failure();
  __crosswarp_enter_device(current);
}

// HIP would take the code from under kernels that still run.
__CROSSWARP_COLD void __crosswarp_unload_module(cudaLibrary_t module) {
  const struct __crosswarp_module *record =
      (const struct __crosswarp_module *)__crosswarp_find(__CROSSWARP_MODULE, module);
  if (!record) return;
  const int current = __crosswarp_enter_device(record->device);
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  __crosswarp_await_device(record->device);
  __crosswarp_kernel_failure();
  if (record->locals) __crosswarp_release(__CROSSWARP_ALLOCATION, record->locals);
  __atomic_add_fetch(&__crosswarp_joined->loaded_files, 1, __ATOMIC_RELAXED);
  __crosswarp_forget_all(__crosswarp_is_in_module, module);
  __crosswarp_try(__crosswarp_hipModuleUnload(module));
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  __crosswarp_enter_device(current);
}

// Loads an image in the current context. The caller has left the rules of capture.
__CROSSWARP_COLD cudaError_t __crosswarp_load_module(cudaLibrary_t *module, const void *image,
                                                     struct __crosswarp_file *file) {
  cudaError_t error = __CROSSWARP_HIP(ModuleLoadData, module, image);
  // HIP 6.4 blames the argument for a bundle that has nothing for this GPU, and HIP 7 the image.
  if (!__crosswarp_is_elf((const char *)image) &&
      (error == cudaErrorInvalidValue || error == cudaErrorInvalidKernelImage || error == cudaErrorInvalidPtx))
    error = cudaErrorNoKernelImageForDevice;
  if (error) return error;
  error = __crosswarp_adopt_module(*module, file);
  if (!error) error = __crosswarp_link_heap(*module);
  if (error) __crosswarp_unload_module(*module);
  return error;
}
