// Changing the launch that a kernel node of HIP's holds.
#pragma once
#include <crosswarp/runtime/core/parameters.h>
#include <crosswarp/runtime/cudart/launch.h>

// HIP orders the fields by name.
struct __crosswarp_kernel_node {
  dim3 block;
  void **extra;
  const void *kernel;
  dim3 grid;
  void **arguments;
  unsigned shared;
};

__CROSSWARP_IMPORT(GraphAddKernelNode, cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t,
                   const struct __crosswarp_kernel_node *);
__CROSSWARP_IMPORT(GraphKernelNodeGetParams, cudaGraphNode_t, void *);
__CROSSWARP_IMPORT(GraphKernelNodeSetParams, cudaGraphNode_t, const struct __crosswarp_kernel_node *);
__CROSSWARP_IMPORT(GraphExecKernelNodeSetParams, cudaGraphExec_t, cudaGraphNode_t,
                   const struct __crosswarp_kernel_node *);

__CROSSWARP_API int __crosswarp_store_launch(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct __crosswarp_kernel_node *launch) {
  return executable ? __crosswarp_hipGraphExecKernelNodeSetParams(executable, node, launch)
                    : __crosswarp_hipGraphKernelNodeSetParams(node, launch);
}

// HIP holds a new block against the bounds of the old kernel, so the new kernel may have to come first.
// `executable` is HIP's, or null for the node itself.
__CROSSWARP_API cudaError_t __crosswarp_replace_launch(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                       const struct __crosswarp_kernel_node *launch) {
  if (!__crosswarp_try(__crosswarp_store_launch(executable, node, launch))) return cudaSuccess;
  struct __crosswarp_kernel_node least = *launch;
  least.block.x = least.block.y = least.block.z = 1, least.shared = 0;
  const int status = __crosswarp_store_launch(executable, node, &least);
  return __crosswarp_outcome(status ? status : __crosswarp_store_launch(executable, node, launch));
}

__CROSSWARP_API int __crosswarp_have_same_last_argument(const struct __crosswarp_function *first,
                                                        const struct __crosswarp_function *second) {
  return first->has_facts == second->has_facts && first->facts.index == second->facts.index &&
         first->facts.bounded_count == second->facts.bounded_count;
}

// Of the array that HIP holds for a launch, or 0 for a kernel that is not ours.
__CROSSWARP_API size_t __crosswarp_length_of_arguments(const void *kernel) {
  struct __crosswarp_function *function = (struct __crosswarp_function *)__crosswarp_find(__CROSSWARP_KERNEL, kernel);
  if (!function || function->has_facts) return function ? function->facts.index + 1 : 0;
  size_t count = __atomic_load_n(&function->parameter_count, __ATOMIC_RELAXED);
  const char *image = count ? NULL : __crosswarp_module_image(function->module);
  if (image) count = __crosswarp_count_parameters(image, __crosswarp_hipKernelNameRef(function->handle));
  __atomic_store_n(&function->parameter_count, count, __ATOMIC_RELAXED);
  return count;
}

// Programs point an element of a node's array at a variable of their own, which HIP would later free. So they get a
// copy of the array. Its record holds its length, and then the elements.
__CROSSWARP_COLD cudaError_t __crosswarp_lend_arguments(cudaGraphNode_t node, struct __crosswarp_kernel_node *launch) {
  const size_t count = launch->arguments ? __crosswarp_length_of_arguments(launch->kernel) : 0;
  if (!count) return cudaSuccess;
  size_t *record = (size_t *)__crosswarp_find(__CROSSWARP_LENT_ARGUMENTS, node);
  if (!record || *record < count) {
    __crosswarp_forget(__CROSSWARP_LENT_ARGUMENTS, node);
    size_t *empty = (size_t *)__builtin_calloc(1 + count, sizeof count);
    if (!empty) return cudaErrorMemoryAllocation;
    *empty = count;
    record = (size_t *)__crosswarp_remember(__CROSSWARP_LENT_ARGUMENTS, node, __CROSSWARP_NO_DEVICE, empty,
                                            (1 + count) * sizeof count);
    __crosswarp_free(empty);
    if (!record) return cudaErrorMemoryAllocation;
  }
  launch->arguments = (void **)__builtin_memcpy(record + 1, (const void *)launch->arguments, count * sizeof(void *));
  return cudaSuccess;
}

// The same as a replacement, for a node that the program can read, so that `given`, its arguments, may lie in the node.
// HIP keeps a node's own array if it gets that back, and frees it before it reads any other.
__CROSSWARP_API cudaError_t __crosswarp_change_launch(cudaGraphNode_t node, struct __crosswarp_kernel_node launch,
                                                      const struct __crosswarp_function *function, void **given) {
  struct __crosswarp_kernel_node old;
  cudaError_t error = __CROSSWARP_HIP(GraphKernelNodeGetParams, node, &old);
  if (error) return error;
  const struct __crosswarp_function *before =
      (const struct __crosswarp_function *)__crosswarp_find(__CROSSWARP_KERNEL, old.kernel);
  const size_t *lent = (const size_t *)__crosswarp_find(__CROSSWARP_LENT_ARGUMENTS, node);
  const int is_lent = lent && (const void *)given == lent + 1;
  const size_t count = is_lent && old.arguments ? __crosswarp_length_of_arguments(old.kernel) : 0;
  if (count && count <= *lent && !__builtin_memcmp((void *)given, (void *)old.arguments, count * sizeof(void *)))
    given = old.arguments;
  if (given && given == old.arguments && before && __crosswarp_have_same_last_argument(before, function)) {
    if (function->has_facts)
      __builtin_memcpy(given[function->facts.index], launch.arguments[function->facts.index],
                       __crosswarp_last_argument_size(&function->facts));
    launch.arguments = given;
    return __crosswarp_replace_launch(NULL, node, &launch);
  }
  cudaGraph_t store = NULL;
  cudaGraphNode_t copy = NULL;
  error = __CROSSWARP_HIP(GraphCreate, &store, 0);
  if (!error) error = __CROSSWARP_HIP(GraphAddKernelNode, &copy, store, NULL, 0, &launch);
  if (!error) error = __CROSSWARP_HIP(GraphKernelNodeGetParams, copy, &launch);
  if (!error) error = __crosswarp_replace_launch(NULL, node, &launch);
  if (store) __crosswarp_try(__crosswarp_hipGraphDestroy(store));
  if (!error && is_lent) error = __CROSSWARP_HIP(GraphKernelNodeGetParams, node, &old);
  return error || !is_lent ? error : __crosswarp_lend_arguments(node, &old);
}
