// Executable graphs: instantiating, updating and launching them.
#pragma once
#include <crosswarp/runtime/device.h>
#include <crosswarp/runtime/graph.h>

__CROSSWARP_IMPORT(GraphInstantiateWithFlags, cudaGraphExec_t *, cudaGraph_t, unsigned long long);
__CROSSWARP_IMPORT(GraphExecDestroy, cudaGraphExec_t);
__CROSSWARP_IMPORT(GraphExecUpdate, cudaGraphExec_t, cudaGraph_t, cudaGraphNode_t *, enum cudaGraphExecUpdateResult *);
__CROSSWARP_IMPORT(GraphLaunch, cudaGraphExec_t, cudaStream_t);
__CROSSWARP_IMPORT(GraphUpload, cudaGraphExec_t, cudaStream_t);
__CROSSWARP_IMPORT(GraphNodeSetEnabled, cudaGraphExec_t, cudaGraphNode_t, unsigned);
__CROSSWARP_IMPORT(GraphNodeGetEnabled, cudaGraphExec_t, cudaGraphNode_t, unsigned *);

__CROSSWARP_API cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                                          unsigned long long flags __CROSSWARP_DEFAULT(0)) {
  const unsigned long long known = cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagUseNodePriority;
  cudaGraphExec_t made = NULL;
  if (flags & cudaGraphInstantiateFlagDeviceLaunch) return __crosswarp_fail(cudaErrorNotSupported);
  if (!executable || flags & ~known) return __crosswarp_invalid();
  cudaError_t error =
      __CROSSWARP_HIP(GraphInstantiateWithFlags, &made, graph, flags & cudaGraphInstantiateFlagAutoFreeOnLaunch);
  if (error) return __crosswarp_fail(error);
  struct __crosswarp_graph *record = __crosswarp_graph_record(__CROSSWARP_EXECUTABLE, made);
  if (!record) {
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
  if (!outcome || !__crosswarp_find(__CROSSWARP_EXECUTABLE, executable)) return __crosswarp_invalid();
  __CROSSWARP_CLEAR(*outcome);
  outcome->result = cudaGraphExecUpdateError;
  cudaError_t error = __CROSSWARP_HIP(GraphExecUpdate, executable, graph, &outcome->errorNode, &outcome->result);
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
