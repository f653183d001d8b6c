// Compiles PTX for the machine's GPUs, and answers the options that a program gives with it.
#pragma once
#include <crosswarp/runtime/core/image_copies.h>
#include <crosswarp/runtime/core/jit.h>
#include <crosswarp/runtime/core/retired_streams.h>
#include <crosswarp/runtime/cudart/properties.h>
#include <crosswarp/runtime/types/jit_link.h>

enum cudaJitOption {
  cudaJitMaxRegisters = 0,
  cudaJitThreadsPerBlock = 1,
  cudaJitWallTime = 2,
  cudaJitInfoLogBuffer = 3,
  cudaJitInfoLogBufferSizeBytes = 4,
  cudaJitErrorLogBuffer = 5,
  cudaJitErrorLogBufferSizeBytes = 6,
  cudaJitOptimizationLevel = 7,
  cudaJitFallbackStrategy = 10,
  cudaJitGenerateDebugInfo = 11,
  cudaJitLogVerbose = 12,
  cudaJitGenerateLineInfo = 13,
  cudaJitCacheMode = 14,
  cudaJitPositionIndependentCode = 30,
  cudaJitMinCtaPerSm = 31,
  cudaJitMaxThreadsPerBlock = 32,
  cudaJitOverrideDirectiveValues = 33
};

#define __CROSSWARP_IN_JIT(name, parameters, arguments)                                                                \
  __CROSSWARP_CALL_JIT(nvJitLinkResult, __crosswarp_call_##name, name, NVJITLINK_ERROR_OUTDATED_LIBRARY, parameters,   \
                       arguments)
#include <crosswarp/runtime/types/jit_link.def>
#undef __CROSSWARP_IN_JIT

struct __crosswarp_jit_log {
  char *text;
  size_t room;
  void **filled;
};

// Where a program wants its answers. The other options tune NVIDIA's code, and change no result.
struct __crosswarp_jit_options {
  struct __crosswarp_jit_log info, errors;
  void **wall_time;
  size_t start;
};

__CROSSWARP_COLD void __crosswarp_fill_log(const struct __crosswarp_jit_log *log, const char *text) {
  if (log->text && log->room) __builtin_snprintf(log->text, log->room, "%s", text);
  const size_t filled = log->text && log->room ? __builtin_strlen(log->text) : 0;
  if (log->filled) __builtin_memcpy((void *)log->filled, &filled, sizeof filled);
}

// The logs are empty until something is compiled.
__CROSSWARP_COLD cudaError_t __crosswarp_read_jit_options(struct __crosswarp_jit_options *read, const void *options,
                                                          void **values, unsigned count) {
  const int symbol_count = 19, known = 36;
  __CROSSWARP_CLEAR(*read);
  if (count && (!options || !values)) return cudaErrorInvalidValue;
  for (unsigned i = 0; i < count; i++) {
    int option = 0;
    __builtin_memcpy(&option, (const char *)options + i * sizeof option, sizeof option);
    struct __crosswarp_jit_log *log = option < cudaJitErrorLogBuffer ? &read->info : &read->errors;
    if (option < 0 || option >= known) return cudaErrorInvalidValue;
    if (option == symbol_count && (unsigned)(size_t)values[i]) return cudaErrorNotSupported;
    if (option == cudaJitInfoLogBuffer || option == cudaJitErrorLogBuffer) log->text = (char *)values[i];
    if (option == cudaJitInfoLogBufferSizeBytes || option == cudaJitErrorLogBufferSizeBytes)
      log->room = (unsigned)(size_t)values[i], log->filled = &values[i];
    if (option == cudaJitWallTime) *(read->wall_time = &values[i]) = NULL;
  }
  __crosswarp_fill_log(&read->info, ""), __crosswarp_fill_log(&read->errors, "");
  read->start = __crosswarp_milliseconds();
  return cudaSuccess;
}

// Passes on the logs of a step. Errors for which the program has no buffer are printed, since only they tell the cause.
__CROSSWARP_COLD cudaError_t __crosswarp_end_jit_step(const struct __crosswarp_jit_options *options,
                                                      nvJitLinkHandle link, nvJitLinkResult result) {
  size_t size = 0;
  (result ? __crosswarp_call_nvJitLinkGetErrorLogSize : __crosswarp_call_nvJitLinkGetInfoLogSize)(link, &size);
  char *text = (char *)__builtin_calloc(size + 1, 1);
  if (!text) return cudaErrorMemoryAllocation;
  (result ? __crosswarp_call_nvJitLinkGetErrorLog : __crosswarp_call_nvJitLinkGetInfoLog)(link, text);
  __crosswarp_fill_log(result ? &options->errors : &options->info, text);
  if (result && !options->errors.text) __crosswarp_dprintf(2, "%s", text);
  __crosswarp_free(text);
  const float taken = (float)(__crosswarp_milliseconds() - options->start);
  if (options->wall_time) __builtin_memcpy((void *)options->wall_time, &taken, sizeof taken);
  switch (result) {
  case NVJITLINK_SUCCESS: return cudaSuccess;
  case NVJITLINK_ERROR_PTX_COMPILE: return cudaErrorInvalidPtx;
  case NVJITLINK_ERROR_UNRECOGNIZED_INPUT: return cudaErrorInvalidKernelImage;
  case NVJITLINK_ERROR_ARCH_MISMATCH: return cudaErrorNoKernelImageForDevice;
  case NVJITLINK_ERROR_OUTDATED_LIBRARY: return cudaErrorJitCompilerNotFound;
  case NVJITLINK_ERROR_INTERNAL: return cudaErrorUnknown;
  default: return cudaErrorInvalidValue;
  }
}

// `flag` is one more option of loadable/client/link.c.
__CROSSWARP_COLD cudaError_t __crosswarp_start_link(nvJitLinkHandle *link, int first_device, int count,
                                                    const char *flag) {
  char gpus[1024] = "--offload-arch=";
  for (int device = first_device; device < first_device + count; device++) {
    const struct __crosswarp_gpu *gpu = NULL;
    const cudaError_t error = __crosswarp_get_gpu(&gpu, device);
    if (error) return error;
    const size_t used = __builtin_strlen(gpus), length = __builtin_strcspn(gpu->architecture, ":");
    __builtin_snprintf(gpus + used, sizeof gpus - used, "%.*s,", (int)length, gpu->architecture);
  }
  const char *options[] = {gpus, flag};
  const nvJitLinkResult result = __crosswarp_call_nvJitLinkCreate(link, flag ? 2 : 1, options);
  return !result                                      ? cudaSuccess
         : result == NVJITLINK_ERROR_OUTDATED_LIBRARY ? cudaErrorJitCompilerNotFound
                                                      : cudaErrorMemoryAllocation;
}

// The caller frees `code`.
__CROSSWARP_COLD cudaError_t __crosswarp_finish_link(char **code, size_t *size, nvJitLinkHandle link,
                                                     const struct __crosswarp_jit_options *options) {
  const cudaError_t error = __crosswarp_end_jit_step(options, link, __crosswarp_call_nvJitLinkComplete(link));
  if (error) return error;
  __crosswarp_call_nvJitLinkGetLinkedCubinSize(link, size);
  if (!(*code = __crosswarp_room_for_image(*size))) return cudaErrorMemoryAllocation;
  __crosswarp_call_nvJitLinkGetLinkedCubin(link, *code);
  return cudaSuccess;
}

// The size of an image that is not machine code yet, or else 0.
__CROSSWARP_COLD size_t __crosswarp_portable_size(const char *image, size_t limit) {
  if (limit >= __CROSSWARP_UNLINKED_HEADER &&
      !__builtin_strncmp(image, __CROSSWARP_UNLINKED, __CROSSWARP_UNLINKED_SIZE_AT)) {
    const size_t size = __crosswarp_field(image, __CROSSWARP_UNLINKED_SIZE_AT, 8);
    return size <= limit ? size : 0;
  }
  size_t at = 0;
  while (at < limit && image[at] && __builtin_strchr(" \t\r\n\f\v\xef\xbb\xbf", image[at])) at++;
  if (at == limit || (image[at] != '/' && image[at] != '.')) return 0;
  while (at < limit && image[at]) at++;
  return at;
}

// Gives a checked copy of an image's machine code, for the caller to free. A library's serves every device.
__CROSSWARP_COLD cudaError_t __crosswarp_code_of_image(char **code, size_t *size, const char *image, size_t limit,
                                                       const char *name, int is_library,
                                                       const struct __crosswarp_jit_options *options) {
  const size_t portable = __crosswarp_portable_size(image, limit);
  nvJitLinkHandle link = NULL;
  if (!portable) return __crosswarp_copy_image(code, size, image, limit);
  cudaError_t error = __crosswarp_start_link(&link, is_library ? 0 : __crosswarp_current_device(),
                                             is_library ? __crosswarp_joined->device_count : 1, "--check-late");
  if (error) return error;
  const nvJitLinkResult added = __crosswarp_call_nvJitLinkAddData(link, NVJITLINK_INPUT_ANY, image, portable, name);
  error = added ? __crosswarp_end_jit_step(options, link, added) : __crosswarp_finish_link(code, size, link, options);
  __crosswarp_call_nvJitLinkDestroy(&link);
  return error;
}
