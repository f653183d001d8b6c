// cuLinkCreate and its kin, for the GPU of the current context.
#pragma once
#include <crosswarp/runtime/cudart/jit.h>
#include <crosswarp/runtime/driver/types.h>

// The handle is that of the link.
struct __crosswarp_link_state {
  nvJitLinkHandle link;
  struct __crosswarp_jit_options options;
  char *code;
};

__CROSSWARP_LIBC(int, access, const char *, int);

__CROSSWARP_COLD cudaError_t __crosswarp_create_link(CUlinkState *state, const CUjit_option *options, void **values,
                                                     unsigned count) {
  struct __crosswarp_link_state made;
  __CROSSWARP_CLEAR(made);
  cudaError_t error =
      state ? __crosswarp_read_jit_options(&made.options, options, values, count) : cudaErrorInvalidValue;
  if (!error) error = __crosswarp_start_link(&made.link, __crosswarp_current_device(), 1, NULL);
  if (error) return __crosswarp_fail(error);
  if (!__crosswarp_remember(__CROSSWARP_LINK, made.link, __CROSSWARP_NO_DEVICE, &made, sizeof made))
    return __crosswarp_call_nvJitLinkDestroy(&made.link), __crosswarp_fail(cudaErrorMemoryAllocation);
  *state = (CUlinkState)(void *)made.link;
  return cudaSuccess;
}

__CROSSWARP_API struct __crosswarp_link_state *__crosswarp_link_record(CUlinkState state) {
  return (struct __crosswarp_link_state *)__crosswarp_find(__CROSSWARP_LINK, state);
}

// With no data, `name` is a file's path. What an input is shows in its bytes.
__CROSSWARP_COLD cudaError_t __crosswarp_add_to_link(CUlinkState state, CUjitInputType type, const void *data,
                                                     size_t size, const char *name) {
  const int readable = 4;
  const struct __crosswarp_link_state *record = __crosswarp_link_record(state);
  if (!record) return __crosswarp_fail(cudaErrorInvalidResourceHandle);
  if ((unsigned)type >= CU_JIT_NUM_INPUT_TYPES || record->code || (data ? !size : !name)) return __crosswarp_invalid();
  if (!data && __crosswarp_access(name, readable)) return __crosswarp_fail(cudaErrorFileNotFound);
  const nvJitLinkResult result =
      data ? __crosswarp_call_nvJitLinkAddData(record->link, NVJITLINK_INPUT_ANY, data, size, name)
           : __crosswarp_call_nvJitLinkAddFile(record->link, NVJITLINK_INPUT_ANY, name);
  return __crosswarp_result(__crosswarp_end_jit_step(&record->options, record->link, result));
}

__CROSSWARP_COLD cudaError_t __crosswarp_complete_link(CUlinkState state, void **code, size_t *size) {
  struct __crosswarp_link_state *record = __crosswarp_link_record(state);
  size_t made = 0;
  if (!record) return __crosswarp_fail(cudaErrorInvalidResourceHandle);
  if (!code || record->code) return __crosswarp_invalid();
  const cudaError_t error = __crosswarp_finish_link(&record->code, &made, record->link, &record->options);
  if (!error) *code = record->code;
  if (!error && size) *size = made;
  return __crosswarp_result(error);
}

__CROSSWARP_COLD cudaError_t __crosswarp_destroy_link(CUlinkState state) {
  const struct __crosswarp_link_state *record = __crosswarp_link_record(state);
  if (!record) return __crosswarp_fail(cudaErrorInvalidResourceHandle);
  nvJitLinkHandle link = record->link;
  __crosswarp_free(record->code);
  __crosswarp_forget(__CROSSWARP_LINK, state);
  __crosswarp_call_nvJitLinkDestroy(&link);
  return cudaSuccess;
}
