// An executable graph is ours and not HIP's: a plan of steps, one for each node, which a launch queues in streams.
// Streams copy what they are given, so changing a step cannot touch a launch in flight.
#pragma once
#include <crosswarp/runtime/cudart/graph_copies.h>
#include <crosswarp/runtime/cudart/graph_kernels.h>

// HIP orders the fields by name.
struct __crosswarp_fill_node {
  void *target;
  unsigned element_size;
  size_t height, pitch;
  unsigned value;
  size_t width;
};

#define __CROSSWARP_IMPORT_EDITS(add, set, ...)                                                                        \
  __CROSSWARP_IMPORT(GraphAdd##add, cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t, __VA_ARGS__);     \
  __CROSSWARP_IMPORT(Graph##set, cudaGraphNode_t, __VA_ARGS__)
__CROSSWARP_IMPORT_EDITS(MemcpyNode, MemcpyNodeSetParams, const struct cudaMemcpy3DParms *);
__CROSSWARP_IMPORT_EDITS(MemcpyNode1D, MemcpyNodeSetParams1D, void *, const void *, size_t, enum cudaMemcpyKind);
__CROSSWARP_IMPORT_EDITS(MemsetNode, MemsetNodeSetParams, const struct __crosswarp_fill_node *);
__CROSSWARP_IMPORT_EDITS(HostNode, HostNodeSetParams, const struct cudaHostNodeParams *);
__CROSSWARP_IMPORT(GraphMemsetNodeGetParams, cudaGraphNode_t, struct __crosswarp_fill_node *);
__CROSSWARP_IMPORT(GraphHostNodeGetParams, cudaGraphNode_t, struct cudaHostNodeParams *);
__CROSSWARP_IMPORT(GraphEventRecordNodeGetEvent, cudaGraphNode_t, cudaEvent_t *);
__CROSSWARP_IMPORT(GraphEventWaitNodeGetEvent, cudaGraphNode_t, cudaEvent_t *);

// A stream with its device, which must be current where the stream is a default one.
struct __crosswarp_lane {
  cudaStream_t stream;
  int device;
};

struct __crosswarp_planned_kernel {
  struct __crosswarp_kernel_node launch;
  cudaGraphNode_t keeper; // Only HIP knows the sizes of the arguments, so a node in the plan's `store` holds them.
  int cooperative;
};

// An executable graph of HIP's. It is never changed.
struct __crosswarp_built {
  cudaGraphExec_t handle;
  cudaEvent_t end; // Of its last launch, if it may branch.
  int device;
};

struct __crosswarp_step {
  cudaGraphNode_t node; // The program's name for it.
  int type;
  int device; // Or __CROSSWARP_NO_DEVICE if any will do.
  int is_disabled;
  const size_t *dependencies; // Places in the plan, in rising order.
  size_t dependency_count, follower_count;
  int lane, is_awaited; // The second says that a step of another lane depends on it.
  struct __crosswarp_hold *holds;
  union {
    struct __crosswarp_planned_kernel kernel;
    struct __crosswarp_planned_copy copy;
    struct __crosswarp_planned_fill fill;
    struct cudaHostNodeParams host;
    struct __crosswarp_value_operation value;
    struct __crosswarp_plan *child;
    struct __crosswarp_block *block;
    cudaEvent_t event;
  } as;
  // See graph_runs.h.
  struct __crosswarp_step *follower; // One of them.
  struct __crosswarp_built run;      // The one that starts here.
  int is_in_run, was_changed;
  // For the launch that is being queued.
  struct __crosswarp_lane queued_in;
  cudaEvent_t end;
};

struct __crosswarp_plan {
  struct __crosswarp_step *steps; // Each comes after its dependencies.
  size_t count, *edges, last_found;
  cudaGraph_t store;
  struct __crosswarp_hold *holds;
  int has_branches, has_memory_nodes;
  int has_runs, is_one_run;
  unsigned launches; // Without runs.
  // A HIP library may capture nodes that cannot be read. HIP then runs the whole graph, unless it would do so wrongly.
  int is_opaque, is_beyond_hip;
  struct __crosswarp_built whole;
};

// Gives the device of a kernel, and makes the node name it by its handle, which one from a HIP library may not.
__CROSSWARP_API int __crosswarp_resolve_kernel(const struct __crosswarp_function **function,
                                               struct __crosswarp_kernel_node *launch) {
  cudaFunction_t handle = NULL;
  *function = (const struct __crosswarp_function *)__crosswarp_find(__CROSSWARP_KERNEL, launch->kernel);
  if (!*function && !__CROSSWARP_PROBE(GetFuncBySymbol, &handle, launch->kernel)) launch->kernel = handle;
  const struct __crosswarp_module *module =
      *function ? (const struct __crosswarp_module *)__crosswarp_find(__CROSSWARP_MODULE, (*function)->module) : NULL;
  return module ? module->device : __crosswarp_current_device();
}

__CROSSWARP_COLD cudaError_t __crosswarp_set_kernel(struct __crosswarp_plan *plan, struct __crosswarp_step *step,
                                                    struct __crosswarp_kernel_node launch) {
  struct __crosswarp_planned_kernel *kernel = &step->as.kernel;
  const struct __crosswarp_function *function = NULL;
  const int device = __crosswarp_resolve_kernel(&function, &launch), current = __crosswarp_enter_device(device);
  cudaError_t error = kernel->cooperative && (!function || launch.extra) ? cudaErrorNotSupported : cudaSuccess;
  if (!error && kernel->cooperative)
    error = __crosswarp_check_cooperative(function, launch.grid, launch.block, launch.shared);
  if (!error && !plan->store) error = __CROSSWARP_HIP(GraphCreate, &plan->store, 0);
  if (!error)
    error = kernel->keeper ? __crosswarp_replace_launch(NULL, kernel->keeper, &launch)
                           : __CROSSWARP_HIP(GraphAddKernelNode, &kernel->keeper, plan->store, NULL, 0, &launch);
  if (!error) error = __CROSSWARP_HIP(GraphKernelNodeGetParams, kernel->keeper, &kernel->launch);
  if (!error) step->device = device;
  __crosswarp_enter_device(current);
  return error;
}

__CROSSWARP_COLD cudaError_t __crosswarp_set_copy(struct __crosswarp_step *step,
                                                  const struct cudaMemcpy3DParms *plain) {
  struct __crosswarp_planned_copy planned;
  struct __crosswarp_hold *holds = NULL;
  const cudaError_t error = __crosswarp_plan_copy(&planned, &holds, plain);
  __crosswarp_drop_holds(error ? holds : step->holds);
  if (!error) step->as.copy = planned, step->holds = holds;
  return error;
}

__CROSSWARP_COLD void __crosswarp_set_fill(struct __crosswarp_step *step, const struct cudaMemsetParams *fill) {
  __crosswarp_drop_holds(step->holds);
  step->holds = NULL;
  step->device = __crosswarp_plan_fill(&step->as.fill, &step->holds, fill);
}

__CROSSWARP_API cudaError_t __crosswarp_read_fill(struct cudaMemsetParams *fill, cudaGraphNode_t node) {
  const struct __crosswarp_node *record = __crosswarp_find_node(node);
  struct __crosswarp_fill_node read;
  const cudaError_t error = __CROSSWARP_HIP(GraphMemsetNodeGetParams, node, &read);
  if (error) return error;
  const struct cudaMemsetParams found = {read.target,       read.pitch, read.value,
                                         read.element_size, read.width, read.height};
  *fill = record && record->is_stale ? record->as.fill : found;
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t __crosswarp_read_event(cudaEvent_t *event, cudaGraphNode_t node, int type) {
  const struct __crosswarp_node *stand_in = __crosswarp_find_event_node(node);
  if (stand_in && stand_in->type == type && event) return *event = stand_in->as.event, __crosswarp_ready();
  return type == cudaGraphNodeTypeWaitEvent ? __CROSSWARP_HIP(GraphEventWaitNodeGetEvent, node, event)
                                            : __CROSSWARP_HIP(GraphEventRecordNodeGetEvent, node, event);
}

// Reads the parameters of any node but a child graph.
__CROSSWARP_COLD cudaError_t __crosswarp_read_step(struct __crosswarp_plan *plan, struct __crosswarp_step *step) {
  const struct __crosswarp_node *record = __crosswarp_find_node(step->node);
  struct __crosswarp_kernel_node launch;
  struct cudaMemcpy3DParms plain;
  struct cudaMemsetParams fill;
  cudaError_t error = cudaSuccess;
  plan->is_beyond_hip |= record && (record->is_stale || record->type == __CROSSWARP_VALUE_NODE);
  switch (step->type) {
  case cudaGraphNodeTypeEmpty: return cudaSuccess;
  case cudaGraphNodeTypeHost: return __CROSSWARP_HIP(GraphHostNodeGetParams, step->node, &step->as.host);
  case cudaGraphNodeTypeWaitEvent:
  case cudaGraphNodeTypeEventRecord: return __crosswarp_read_event(&step->as.event, step->node, step->type);
  case cudaGraphNodeTypeKernel:
    plan->is_beyond_hip |= step->as.kernel.cooperative = __crosswarp_is_cooperative(step->node);
    error = __CROSSWARP_HIP(GraphKernelNodeGetParams, step->node, &launch);
    return error ? error : __crosswarp_set_kernel(plan, step, launch);
  case cudaGraphNodeTypeMemset:
    error = __crosswarp_read_fill(&fill, step->node);
    if (error) return error;
    __crosswarp_set_fill(step, &fill);
    plan->is_beyond_hip |= step->as.fill.box.height > 1 && (fill.elementSize > 1 || step->as.fill.on_host);
    return cudaSuccess;
  case cudaGraphNodeTypeMemcpy:
    if (!record) break;
    error = __crosswarp_plain_copy(&plain, &record->as.copy);
    return error ? error : __crosswarp_set_copy(step, &plain);
  case cudaGraphNodeTypeMemAlloc:
  case cudaGraphNodeTypeMemFree:
    if (!record) break;
    plan->has_memory_nodes = 1;
    step->as.block = __crosswarp_block_at(record->as.memory.dptr);
    return step->as.block ? cudaSuccess : cudaErrorInvalidValue;
  case __CROSSWARP_VALUE_NODE:
    if (!record) break;
    step->as.value = record->as.value;
    return cudaSuccess;
  default: break;
  }
  plan->is_opaque = 1;
  return cudaSuccess;
}
