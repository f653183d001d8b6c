// The argument that some kernels have beyond their source's: see launch_layout.h.
#pragma once
#include <crosswarp/runtime/cudart/memory.h>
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
  return error ? error : facts->bounded_count > __CROSSWARP_MOST_BOUNDS ? cudaErrorInvalidKernelImage : cudaSuccess;
}

// Memory that a program maps by itself may be the host's, and HIP's flags mark that of the device that is fine-grained.
__CROSSWARP_API struct __crosswarp_allocation_bounds __crosswarp_device_bounds(const void *pointer) {
  struct __crosswarp_allocation_bounds bounds = {0, 0};
  const struct __crosswarp_pointer found = __crosswarp_classify(pointer);
  void *base = NULL;
  size_t size = 0;
  if (found.type == cudaMemoryTypeDevice && !found.managed && !found.flags &&
      found.device == __crosswarp_current_device() &&
      !__crosswarp_try(__crosswarp_hipMemGetAddressRange(&base, &size, pointer)) &&
      !__crosswarp_find(__CROSSWARP_MAPPING, base))
    bounds.base = (size_t)base, bounds.size = size;
  return bounds;
}

// Gives null if the program has passed too little, which HIP then reports.
__CROSSWARP_API const void *__crosswarp_pointer_at(struct __crosswarp_argument_place place, void **arguments,
                                                   void **extra) {
  const void *pointer = NULL;
  if (extra && place.in_buffer + sizeof pointer <= *(const size_t *)extra[3])
    __builtin_memcpy((void *)&pointer, (const char *)extra[1] + place.in_buffer, sizeof pointer);
  else if (!extra && arguments[place.index])
    __builtin_memcpy((void *)&pointer, (const char *)arguments[place.index] + place.offset, sizeof pointer);
  return pointer;
}

__CROSSWARP_API size_t __crosswarp_last_argument_size(const struct __crosswarp_launch_facts *facts) {
  return facts->bounded_count * sizeof(struct __crosswarp_allocation_bounds) + sizeof(struct __crosswarp_last_argument);
}

// The pointers to the arguments, or their buffer, follow this.
struct __crosswarp_longer_arguments {
  struct __crosswarp_allocation_bounds bounds[__CROSSWARP_MOST_BOUNDS];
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
  const size_t added = __crosswarp_last_argument_size(facts);
  struct __crosswarp_longer_arguments *longer =
      (struct __crosswarp_longer_arguments *)__builtin_malloc(sizeof *longer + before + added);
  if (!longer) return cudaErrorMemoryAllocation;
  *made = longer;
  longer->last = last;
  longer->size = before + added;
  for (unsigned i = 0; i < facts->bounded_count; i++)
    longer->bounds[__CROSSWARP_MOST_BOUNDS - 1 - i] =
        __crosswarp_device_bounds(__crosswarp_pointer_at(facts->bounded[i], *arguments, *extra));
  char *argument = (char *)longer + sizeof longer->bounds + sizeof last - added;
  if (*extra) {
    const size_t given = *(const size_t *)(*extra)[3];
    __builtin_memset(longer + 1, 0, before);
    __builtin_memcpy(longer + 1, (*extra)[1], given < before ? given : before);
    __builtin_memcpy((char *)(longer + 1) + before, argument, added);
    *extra = (void **)__builtin_memcpy((void *)longer->extra, (const void *)*extra, sizeof longer->extra);
    longer->extra[1] = longer + 1, longer->extra[3] = &longer->size;
  } else {
    if (before) __builtin_memcpy(longer + 1, (const void *)*arguments, before);
    *arguments = (void **)(void *)(longer + 1);
    (*arguments)[facts->index] = argument;
  }
  return cudaSuccess;
}

// Reads it back, from a node of a graph.
__CROSSWARP_API struct __crosswarp_last_argument
__crosswarp_added_argument(const struct __crosswarp_launch_facts *facts, void **arguments, void **extra) {
  struct __crosswarp_last_argument last;
  const char *argument = arguments ? (const char *)arguments[facts->index] : (const char *)extra[1] + facts->offset;
  __builtin_memcpy(&last, argument + facts->bounded_count * sizeof(struct __crosswarp_allocation_bounds), sizeof last);
  return last;
}
