// Queues the steps of a plan in the program's stream, and its branches in side streams.
#pragma once
#include <crosswarp/runtime/cudart/graph_plan.h>

// The launch that is being queued. After its first error it queues no more work, but still joins its streams.
struct __crosswarp_graph_launch {
  struct __crosswarp_lane home;
  struct __crosswarp_side_stream *taken[__CROSSWARP_LANES];
  unsigned asked; // A bit for each lane that has been taken or found busy.
  cudaError_t error;
};

__CROSSWARP_API void __crosswarp_check_launch(struct __crosswarp_graph_launch *launch, int status) {
  const cudaError_t error = __crosswarp_translate(status);
  if (!launch->error) launch->error = error;
}

__CROSSWARP_API void __crosswarp_enter_lane(struct __crosswarp_lane lane) { __crosswarp_enter_device(lane.device); }

__CROSSWARP_API int __crosswarp_is_same_lane(struct __crosswarp_lane one, struct __crosswarp_lane other) {
  return one.stream == other.stream && one.device == other.device;
}

// HIP refuses to wait for an event whose stream has since begun a capture, unless the wait is a node.
__CROSSWARP_COLD int __crosswarp_wait_as_node(cudaStream_t resolved, cudaEvent_t event) {
  struct __crosswarp_built built = {NULL, NULL, 0};
  cudaGraph_t graph = NULL;
  cudaGraphNode_t node = NULL;
  int status = __crosswarp_hipGraphCreate(&graph, 0);
  if (!status) status = __crosswarp_hipGraphAddEventWaitNode(&node, graph, NULL, 0, event);
  if (!status) status = (int)__crosswarp_build(&built, graph, 0);
  if (!status) status = __crosswarp_hipGraphLaunch(built.handle, resolved);
  __crosswarp_drop_built(&built);
  if (graph) __crosswarp_try(__crosswarp_hipGraphDestroy(graph));
  return status;
}

__CROSSWARP_API int __crosswarp_await(struct __crosswarp_lane lane, cudaEvent_t event) {
  __crosswarp_enter_lane(lane);
  const int status = __crosswarp_try(__crosswarp_hipStreamWaitEvent(lane.stream, event, 0));
  return status == cudaErrorStreamCaptureIsolation ? __crosswarp_wait_as_node(lane.stream, event) : status;
}

// Records `event`, which is made if it is null.
__CROSSWARP_API int __crosswarp_mark(cudaEvent_t *event, struct __crosswarp_lane lane) {
  __crosswarp_enter_lane(lane);
  const int status = *event ? 0 : __crosswarp_hipEventCreateWithFlags(event, cudaEventDisableTiming);
  if (!status) __crosswarp_after_event(lane.stream);
  return status ? status : __crosswarp_hipEventRecord(*event, lane.stream);
}

// Makes `lane` wait for the mark in `other`, which is set now if there is none.
__CROSSWARP_API void __crosswarp_follow(struct __crosswarp_graph_launch *launch, struct __crosswarp_lane lane,
                                        struct __crosswarp_lane other, cudaEvent_t *mark) {
  if (__crosswarp_is_same_lane(lane, other)) return;
  if (!*mark) __crosswarp_check_launch(launch, __crosswarp_mark(mark, other));
  if (*mark) __crosswarp_check_launch(launch, __crosswarp_await(lane, *mark));
}

// HIP has four hardware queues for each priority. Only these streams and that of upload.h have the lowest, so
// that a branch that has to wait holds up nothing else. The caller holds the device's lock.
__CROSSWARP_COLD int __crosswarp_open_side(struct __crosswarp_side_stream *side, int device) {
  if (side->stream) return 0;
  const int current = __crosswarp_enter_device(device), lowest = 1;
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  const int status = __crosswarp_hipStreamCreateWithPriority(&side->stream, cudaStreamNonBlocking, lowest);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  __crosswarp_enter_device(current);
  return status;
}

// For work that cannot go in the launch's own stream.
__CROSSWARP_COLD struct __crosswarp_lane __crosswarp_far_lane(struct __crosswarp_graph_launch *launch, int device) {
  struct __crosswarp_graph_device *shared = __crosswarp_get_graph_device(device);
  struct __crosswarp_side_stream *side = &shared->sides[__CROSSWARP_LANES - 2];
  __crosswarp_lock(&shared->lock);
  __crosswarp_check_launch(launch, __crosswarp_open_side(side, device));
  const struct __crosswarp_lane lane = {side->stream, device};
  side->served = side;
  __crosswarp_unlock(&shared->lock);
  return lane.stream ? lane : launch->home;
}

__CROSSWARP_COLD int __crosswarp_is_idle(cudaStream_t stream) {
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  const int status = __crosswarp_try(__crosswarp_hipStreamQuery(stream));
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  return !status;
}

// A side stream that is busy for another of the program's streams is left alone, as this launch must not wait for that.
__CROSSWARP_COLD void __crosswarp_take_side(struct __crosswarp_graph_launch *launch, int lane) {
  struct __crosswarp_graph_device *shared = __crosswarp_get_graph_device(launch->home.device);
  struct __crosswarp_side_stream *side = &shared->sides[lane - 1];
  const void *served = launch->home.stream;
  if (launch->home.stream == cudaStreamPerThread) served = __crosswarp_this_thread();
  launch->asked |= 1U << lane;
  __crosswarp_lock(&shared->lock);
  if (!__atomic_load_n(&side->is_taken, __ATOMIC_ACQUIRE) &&
      !__crosswarp_try(__crosswarp_open_side(side, launch->home.device)) &&
      (side->served == served || __crosswarp_is_idle(side->stream)))
    side->is_taken = 1, side->served = served, launch->taken[lane] = side;
  __crosswarp_unlock(&shared->lock);
}

// `trunk` is the first lane of the step's plan.
__CROSSWARP_API struct __crosswarp_lane __crosswarp_lane_of(struct __crosswarp_graph_launch *launch,
                                                            const struct __crosswarp_step *step,
                                                            struct __crosswarp_lane trunk) {
  if (step->device >= 0 && step->device != trunk.device) return __crosswarp_far_lane(launch, step->device);
  if (!step->lane || trunk.device != launch->home.device) return trunk;
  if (!(launch->asked >> step->lane & 1)) __crosswarp_take_side(launch, step->lane);
  if (launch->taken[step->lane]) trunk.stream = launch->taken[step->lane]->stream;
  return trunk;
}

__CROSSWARP_API int __crosswarp_queue_kernel(const struct __crosswarp_planned_kernel *kernel, cudaStream_t resolved) {
  const struct __crosswarp_kernel_node *launch = &kernel->launch;
  const dim3 grid = launch->grid, block = launch->block;
  cudaFunction_t handle = (cudaFunction_t)(size_t)launch->kernel;
  if (kernel->cooperative)
    return __crosswarp_hipModuleLaunchCooperativeKernel(handle, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                                        launch->shared, resolved, launch->arguments);
  return __crosswarp_hipExtModuleLaunchKernel(handle, grid.x * block.x, grid.y * block.y, grid.z * block.z, block.x,
                                              block.y, block.z, launch->shared, resolved, launch->arguments,
                                              launch->extra, NULL, NULL, 0);
}

// An event is recorded only in a stream of its own device, and HIP does not say which that is.
__CROSSWARP_COLD int __crosswarp_queue_record(struct __crosswarp_graph_launch *launch, struct __crosswarp_step *step) {
  const struct __crosswarp_lane first = step->queued_in;
  cudaEvent_t before = NULL;
  int status = __crosswarp_try(__crosswarp_hipEventRecord(step->as.event, first.stream));
  for (int device = 0; status == cudaErrorInvalidResourceHandle && device < __crosswarp_joined->device_count;
       device++) {
    if (device == first.device) continue;
    const struct __crosswarp_lane lane = __crosswarp_far_lane(launch, device);
    __crosswarp_follow(launch, lane, first, &before);
    status = __crosswarp_try(__crosswarp_mark(&step->as.event, lane));
    if (!status) step->queued_in = lane;
  }
  if (before) __crosswarp_try(__crosswarp_hipEventDestroy(before));
  return status;
}

__CROSSWARP_API void __crosswarp_queue_plan(struct __crosswarp_graph_launch *launch, struct __crosswarp_plan *plan,
                                            struct __crosswarp_lane trunk);

__CROSSWARP_API int __crosswarp_queue_step(struct __crosswarp_graph_launch *launch, struct __crosswarp_step *step) {
  const struct __crosswarp_value_operation *value = &step->as.value;
  cudaStream_t stream = step->queued_in.stream;
  __crosswarp_enter_lane(step->queued_in);
  if (step->run.handle) return __crosswarp_hipGraphLaunch(step->run.handle, stream);
  if (step->is_in_run || __crosswarp_queues_nothing(step)) return 0;
  switch (step->type) {
  case cudaGraphNodeTypeKernel: return __crosswarp_queue_kernel(&step->as.kernel, stream);
  case cudaGraphNodeTypeMemcpy: return (int)__crosswarp_queue_copy(&step->as.copy, stream);
  case cudaGraphNodeTypeMemset: return (int)__crosswarp_queue_fill(&step->as.fill, stream);
  case cudaGraphNodeTypeHost: return (int)__crosswarp_queue_on_host(stream, step->as.host.fn, step->as.host.userData);
  case cudaGraphNodeTypeWaitEvent: return __crosswarp_await(step->queued_in, step->as.event);
  case cudaGraphNodeTypeEventRecord: return __crosswarp_queue_record(launch, step);
  case cudaGraphNodeTypeGraph: __crosswarp_queue_plan(launch, step->as.child, step->queued_in); return 0;
  default:
    return (int)value->queue(stream ? stream : cudaStreamLegacy, value->address, value->value, value->flags,
                             value->size, value->wait);
  }
}

// Makes the trunk wait for the last steps of other streams.
__CROSSWARP_API void __crosswarp_join_plan(struct __crosswarp_graph_launch *launch, struct __crosswarp_plan *plan,
                                           struct __crosswarp_lane trunk) {
  struct __crosswarp_lane joined[__CROSSWARP_LANES] = {trunk, trunk, trunk, trunk};
  for (struct __crosswarp_step *step = plan->steps + plan->count; step-- != plan->steps;) {
    if (!step->follower_count && !__crosswarp_is_same_lane(step->queued_in, joined[step->lane]))
      __crosswarp_follow(launch, trunk, joined[step->lane] = step->queued_in, &step->end);
    if (step->end) __crosswarp_try(__crosswarp_hipEventDestroy(step->end)), step->end = NULL;
  }
}

__CROSSWARP_API void __crosswarp_queue_plan(struct __crosswarp_graph_launch *launch, struct __crosswarp_plan *plan,
                                            struct __crosswarp_lane trunk) {
  struct __crosswarp_step *steps = plan->steps;
  cudaEvent_t start = NULL;
  __crosswarp_count_launch(plan);
  if (plan->is_one_run && steps->run.device == trunk.device) {
    __crosswarp_check_launch(launch, __crosswarp_hipGraphLaunch(steps->run.handle, trunk.stream));
    return;
  }
  if (plan->count > 1 && !steps[1].dependency_count) __crosswarp_check_launch(launch, __crosswarp_mark(&start, trunk));
  for (struct __crosswarp_step *step = steps; step < steps + plan->count; step++) {
    step->queued_in = __crosswarp_lane_of(launch, step, trunk);
    if (!step->dependency_count) __crosswarp_follow(launch, step->queued_in, trunk, &start);
    for (size_t i = 0; i < step->dependency_count; i++) {
      struct __crosswarp_step *before = &steps[step->dependencies[i]];
      __crosswarp_follow(launch, step->queued_in, before->queued_in, &before->end);
    }
    if (!launch->error) __crosswarp_check_launch(launch, __crosswarp_queue_step(launch, step));
    if (step->is_awaited) __crosswarp_check_launch(launch, __crosswarp_mark(&step->end, step->queued_in));
  }
  __crosswarp_join_plan(launch, plan, trunk);
  if (start) __crosswarp_try(__crosswarp_hipEventDestroy(start));
}

// From HIP 6.4, a graph's own streams must not share the hardware queue of its launch, which a side stream ensures.
__CROSSWARP_COLD void __crosswarp_queue_opaque(struct __crosswarp_graph_launch *launch, struct __crosswarp_plan *plan) {
  cudaEvent_t start = NULL, end = NULL;
  int may_branch = plan->has_branches;
  for (size_t i = 0; i < plan->count; i++) may_branch |= plan->steps[i].type == cudaGraphNodeTypeGraph;
  const struct __crosswarp_lane lane = may_branch ? __crosswarp_far_lane(launch, launch->home.device) : launch->home;
  __crosswarp_follow(launch, lane, launch->home, &start);
  __crosswarp_check_launch(launch, __crosswarp_hipGraphLaunch(plan->whole.handle, lane.stream));
  __crosswarp_follow(launch, launch->home, lane, &end);
  if (start) __crosswarp_try(__crosswarp_hipEventDestroy(start));
  if (plan->whole.end) __crosswarp_try(__crosswarp_hipEventDestroy(plan->whole.end));
  plan->whole.end = end;
}
