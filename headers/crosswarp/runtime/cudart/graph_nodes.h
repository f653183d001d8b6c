// The functions that add nodes to a graph, read them and change them.
#pragma once
#include <crosswarp/runtime/cudart/graph_edits.h>

__CROSSWARP_IMPORT(GraphAddEmptyNode, cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t);
__CROSSWARP_IMPORT(GraphMemAllocNodeGetParams, cudaGraphNode_t, struct cudaMemAllocNodeParams *);
__CROSSWARP_IMPORT(GraphMemFreeNodeGetParams, cudaGraphNode_t, void *);

// A row gives cudaGraphAdd<add>, cudaGraph<set> and cudaGraphExec<set>, which differ only in the node that they edit.
#define __CROSSWARP_NODE_FUNCTIONS(add, set, edit, parameters, ...)                                                    \
  __CROSSWARP_API cudaError_t cudaGraphAdd##add(cudaGraphNode_t *node, cudaGraph_t graph,                              \
                                                const cudaGraphNode_t *dependencies, size_t dependencyCount,           \
                                                __CROSSWARP_LIST parameters) {                                         \
    return __crosswarp_edit_##edit(__crosswarp_adding(node, graph, dependencies, dependencyCount), __VA_ARGS__);       \
  }                                                                                                                    \
  __CROSSWARP_API cudaError_t cudaGraph##set(cudaGraphNode_t node, __CROSSWARP_LIST parameters) {                      \
    return __crosswarp_edit_##edit(__crosswarp_setting(node), __VA_ARGS__);                                            \
  }                                                                                                                    \
  __CROSSWARP_API cudaError_t cudaGraphExec##set(cudaGraphExec_t executable, cudaGraphNode_t node,                     \
                                                 __CROSSWARP_LIST parameters) {                                        \
    return __crosswarp_edit_##edit(__crosswarp_updating(executable, node), __VA_ARGS__);                               \
  }
// clang-format off
__CROSSWARP_NODE_FUNCTIONS(KernelNode, KernelNodeSetParams, kernel, (const struct cudaKernelNodeParams *kernel), kernel)
__CROSSWARP_NODE_FUNCTIONS(MemcpyNode, MemcpyNodeSetParams, copy, (const struct cudaMemcpy3DParms *copy), copy)
__CROSSWARP_NODE_FUNCTIONS(MemsetNode, MemsetNodeSetParams, fill, (const struct cudaMemsetParams *fill), fill)
__CROSSWARP_NODE_FUNCTIONS(HostNode, HostNodeSetParams, host, (const struct cudaHostNodeParams *host), host)
__CROSSWARP_NODE_FUNCTIONS(EventRecordNode, EventRecordNodeSetEvent, record, (cudaEvent_t event), event)
__CROSSWARP_NODE_FUNCTIONS(EventWaitNode, EventWaitNodeSetEvent, wait, (cudaEvent_t event), event)
__CROSSWARP_NODE_FUNCTIONS(MemcpyNode1D, MemcpyNodeSetParams1D, row,
    (void *target, const void *source, size_t count, enum cudaMemcpyKind kind), target, source, count, kind)
__CROSSWARP_NODE_FUNCTIONS(MemcpyNodeToSymbol, MemcpyNodeSetParamsToSymbol, to_symbol,
    (const void *symbol, const void *source, size_t count, size_t offset, enum cudaMemcpyKind kind),
    symbol, source, count, offset, kind)
__CROSSWARP_NODE_FUNCTIONS(MemcpyNodeFromSymbol, MemcpyNodeSetParamsFromSymbol, from_symbol,
    (void *target, const void *symbol, size_t count, size_t offset, enum cudaMemcpyKind kind),
    target, symbol, count, offset, kind)
// clang-format on
#undef __CROSSWARP_NODE_FUNCTIONS

__CROSSWARP_API cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                                       const cudaGraphNode_t *dependencies, size_t count,
                                                       cudaGraph_t child) {
  return __crosswarp_edit_child(__crosswarp_adding(node, graph, dependencies, count), child);
}

__CROSSWARP_API cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                                 cudaGraph_t child) {
  return __crosswarp_edit_child(__crosswarp_updating(executable, node), child);
}

__CROSSWARP_API cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                                  const cudaGraphNode_t *dependencies, size_t count) {
  struct __crosswarp_edit edit = __crosswarp_adding(node, graph, dependencies, count);
  cudaError_t error = __crosswarp_check_edit(&edit, cudaGraphNodeTypeEmpty, graph);
  return __crosswarp_result(
      error ? error : __crosswarp_link_node(&edit, __CROSSWARP_HIP(GraphAddEmptyNode, &edit.node, graph, NULL, 0)));
}

// Hands over the stand-in for a memory node, or takes it out again after an error.
__CROSSWARP_API cudaError_t __crosswarp_keep_stand_in(cudaGraphNode_t *node, cudaGraphNode_t added, cudaError_t error) {
  if (error)
    __crosswarp_try(__crosswarp_hipGraphDestroyNode(added));
  else
    *node = added;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                                     const cudaGraphNode_t *dependencies, size_t count,
                                                     struct cudaMemAllocNodeParams *parameters) {
  cudaGraphNode_t added = NULL;
  const cudaError_t error =
      node && parameters ? cudaGraphAddEmptyNode(&added, graph, dependencies, count) : __crosswarp_invalid();
  return error ? error : __crosswarp_keep_stand_in(node, added, __crosswarp_make_allocation(graph, added, parameters));
}

__CROSSWARP_API cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                                    const cudaGraphNode_t *dependencies, size_t count, void *pointer) {
  struct __crosswarp_block *block = __crosswarp_block_at(pointer);
  cudaGraphNode_t added = NULL;
  const cudaError_t error =
      node && block ? cudaGraphAddEmptyNode(&added, graph, dependencies, count) : __crosswarp_invalid();
  return error ? error : __crosswarp_keep_stand_in(node, added, __crosswarp_make_release(graph, added, block));
}

__CROSSWARP_API cudaError_t __crosswarp_edit_any(struct __crosswarp_edit edit, struct cudaGraphNodeParams *any) {
  union {
    struct cudaMemsetParams fill;
    struct cudaHostNodeParams host;
    struct cudaMemAllocNodeParams allocation;
  } first; // The first version of each structure has the fields of the second.
  if (!any) return __crosswarp_invalid();
  __builtin_memcpy(&first, any->reserved1, sizeof first);
  switch (any->type) {
  case cudaGraphNodeTypeKernel: {
    const struct cudaKernelNodeParams kernel = {any->kernel.func,         any->kernel.gridDim,
                                                any->kernel.blockDim,     any->kernel.sharedMemBytes,
                                                any->kernel.kernelParams, any->kernel.extra};
    return __crosswarp_edit_kernel(edit, &kernel);
  }
  case cudaGraphNodeTypeMemcpy: return __crosswarp_edit_copy(edit, &any->memcpy.copyParams);
  case cudaGraphNodeTypeMemset: return __crosswarp_edit_fill(edit, &first.fill);
  case cudaGraphNodeTypeHost: return __crosswarp_edit_host(edit, &first.host);
  case cudaGraphNodeTypeGraph: return __crosswarp_edit_child(edit, any->graph.graph);
  case cudaGraphNodeTypeEventRecord: return __crosswarp_edit_record(edit, any->eventRecord.event);
  case cudaGraphNodeTypeWaitEvent: return __crosswarp_edit_wait(edit, any->eventWait.event);
  // These cannot be changed. An edit of an old node has no graph, which each refuses.
  case cudaGraphNodeTypeEmpty: return cudaGraphAddEmptyNode(edit.added, edit.graph, edit.dependencies, edit.count);
  case cudaGraphNodeTypeMemFree:
    return cudaGraphAddMemFreeNode(edit.added, edit.graph, edit.dependencies, edit.count, any->free.dptr);
  case cudaGraphNodeTypeMemAlloc: {
    cudaError_t error =
        cudaGraphAddMemAllocNode(edit.added, edit.graph, edit.dependencies, edit.count, &first.allocation);
    if (!error) any->alloc.dptr = first.allocation.dptr;
    return error;
  }
  default:
    return __crosswarp_fail((unsigned)any->type < cudaGraphNodeTypeCount ? cudaErrorNotSupported
                                                                         : cudaErrorInvalidValue);
  }
}

__CROSSWARP_API cudaError_t cudaGraphAddNode_v2(cudaGraphNode_t *node, cudaGraph_t graph,
                                                const cudaGraphNode_t *dependencies, const cudaGraphEdgeData *edges,
                                                size_t count, struct cudaGraphNodeParams *parameters) {
  cudaError_t error = __crosswarp_check_edges(edges, count);
  return error ? __crosswarp_fail(error)
               : __crosswarp_edit_any(__crosswarp_adding(node, graph, dependencies, count), parameters);
}

#if __CROSSWARP_CUDA_13
#define cudaGraphAddNode cudaGraphAddNode_v2
#else
__CROSSWARP_API cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                             const cudaGraphNode_t *dependencies, size_t count,
                                             struct cudaGraphNodeParams *parameters) {
  return cudaGraphAddNode_v2(node, graph, dependencies, NULL, count, parameters);
}
#endif

__CROSSWARP_API cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, struct cudaGraphNodeParams *parameters) {
  return __crosswarp_edit_any(__crosswarp_setting(node), parameters);
}

__CROSSWARP_API cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                       struct cudaGraphNodeParams *parameters) {
  return __crosswarp_edit_any(__crosswarp_updating(executable, node), parameters);
}

__CROSSWARP_API cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node,
                                                         struct cudaKernelNodeParams *parameters) {
  struct __crosswarp_kernel_node kernel;
  cudaError_t error = __crosswarp_check_node(node, cudaGraphNodeTypeKernel, parameters);
  if (!error) error = __CROSSWARP_HIP(GraphKernelNodeGetParams, node, &kernel);
  if (!error) error = __crosswarp_lend_arguments(node, &kernel);
  if (error) return __crosswarp_fail(error);
  __crosswarp_restore_call(&kernel.kernel, &kernel.grid, &kernel.shared, kernel.arguments, kernel.extra);
  const struct cudaKernelNodeParams found = {
      (void *)(size_t)kernel.kernel, kernel.grid, kernel.block, kernel.shared, kernel.arguments, kernel.extra};
  *parameters = found;
  return cudaSuccess;
}

// A copy that a HIP library captured has no record.
__CROSSWARP_API cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, struct cudaMemcpy3DParms *copy) {
  const struct __crosswarp_node *record = __crosswarp_find_node(node);
  cudaError_t error = __crosswarp_check_node(node, cudaGraphNodeTypeMemcpy, copy);
  if (error || !record) return __crosswarp_fail(error ? error : cudaErrorNotSupported);
  *copy = record->as.copy;
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, struct cudaMemsetParams *parameters) {
  cudaError_t error = __crosswarp_check_node(node, cudaGraphNodeTypeMemset, parameters);
  return __crosswarp_result(error ? error : __crosswarp_read_fill(parameters, node));
}

__CROSSWARP_API cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, struct cudaHostNodeParams *parameters) {
  cudaError_t error = __crosswarp_check_node(node, cudaGraphNodeTypeHost, parameters);
  return error ? __crosswarp_fail(error) : __CROSSWARP_FORWARD(GraphHostNodeGetParams, node, parameters);
}

__CROSSWARP_API cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *child) {
  return __CROSSWARP_FORWARD(GraphChildGraphNodeGetGraph, node, child);
}

__CROSSWARP_API cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event) {
  return __crosswarp_result(__crosswarp_read_event(event, node, cudaGraphNodeTypeEventRecord));
}

__CROSSWARP_API cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event) {
  return __crosswarp_result(__crosswarp_read_event(event, node, cudaGraphNodeTypeWaitEvent));
}

__CROSSWARP_API cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node,
                                                           struct cudaMemAllocNodeParams *parameters) {
  const struct __crosswarp_node *record = __crosswarp_find_node(node);
  const cudaError_t error = __crosswarp_check_node(node, cudaGraphNodeTypeMemAlloc, parameters);
  if (!error && record) return *parameters = record->as.memory, cudaSuccess;
  return error ? __crosswarp_fail(error) : __CROSSWARP_FORWARD(GraphMemAllocNodeGetParams, node, parameters);
}

__CROSSWARP_API cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *pointer) {
  const struct __crosswarp_node *record = __crosswarp_find_node(node);
  const cudaError_t error = __crosswarp_check_node(node, cudaGraphNodeTypeMemFree, pointer);
  if (!error && record) return *(void **)pointer = record->as.memory.dptr, cudaSuccess;
  return error ? __crosswarp_fail(error) : __CROSSWARP_FORWARD(GraphMemFreeNodeGetParams, node, pointer);
}

__CROSSWARP_API cudaError_t __crosswarp_kernel_record(struct __crosswarp_node **record, cudaGraphNode_t node) {
  cudaError_t error = __crosswarp_check_node(node, cudaGraphNodeTypeKernel, record);
  if (error) return error;
  *record = __crosswarp_node_record(node);
  return *record ? cudaSuccess : cudaErrorMemoryAllocation;
}

__CROSSWARP_API cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaKernelNodeAttrID id,
                                                            cudaKernelNodeAttrValue *value) {
  struct __crosswarp_node *record = NULL;
  cudaError_t error = __crosswarp_kernel_record(&record, node);
  if (error || !value || id != cudaLaunchAttributeCooperative)
    return __crosswarp_result(error ? error : __crosswarp_get_hint(&record->as.hints, id, value));
  value->cooperative = __crosswarp_is_cooperative(node);
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaKernelNodeAttrID id,
                                                            const cudaKernelNodeAttrValue *value) {
  struct __crosswarp_node *record = NULL;
  cudaError_t error = __crosswarp_kernel_record(&record, node);
  if (error || !value || id != cudaLaunchAttributeCooperative)
    return __crosswarp_result(error ? error : __crosswarp_set_hint(&record->as.hints, id, value));
  return __crosswarp_result(__crosswarp_set_cooperative(node, value->cooperative != 0));
}

// CUDA 12's header names these the other way round, but its manual, its driver and CUDA 13 put the target first.
__CROSSWARP_API cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t target, cudaGraphNode_t source) {
  struct __crosswarp_node *to = NULL, *from = NULL;
  cudaError_t error = __crosswarp_kernel_record(&to, target);
  if (!error) error = __crosswarp_kernel_record(&from, source);
  if (!error) *to = *from, error = __crosswarp_set_cooperative(target, __crosswarp_is_cooperative(source));
  return __crosswarp_result(error);
}
