// Launching kernels, with CUDA's limits and CUDA's errors.
#pragma once
#include <crosswarp/runtime/core/long_grids.h>
#include <crosswarp/runtime/cudart/event.h>
#include <crosswarp/runtime/cudart/function.h>
#include <crosswarp/runtime/cudart/synchronize.h>

__CROSSWARP_IMPORT(ExtModuleLaunchKernel, cudaFunction_t, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                   size_t, cudaStream_t, void **, void **, cudaEvent_t, cudaEvent_t, unsigned);
__CROSSWARP_IMPORT(ModuleLaunchCooperativeKernel, cudaFunction_t, unsigned, unsigned, unsigned, unsigned, unsigned,
                   unsigned, unsigned, cudaStream_t, void **);

enum { __CROSSWARP_MAX_THREADS = 1024 };

__CROSSWARP_API cudaError_t __crosswarp_check_shape(dim3 grid, dim3 block) {
  if (block.x - 1 >= __CROSSWARP_MAX_THREADS || block.y - 1 >= __CROSSWARP_MAX_THREADS || block.z - 1 >= 64 ||
      block.x * block.y * block.z > __CROSSWARP_MAX_THREADS || grid.x - 1 >= 0x7fffffff ||
      grid.y - 1 >= __CROSSWARP_MAX_GRID_YZ || grid.z - 1 >= __CROSSWARP_MAX_GRID_YZ)
    return cudaErrorInvalidConfiguration;
  return cudaSuccess;
}

// What a launch gives its kernel. The arguments are in `arguments` or in the buffer of `extra`.
struct __crosswarp_call {
  void **arguments, **extra;
  size_t shared;
  struct __crosswarp_function *function;
  struct __crosswarp_longer_arguments *to_free;
};

// Checks a launch against CUDA's limits and its kernel's, and makes `call` and `grid` those of the dispatch.
__CROSSWARP_API cudaError_t __crosswarp_fit_call(struct __crosswarp_call *call, const void *kernel, dim3 *grid,
                                                 dim3 block) {
  struct __crosswarp_last_argument last = {(unsigned)call->shared, grid->x, 0, grid->x};
  struct __crosswarp_function *function = NULL;
  cudaError_t error = __crosswarp_check_shape(*grid, block);
  if (!error) error = __crosswarp_get_function(&function, kernel);
  if (error) return error;
  if (block.x * block.y * block.z > (unsigned)function->max_threads ||
      call->shared > (size_t)__atomic_load_n(&function->max_dynamic_shared, __ATOMIC_RELAXED))
    return cudaErrorInvalidValue;
  call->function = function = __crosswarp_form_for(function, block.x * block.y * block.z, call->shared);
  call->shared = __crosswarp_dynamic_lds(function, call->shared);
  if (__crosswarp_is_long(*grid, block))
    error = function->facts.folds_grid ? __crosswarp_fold_grid(grid, block, &last)
            : function->module ? __crosswarp_turn_grid(grid, block)
                               : __crosswarp_refuse_grid(*grid, block); // A kernel of HIP's would not turn it back.
  if (error || !function->has_facts) return error;
  return __crosswarp_add_argument(&call->to_free, &function->facts, &call->arguments, &call->extra, last);
}

// The other way: what the program gave for a dispatch that HIP describes.
__CROSSWARP_API void __crosswarp_restore_call(const void **kernel, dim3 *grid, unsigned *shared, void **arguments,
                                              void **extra) {
  const struct __crosswarp_function *function =
      (const struct __crosswarp_function *)__crosswarp_find(__CROSSWARP_KERNEL, *kernel);
  struct __crosswarp_last_argument last = {*shared, 0, 0, 0};
  if (!function) return;
  if (function->has_facts) last = __crosswarp_added_argument(&function->facts, arguments, extra);
  __crosswarp_restore_grid(grid, function->has_facts ? &last : NULL);
  *shared = last.shared;
  if (function->original) function = function->original;
  *kernel = function->symbol ? function->symbol : function->handle;
}

// CUDA_LAUNCH_BLOCKING=1 makes each launch wait for its kernel, unless it is only captured.
__CROSSWARP_API cudaError_t __crosswarp_finish_launch(cudaStream_t resolved) {
  if (__builtin_expect(!__crosswarp_joined->launches_block, 1) || __crosswarp_is_capturing(resolved))
    return cudaSuccess;
  return cudaStreamSynchronize(resolved ? resolved : cudaStreamLegacy);
}

// `extra` lists a buffer of arguments and its size in either order. HIP wants one order, and ends the list with 3.
__CROSSWARP_API cudaError_t __crosswarp_translate_extra(void ***extra, void *translated[5]) {
  void **given = *extra;
  if (!given) return cudaSuccess;
  for (size_t i = 0; i < 5; i++) translated[i] = i % 2 ? NULL : (void *)(i / 2 + 1);
  for (; *given && *given != translated[4]; given += 2) {
    if ((size_t)*given > 2) return cudaErrorInvalidValue;
    translated[2 * (size_t)*given - 1] = given[1];
  }
  const int empty = given == *extra;
  *extra = empty ? NULL : translated;
  return empty || (translated[1] && translated[3]) ? cudaSuccess : cudaErrorInvalidValue;
}

__CROSSWARP_API cudaError_t __crosswarp_dispatch(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                                 void **extra, size_t shared, cudaStream_t resolved) {
  struct __crosswarp_call call = {arguments, extra, shared, NULL, NULL};
  cudaError_t error = __crosswarp_fit_call(&call, kernel, &grid, block);
  if (error) return error;
  error = __CROSSWARP_QUEUE(resolved, ExtModuleLaunchKernel, call.function->handle, grid.x * block.x, grid.y * block.y,
                            grid.z * block.z, block.x, block.y, block.z, call.shared, resolved, call.arguments,
                            call.extra, NULL, NULL, 0);
  if (call.to_free) __crosswarp_free(call.to_free);
  if (error == cudaErrorInvalidDevice) return cudaErrorInvalidResourceHandle; // The stream is another device's.
  return error ? error : __crosswarp_finish_launch(resolved);
}

__CROSSWARP_API cudaError_t __crosswarp_launch(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                               size_t shared, cudaStream_t resolved) {
  cudaError_t error = __crosswarp_ready();
  return error ? error : __crosswarp_dispatch(kernel, grid, block, arguments, NULL, shared, resolved);
}

__CROSSWARP_API cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
                                             cudaStream_t stream) {
  return __crosswarp_result(__crosswarp_launch(kernel, grid, block, arguments, shared, __crosswarp_stream(stream)));
}

// HIP sizes the grid's limit by its best block and not the given one, so the limit is checked here. The arguments are
// those of the dispatch, and the kernel's device is current.
__CROSSWARP_API cudaError_t __crosswarp_check_cooperative(const struct __crosswarp_function *function, dim3 grid,
                                                          dim3 block, size_t shared) {
  const struct __crosswarp_gpu *gpu = NULL;
  const size_t count = (size_t)grid.x * grid.y * grid.z, areas = function->facts.areas;
  int blocks = 0;
  cudaError_t error = __crosswarp_get_gpu(&gpu, __crosswarp_current_device());
  if (!error && !gpu->cooperativeLaunch) error = cudaErrorNotSupported;
  if (!error)
    error = __crosswarp_resident_blocks(&blocks, &function->residency, function->handle,
                                        (int)(block.x * block.y * block.z), function->static_shared, (int)shared);
  if (error) return error;
  return count > (size_t)blocks * (size_t)gpu->multiProcessorCount || (areas && count > areas)
             ? cudaErrorCooperativeLaunchTooLarge
             : cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                                        size_t shared, cudaStream_t stream) {
  struct __crosswarp_call call = {arguments, NULL, shared, NULL, NULL};
  cudaError_t error = __crosswarp_ready();
  if (!error) error = __crosswarp_fit_call(&call, kernel, &grid, block);
  if (!error) error = __crosswarp_check_cooperative(call.function, grid, block, call.shared);
  stream = __crosswarp_stream(stream);
  const int is_captured = !error && __crosswarp_is_capturing(stream);
  if (is_captured && __crosswarp_joined->hip_version < __CROSSWARP_HIP_7_2) { // HIP 6 would run it at once.
    error = __crosswarp_dispatch(kernel, grid, block, arguments, NULL, shared, stream);
  } else if (!error) {
    error = __CROSSWARP_QUEUE(stream, ModuleLaunchCooperativeKernel, call.function->handle, grid.x, grid.y, grid.z,
                              block.x, block.y, block.z, (unsigned)call.shared, stream, call.arguments);
  }
  if (is_captured && !error) error = __crosswarp_note_cooperative(stream);
  __crosswarp_free(call.to_free);
  return __crosswarp_result(error ? error : __crosswarp_finish_launch(stream));
}

// What a launch's attributes ask for beyond hints. An event that may fire once the kernel has started fires at its end.
struct __crosswarp_launch_options {
  int cooperative;
  cudaEvent_t events[2];
};

__CROSSWARP_API cudaError_t __crosswarp_read_attribute(struct __crosswarp_launch_options *options,
                                                       cudaLaunchAttributeID id,
                                                       const cudaLaunchAttributeValue *value) {
  struct __crosswarp_hints unused;
  switch (id) {
  case cudaLaunchAttributeIgnore:
  case cudaLaunchAttributeClusterSchedulingPolicyPreference:
  case cudaLaunchAttributeProgrammaticStreamSerialization: return cudaSuccess;
  case cudaLaunchAttributeCooperative: options->cooperative = value->cooperative; return cudaSuccess;
  case cudaLaunchAttributeProgrammaticEvent: options->events[0] = value->programmaticEvent.event; return cudaSuccess;
  case cudaLaunchAttributeLaunchCompletionEvent:
    options->events[1] = value->launchCompletionEvent.event;
    return cudaSuccess;
  case cudaLaunchAttributeClusterDimension:
    return (value->clusterDim.x | value->clusterDim.y | value->clusterDim.z) > 1 ? cudaErrorInvalidClusterSize
                                                                                 : cudaSuccess;
  case cudaLaunchAttributeDeviceUpdatableKernelNode:
    return value->deviceUpdatableKernelNode.deviceUpdatable ? cudaErrorNotSupported : cudaSuccess;
  default: return __crosswarp_set_hint(&unused, id, value);
  }
}

__CROSSWARP_API cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                                void **arguments) {
  struct __crosswarp_launch_options options = {0, {NULL, NULL}};
  if (!config || (config->numAttrs && !config->attrs)) return __crosswarp_invalid();
  for (unsigned i = 0; i < config->numAttrs; i++) {
    cudaError_t refused = __crosswarp_read_attribute(&options, config->attrs[i].id, &config->attrs[i].val);
    if (refused) return __crosswarp_fail(refused);
  }
  cudaError_t error = options.cooperative
                          ? cudaLaunchCooperativeKernel(kernel, config->gridDim, config->blockDim, arguments,
                                                        config->dynamicSmemBytes, config->stream)
                          : cudaLaunchKernel(kernel, config->gridDim, config->blockDim, arguments,
                                             config->dynamicSmemBytes, config->stream);
  for (int i = 0; i < 2 && !error; i++)
    if (options.events[i]) error = cudaEventRecord(options.events[i], config->stream);
  return error;
}
