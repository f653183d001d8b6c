// Executable graphs: instantiating, updating and launching them.
#pragma once
#include <crosswarp/runtime/device.h>
#include <crosswarp/runtime/graph.h>
#include <crosswarp/runtime/launch.h>

__CROSSWARP_IMPORT(GraphInstantiateWithFlags, cudaGraphExec_t *, cudaGraph_t, unsigned long long);
__CROSSWARP_IMPORT(GraphExecDestroy, cudaGraphExec_t);
__CROSSWARP_IMPORT(GraphExecUpdate, cudaGraphExec_t, cudaGraph_t, cudaGraphNode_t *, enum cudaGraphExecUpdateResult *);
__CROSSWARP_IMPORT(GraphLaunch, cudaGraphExec_t, cudaStream_t);
__CROSSWARP_IMPORT(GraphUpload, cudaGraphExec_t, cudaStream_t);
__CROSSWARP_IMPORT(GraphNodeSetEnabled, cudaGraphExec_t, cudaGraphNode_t, unsigned);
__CROSSWARP_IMPORT(GraphNodeGetEnabled, cudaGraphExec_t, cudaGraphNode_t, unsigned *);

// What an update may not change about a node. A list of these is in HIP's order of the nodes, and ends with a null
// node.
struct __crosswarp_shape {
  cudaGraphNode_t node;
  enum cudaGraphNodeType type;
  int contiguous;
  size_t topology; // A hash of the places of its dependencies in the list, and of a child graph's shapes.
};

__CROSSWARP_API size_t __crosswarp_mix(size_t hash, size_t value) {
  hash = (hash + value + 1) * 0x9e3779b97f4a7c15U;
  return hash ^ hash >> 32;
}

// Gives a list that the caller frees, or null on failure.
__CROSSWARP_API struct __crosswarp_shape *__crosswarp_list_shapes(cudaGraph_t graph) {
  cudaGraphNode_t *nodes = __crosswarp_list_nodes(graph);
  size_t count = 0;
  while (nodes && nodes[count]) count++;
  struct __crosswarp_shape *shapes =
      nodes ? (struct __crosswarp_shape *)__builtin_calloc(count + 1, sizeof *shapes) : NULL;
  for (size_t i = 0; shapes && i < count; i++) shapes[i].node = nodes[i];
  for (size_t i = 0; shapes && i < count; i++) {
    const struct __crosswarp_node *record =
        (const struct __crosswarp_node *)__crosswarp_find(__CROSSWARP_NODE, shapes[i].node);
    shapes[i].type = __crosswarp_node_type(shapes[i].node);
    shapes[i].contiguous = shapes[i].type == cudaGraphNodeTypeMemcpy && record && record->contiguous;
    size_t dependencies = count;
    __crosswarp_hipGraphNodeGetDependencies(shapes[i].node, NULL, &dependencies);
    __crosswarp_hipGraphNodeGetDependencies(shapes[i].node, nodes, &dependencies);
    while (dependencies--) {
      size_t place = i;
      while (place && shapes[place].node != nodes[dependencies]) place--;
      shapes[i].topology += __crosswarp_mix(0, place);
    }
    if (shapes[i].type != cudaGraphNodeTypeGraph) continue;
    struct __crosswarp_shape *inner = __crosswarp_list_shapes(__crosswarp_child_of(shapes[i].node));
    for (const struct __crosswarp_shape *at = inner; at && at->node; at++)
      shapes[i].topology =
          __crosswarp_mix(shapes[i].topology, at->topology + (size_t)at->type * 2 + (size_t)at->contiguous);
    __crosswarp_free(inner);
  }
  __crosswarp_free((void *)nodes);
  return shapes;
}

// HIP compares only the numbers of dependencies, and has changed the nodes before the one at which it fails.
__CROSSWARP_API cudaError_t __crosswarp_check_update(cudaGraphExecUpdateResultInfo *outcome,
                                                     const struct __crosswarp_shape *old, cudaGraph_t graph) {
  struct __crosswarp_shape *shapes = __crosswarp_list_shapes(graph);
  if (!shapes) return cudaErrorInvalidValue;
  size_t common = 0;
  while (old[common].node && shapes[common].node) common++;
  outcome->result =
      old[common].node || shapes[common].node ? cudaGraphExecUpdateErrorTopologyChanged : cudaGraphExecUpdateSuccess;
  for (size_t i = 0; i < common && !outcome->result; i++) {
    if (old[i].contiguous != shapes[i].contiguous) outcome->result = cudaGraphExecUpdateErrorParametersChanged;
    if (old[i].topology != shapes[i].topology) outcome->result = cudaGraphExecUpdateErrorTopologyChanged;
    if (old[i].type != shapes[i].type) outcome->result = cudaGraphExecUpdateErrorNodeTypeChanged;
    if (outcome->result) outcome->errorNode = shapes[i].node;
  }
  __crosswarp_free(shapes);
  return outcome->result ? cudaErrorGraphExecUpdateFailure : cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                                          unsigned long long flags __CROSSWARP_DEFAULT(0)) {
  const unsigned long long known = cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagUseNodePriority;
  cudaGraphExec_t made = NULL;
  if (flags & cudaGraphInstantiateFlagDeviceLaunch) return __crosswarp_fail(cudaErrorNotSupported);
  if (!executable || flags & ~known) return __crosswarp_invalid();
  // HIP 6 tells the device where __managed__ variables are on a kernel's launch, even of none, but not on a graph's.
  if (__crosswarp_usable() && __crosswarp_joined->has_managed_variables)
    __crosswarp_hipExtModuleLaunchKernel(NULL, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL, NULL, NULL, 0);
  cudaError_t error =
      __CROSSWARP_HIP(GraphInstantiateWithFlags, &made, graph, flags & cudaGraphInstantiateFlagAutoFreeOnLaunch);
  if (error) return __crosswarp_fail(error);
  struct __crosswarp_graph *record = __crosswarp_graph_record(__CROSSWARP_EXECUTABLE, made);
  if (record) record->shapes = __crosswarp_list_shapes(graph);
  if (!record || !record->shapes) {
    __crosswarp_forget(__CROSSWARP_EXECUTABLE, made);
    __crosswarp_hipGraphExecDestroy(made);
    return __crosswarp_fail(cudaErrorMemoryAllocation);
  }
  record->flags = flags;
  *executable = made;
  return __crosswarp_result(__crosswarp_share_holds(__CROSSWARP_EXECUTABLE, made, graph));
}

__CROSSWARP_API cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                                 unsigned long long flags __CROSSWARP_DEFAULT(0)) {
  return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

__CROSSWARP_API cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
  return __CROSSWARP_FORWARD(GraphUpload, executable, __crosswarp_stream(stream));
}

__CROSSWARP_API cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t *executable, cudaGraph_t graph,
                                                           cudaGraphInstantiateParams *parameters) {
  const unsigned long long upload = cudaGraphInstantiateFlagUpload;
  if (!parameters) return __crosswarp_invalid();
  cudaError_t error = cudaGraphInstantiateWithFlags(executable, graph, parameters->flags & ~upload);
  if (!error && parameters->flags & upload) error = cudaGraphUpload(*executable, parameters->uploadStream);
  parameters->errNode_out = NULL;
  parameters->result_out = error ? cudaGraphInstantiateError : cudaGraphInstantiateSuccess;
  return error;
}

__CROSSWARP_API cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t executable, unsigned long long *flags) {
  const struct __crosswarp_graph *record =
      (const struct __crosswarp_graph *)__crosswarp_find(__CROSSWARP_EXECUTABLE, executable);
  if (!record || !flags) return __crosswarp_invalid();
  *flags = record->flags;
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  cudaError_t error = __crosswarp_refuse_capture(__crosswarp_stream(stream));
  return error ? __crosswarp_fail(error) : __CROSSWARP_FORWARD(GraphLaunch, executable, __crosswarp_stream(stream));
}

__CROSSWARP_API cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                                cudaGraphExecUpdateResultInfo *outcome) {
  const struct __crosswarp_graph *record =
      (const struct __crosswarp_graph *)__crosswarp_find(__CROSSWARP_EXECUTABLE, executable);
  if (!outcome || !record) return __crosswarp_invalid();
  __CROSSWARP_CLEAR(*outcome);
  outcome->result = cudaGraphExecUpdateError;
  cudaError_t error = __crosswarp_check_update(outcome, record->shapes, graph);
  if (!error) error = __CROSSWARP_HIP(GraphExecUpdate, executable, graph, &outcome->errorNode, &outcome->result);
  return __crosswarp_result(error ? error : __crosswarp_share_holds(__CROSSWARP_EXECUTABLE, executable, graph));
}

// A launch that is still running needs the user objects too.
__CROSSWARP_API cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  if (!__crosswarp_find(__CROSSWARP_EXECUTABLE, executable)) return __crosswarp_invalid();
  struct __crosswarp_hold *holds = __crosswarp_take_holds(__CROSSWARP_EXECUTABLE, executable);
  if (holds) __crosswarp_hipDeviceSynchronize();
  __crosswarp_drop_holds(holds);
  return __CROSSWARP_FORWARD(GraphExecDestroy, executable);
}

__CROSSWARP_API cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                    unsigned int enabled) {
  return __CROSSWARP_FORWARD(GraphNodeSetEnabled, executable, node, enabled != 0);
}

__CROSSWARP_API cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                    unsigned int *enabled) {
  return __CROSSWARP_FORWARD(GraphNodeGetEnabled, executable, node, enabled);
}
