// The driver's forms of kernels, launches and graph nodes.
#pragma once
#include <crosswarp/runtime/driver/memory.h>

__CROSSWARP_API dim3 __crosswarp_dim3(unsigned x, unsigned y, unsigned z) {
  const dim3 made = {x, y, z};
  return made;
}

__CROSSWARP_API cudaError_t __crosswarp_function_attribute(int *value, CUfunction_attribute attribute,
                                                           CUfunction function) {
  struct cudaFuncAttributes all;
  cudaError_t error =
      (unsigned)attribute < CU_FUNC_ATTRIBUTE_MAX ? cudaFuncGetAttributes(&all, function) : __crosswarp_invalid();
  if (error) return error;
  const int in_order[] = {all.maxThreadsPerBlock,
                          (int)all.sharedSizeBytes,
                          (int)all.constSizeBytes,
                          (int)all.localSizeBytes,
                          all.numRegs,
                          all.ptxVersion,
                          all.binaryVersion,
                          all.cacheModeCA,
                          all.maxDynamicSharedSizeBytes,
                          all.preferredShmemCarveout};
  // The attributes of clusters follow, and are all 0.
  return __crosswarp_give_int(
      value, attribute <= CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT ? in_order[attribute] : 0);
}

__CROSSWARP_API cudaError_t __crosswarp_kernel_attribute(int *value, CUfunction_attribute attribute, CUkernel kernel,
                                                         int device) {
  CUfunction function = NULL;
  cudaError_t error = __crosswarp_kernel_on(&function, kernel, device);
  return error ? error : __crosswarp_function_attribute(value, attribute, function);
}

__CROSSWARP_API cudaError_t __crosswarp_module_of(void *module, const void *kernel) {
  struct __crosswarp_function *function = NULL;
  cudaError_t error = __crosswarp_get_function(&function, kernel);
  if (!error && !function->module) error = cudaErrorSymbolNotFound;
  return error ? __crosswarp_fail(error) : __crosswarp_give_pointer(module, function->module);
}

__CROSSWARP_API cudaError_t __crosswarp_library_of(CUlibrary *library, CUkernel kernel) {
  const struct __crosswarp_symbol *symbol = __crosswarp_symbol_at(kernel, __CROSSWARP_IS_KERNEL);
  if (!symbol) return __crosswarp_fail(cudaErrorInvalidResourceHandle);
  const cudaError_t error = __crosswarp_publish_library(symbol->file);
  return error ? __crosswarp_fail(error) : __crosswarp_give_pointer((void *)library, symbol->file);
}

// The module of a CUDA file or of a library is not the program's to unload.
__CROSSWARP_API cudaError_t __crosswarp_driver_unload(CUmodule module) {
  cudaError_t error = __crosswarp_check_handle(__CROSSWARP_MODULE, module);
  if (!error && __crosswarp_module_record((CUlibrary)module)->file) error = cudaErrorNotPermitted;
  if (!error) __crosswarp_unload_module((CUlibrary)module);
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t __crosswarp_module_function(CUfunction *handle, CUlibrary module, const char *name) {
  struct __crosswarp_function *function = NULL;
  CUfunction found = NULL;
  cudaError_t error = handle ? __crosswarp_check_handle(__CROSSWARP_MODULE, module) : cudaErrorInvalidValue;
  if (error) return __crosswarp_fail(error);
  const struct __crosswarp_visit before = __crosswarp_enter_module(module);
  error = __CROSSWARP_HIP(ModuleGetFunction, &found, module, name);
  if (!error && !__crosswarp_find(__CROSSWARP_KERNEL, found))
    error = __crosswarp_describe_function(&function, found, NULL, module);
  __crosswarp_leave_context(before);
  if (!error) *handle = found;
  return __crosswarp_result(error);
}

// A launch is in the context of its stream, and needs a current one only for a default stream.
#define __CROSSWARP_IN_CONTEXT_OF(stream, call)                                                                        \
  __extension__({                                                                                                      \
    struct __crosswarp_visit __crosswarp_before = {NULL, __CROSSWARP_NO_DEVICE};                                       \
    cudaError_t __crosswarp_error = __crosswarp_enter_stream(&__crosswarp_before, stream);                             \
    if (!__crosswarp_error) __crosswarp_error = (call);                                                                \
    if (__crosswarp_before.device != __CROSSWARP_NO_DEVICE) __crosswarp_leave_context(__crosswarp_before);             \
    __crosswarp_error;                                                                                                 \
  })

// Leaves `before` alone if the current context serves.
__CROSSWARP_API cudaError_t __crosswarp_enter_stream(struct __crosswarp_visit *before, CUstream stream) {
  if (__crosswarp_is_bound() && __crosswarp_context_count() == 1) return cudaSuccess;
  CUcontext owner = __crosswarp_owner_of(__CROSSWARP_STREAM, stream);
  if (!owner) return __crosswarp_require_context();
  if (__crosswarp_number_of(owner) != __crosswarp_current_owner()) *before = __crosswarp_enter_context(owner);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_driver_launch(CUfunction function, dim3 grid, dim3 block, size_t shared,
                                                      CUstream stream, void **arguments, void **extra) {
  void *translated[5];
  cudaError_t error = __crosswarp_translate_extra(&extra, translated);
  return __crosswarp_result(
      error ? error
            : __crosswarp_dispatch(function, grid, block, arguments, extra, shared, __crosswarp_stream(stream)));
}

__CROSSWARP_API cudaError_t __crosswarp_driver_launch_ex(const CUlaunchConfig *config, CUfunction function,
                                                         void **arguments, void **extra) {
  if (!config) return __crosswarp_invalid();
  const cudaLaunchConfig_t same = {{config->gridDimX, config->gridDimY, config->gridDimZ},
                                   {config->blockDimX, config->blockDimY, config->blockDimZ},
                                   config->sharedMemBytes,
                                   config->hStream,
                                   (cudaLaunchAttribute *)config->attrs,
                                   config->numAttrs};
  if (!extra) return cudaLaunchKernelExC(&same, function, arguments);
  if (same.numAttrs) return __crosswarp_fail(cudaErrorNotSupported);
  return __crosswarp_driver_launch(function, same.gridDim, same.blockDim, same.dynamicSmemBytes, same.stream, arguments,
                                   extra);
}

struct __crosswarp_shared_rule {
  CUoccupancyB2DSize function;
  size_t fixed;
};

__CROSSWARP_API size_t __crosswarp_apply_shared_rule(int threads, void *context) {
  const struct __crosswarp_shared_rule *rule = (const struct __crosswarp_shared_rule *)context;
  return rule->function ? rule->function(threads) : rule->fixed;
}

__CROSSWARP_API cudaError_t __crosswarp_driver_best_block(int *min_grid, int *block, CUfunction function,
                                                          CUoccupancyB2DSize shared_for, size_t shared, int limit,
                                                          unsigned flags) {
  struct __crosswarp_shared_rule rule = {shared_for, shared};
  return __crosswarp_result(
      __crosswarp_best_block(min_grid, block, function, __crosswarp_apply_shared_rule, &rule, limit, flags));
}

__CROSSWARP_API cudaError_t __crosswarp_driver_edit_kernel(struct __crosswarp_edit edit,
                                                           const CUDA_KERNEL_NODE_PARAMS *kernel) {
  if (!kernel) return __crosswarp_invalid();
  const struct cudaKernelNodeParams same = {kernel->func ? (void *)kernel->func : (void *)kernel->kern,
                                            {kernel->gridDimX, kernel->gridDimY, kernel->gridDimZ},
                                            {kernel->blockDimX, kernel->blockDimY, kernel->blockDimZ},
                                            kernel->sharedMemBytes,
                                            kernel->kernelParams,
                                            kernel->extra};
  return __crosswarp_edit_kernel(edit, &same);
}

__CROSSWARP_API cudaError_t __crosswarp_driver_get_kernel(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *kernel) {
  struct cudaKernelNodeParams same;
  CUfunction function = NULL;
  cudaError_t error = cudaGraphKernelNodeGetParams(node, &same);
  if (!error) error = cudaGetFuncBySymbol(&function, same.func);
  if (error) return error;
  const CUDA_KERNEL_NODE_PARAMS found = {function,
                                         same.gridDim.x,
                                         same.gridDim.y,
                                         same.gridDim.z,
                                         same.blockDim.x,
                                         same.blockDim.y,
                                         same.blockDim.z,
                                         same.sharedMemBytes,
                                         same.kernelParams,
                                         same.extra,
                                         NULL,
                                         __crosswarp_current_context()};
  return __crosswarp_give(kernel, &found, sizeof found);
}

__CROSSWARP_API cudaError_t __crosswarp_driver_edit_copy(struct __crosswarp_edit edit, const CUDA_MEMCPY3D *copy) {
  struct cudaMemcpy3DParms same;
  cudaError_t error = __crosswarp_runtime_copy(&same, copy);
  return error ? error : __crosswarp_edit_copy(edit, &same);
}
