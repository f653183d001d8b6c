// The argument that some kernels have beyond their source's: see launch_layout.h.
#pragma once
#include <crosswarp/runtime/cudart/modules.h>
#include <crosswarp/runtime/layouts/launch_layout.h>

// Says in `are_there` whether the kernel is one of these.
__CROSSWARP_COLD cudaError_t __crosswarp_read_facts(struct __crosswarp_launch_facts *facts, int *are_there,
                                                    cudaLibrary_t module, const char *kernel) {
  void *record = NULL;
  cudaError_t error = __crosswarp_find_companion(&record, module, kernel, __CROSSWARP_FACTS_SUFFIX);
  *are_there = record != NULL;
  if (!record) return error;
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  error = __crosswarp_transfer(facts, record, sizeof *facts);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  return error;
}

// The pointers to the arguments, or their buffer, follow this.
struct __crosswarp_longer_arguments {
  struct __crosswarp_last_argument last;
  size_t size;
  void *extra[5];
};

// Adds `last` to `arguments`, or to `extra` in HIP's form. The caller frees `made` once HIP has read them.
__CROSSWARP_API cudaError_t __crosswarp_add_argument(struct __crosswarp_longer_arguments **made,
                                                     const struct __crosswarp_launch_facts *facts, void ***arguments,
                                                     void ***extra, struct __crosswarp_last_argument last) {
  if (!*extra && !*arguments && facts->index) return cudaErrorInvalidValue;
  const size_t before = *extra ? facts->offset : facts->index * sizeof(void *);
  struct __crosswarp_longer_arguments *longer =
      (struct __crosswarp_longer_arguments *)__builtin_malloc(sizeof *longer + before + sizeof last);
  if (!longer) return cudaErrorMemoryAllocation;
  *made = longer;
  longer->last = last;
  longer->size = before + sizeof last;
  if (*extra) {
    const size_t given = *(const size_t *)(*extra)[3];
    __builtin_memset(longer + 1, 0, before);
    __builtin_memcpy(longer + 1, (*extra)[1], given < before ? given : before);
    __builtin_memcpy((char *)(longer + 1) + before, &last, sizeof last);
    *extra = (void **)__builtin_memcpy((void *)longer->extra, (const void *)*extra, sizeof longer->extra);
    longer->extra[1] = longer + 1, longer->extra[3] = &longer->size;
  } else {
    if (before) __builtin_memcpy(longer + 1, (const void *)*arguments, before);
    *arguments = (void **)(void *)(longer + 1);
    (*arguments)[facts->index] = &longer->last;
  }
  return cudaSuccess;
}

// Reads it back, from a node of a graph.
__CROSSWARP_API struct __crosswarp_last_argument
__crosswarp_added_argument(const struct __crosswarp_launch_facts *facts, void **arguments, void **extra) {
  struct __crosswarp_last_argument last;
  __builtin_memcpy(&last, arguments ? arguments[facts->index] : (char *)extra[1] + facts->offset, sizeof last);
  return last;
}
