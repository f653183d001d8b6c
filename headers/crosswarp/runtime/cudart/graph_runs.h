// A long run of steps that HIP gets right goes to HIP as an executable graph of its own, which costs more to launch
// than a few kernels and less than many. A run is a chain, because HIP 6.4 can read past its list of streams for
// branches.
//
// Building runs is slow, and HIP leaks memory at each change of one. So they are built for a plan that has been
// launched several times, and a step that the program has changed stays out of them.
#pragma once
#include <crosswarp/runtime/core/retired_graphs.h>
#include <crosswarp/runtime/cudart/graph_steps.h>

__CROSSWARP_IMPORT(GraphInstantiateWithFlags, cudaGraphExec_t *, cudaGraph_t, unsigned long long);
__CROSSWARP_IMPORT(GraphLaunch, cudaGraphExec_t, cudaStream_t);

// HIP waits for a stream once the arguments of a few thousand kernels are queued in it, which those of a run are not.
enum { __CROSSWARP_LAUNCHES_BEFORE_RUNS = 8, __CROSSWARP_STEPS_BEFORE_RUNS = 1024 };

// About as many kernels as cost the same to launch as one of HIP's graphs.
__CROSSWARP_API size_t __crosswarp_shortest_run(void) {
  return __crosswarp_joined->hip_version < __CROSSWARP_HIP_7 ? 16 : 4;
}

__CROSSWARP_COLD cudaError_t __crosswarp_build(struct __crosswarp_built *built, cudaGraph_t graph,
                                               unsigned long long flags) {
  cudaGraphExec_t handle = NULL;
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  const cudaError_t error = __CROSSWARP_HIP(GraphInstantiateWithFlags, &handle, graph, flags);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  if (error) return error;
  built->handle = handle, built->device = __crosswarp_current_device();
  return cudaSuccess;
}

// HIP keeps a chain for the launches in flight.
__CROSSWARP_API void __crosswarp_drop_built(struct __crosswarp_built *built) {
  if (built->end)
    __crosswarp_retire_graph(built->handle, built->end);
  else if (built->handle)
    __crosswarp_try(__crosswarp_hipGraphExecDestroy(built->handle));
  built->handle = NULL, built->end = NULL;
}

__CROSSWARP_COLD void __crosswarp_drop_runs(struct __crosswarp_plan *plan) {
  for (size_t i = 0; i < plan->count; i++) __crosswarp_drop_built(&plan->steps[i].run), plan->steps[i].is_in_run = 0;
  plan->launches = 0, plan->has_runs = 0, plan->is_one_run = 0;
}

__CROSSWARP_API int __crosswarp_queues_nothing(const struct __crosswarp_step *step) {
  return step->is_disabled || step->type == cudaGraphNodeTypeEmpty || step->type == cudaGraphNodeTypeMemAlloc ||
         step->type == cudaGraphNodeTypeMemFree;
}

__CROSSWARP_API int __crosswarp_suits_run(const struct __crosswarp_step *step) {
  if (step->was_changed) return 0;
  switch (step->type) {
  case cudaGraphNodeTypeKernel: return !step->as.kernel.cooperative;
  case cudaGraphNodeTypeMemcpy: return !step->as.copy.on_host && __crosswarp_is_row(&step->as.copy.on_device);
  case cudaGraphNodeTypeMemset: return !step->as.fill.on_host && step->as.fill.box.height == 1;
  default: return __crosswarp_queues_nothing(step);
  }
}

// Gives the step that can come next in a run, or null.
__CROSSWARP_API struct __crosswarp_step *__crosswarp_next_in_run(const struct __crosswarp_step *step) {
  struct __crosswarp_step *next = step->follower_count == 1 ? step->follower : NULL;
  return next && next->dependency_count == 1 && next->lane == step->lane && next->device == step->device &&
                 __crosswarp_suits_run(next)
             ? next
             : NULL;
}

// Adds a step's node after `last`, and makes it the last.
__CROSSWARP_COLD int __crosswarp_extend_run(cudaGraphNode_t *last, cudaGraph_t graph,
                                            const struct __crosswarp_step *step) {
  cudaGraphNode_t before = *last;
  const cudaGraphNode_t *after = before ? &before : NULL;
  const struct cudaMemcpy3DParms *copy = &step->as.copy.on_device;
  const struct cudaMemsetParams *box = &step->as.fill.box;
  if (__crosswarp_queues_nothing(step)) return 0;
  if (step->type == cudaGraphNodeTypeKernel)
    return __crosswarp_hipGraphAddKernelNode(last, graph, after, !!after, &step->as.kernel.launch);
  if (step->type == cudaGraphNodeTypeMemcpy)
    return __crosswarp_hipGraphAddMemcpyNode1D(last, graph, after, !!after, copy->dstPtr.ptr, copy->srcPtr.ptr,
                                               copy->extent.width, cudaMemcpyDefault);
  const struct __crosswarp_fill_node fill = {box->dst, box->elementSize, 1, 0, box->value, box->width};
  return __crosswarp_hipGraphAddMemsetNode(last, graph, after, !!after, &fill);
}

// If HIP will not build it, its steps are queued one by one as before.
__CROSSWARP_COLD void __crosswarp_build_run(struct __crosswarp_step *first) {
  cudaGraph_t graph = NULL;
  cudaGraphNode_t last = NULL;
  const int current = __crosswarp_enter_device(first->device < 0 ? __crosswarp_current_device() : first->device);
  int failed = __crosswarp_try(__crosswarp_hipGraphCreate(&graph, 0));
  for (const struct __crosswarp_step *at = first; at && !failed; at = __crosswarp_next_in_run(at))
    failed = __crosswarp_try(__crosswarp_extend_run(&last, graph, at));
  if (!failed && !__crosswarp_build(&first->run, graph, 0))
    for (struct __crosswarp_step *at = first; at; at = __crosswarp_next_in_run(at)) at->is_in_run = 1;
  if (graph) __crosswarp_try(__crosswarp_hipGraphDestroy(graph));
  __crosswarp_enter_device(current);
}

__CROSSWARP_COLD void __crosswarp_build_runs(struct __crosswarp_plan *plan) {
  plan->has_runs = 1;
  for (struct __crosswarp_step *first = plan->steps; first < plan->steps + plan->count; first++) {
    const struct __crosswarp_step *before = first->dependency_count ? &plan->steps[first->dependencies[0]] : NULL;
    size_t length = 0, queued = 0;
    if (first->is_in_run || !__crosswarp_suits_run(first) ||
        (before && __crosswarp_suits_run(before) && __crosswarp_next_in_run(before)))
      continue;
    for (const struct __crosswarp_step *at = first; at; at = __crosswarp_next_in_run(at))
      length++, queued += !__crosswarp_queues_nothing(at);
    if (queued >= __crosswarp_shortest_run()) __crosswarp_build_run(first);
    if (first->is_in_run && length == plan->count) plan->is_one_run = 1;
  }
}

__CROSSWARP_API void __crosswarp_count_launch(struct __crosswarp_plan *plan) {
  if (plan->has_runs) return;
  plan->launches++;
  if (plan->launches > __CROSSWARP_LAUNCHES_BEFORE_RUNS ||
      plan->launches * plan->count >= __CROSSWARP_STEPS_BEFORE_RUNS)
    __crosswarp_build_runs(plan);
}
