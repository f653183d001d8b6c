// Executable graphs: instantiating, updating and launching them.
#pragma once
#include <crosswarp/runtime/cudart/graph_nodes.h>
#include <crosswarp/runtime/cudart/graph_queue.h>

// Two executables of one graph would share the memory of its allocation nodes.
__CROSSWARP_API int __crosswarp_has_executable(cudaGraph_t graph) {
  cudaGraphExec_t latest = __crosswarp_graph_record(graph)->executable;
  return __crosswarp_find(__CROSSWARP_EXECUTABLE, latest) && latest->source == graph;
}

// An executable graph ends with the context of its first kernel, or else with the current one.
__CROSSWARP_API int __crosswarp_owner_of_plan(const struct __crosswarp_plan *plan) {
  for (const struct __crosswarp_step *step = plan->steps; step < plan->steps + plan->count; step++) {
    if (step->type != cudaGraphNodeTypeKernel) continue;
    const struct __crosswarp_function *function =
        (const struct __crosswarp_function *)__crosswarp_find(__CROSSWARP_KERNEL, step->as.kernel.launch.kernel);
    const struct CUctx_st *context = function ? __crosswarp_owner_of(__CROSSWARP_MODULE, function->module) : NULL;
    if (context) return __crosswarp_number_of(context);
  }
  return __crosswarp_current_owner();
}

__CROSSWARP_API cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                                          unsigned long long flags __CROSSWARP_DEFAULT(0)) {
  const unsigned long long known = cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagUseNodePriority;
  struct CUgraphExec_st made;
  if (flags & cudaGraphInstantiateFlagDeviceLaunch) return __crosswarp_fail(cudaErrorNotSupported);
  if (!executable || flags & ~known) return __crosswarp_invalid();
  __CROSSWARP_CLEAR(made);
  cudaError_t error = __crosswarp_ready();
  if (!error) error = __crosswarp_make_plan(&made.plan, graph);
  if (!error && made.plan->has_memory_nodes && __crosswarp_has_executable(graph)) error = cudaErrorNotSupported;
  if (!error) error = __crosswarp_finish_plan(made.plan, graph, flags);
  if (error) return __crosswarp_destroy_plan(made.plan), __crosswarp_fail(error);
  made.flags = flags, made.source = graph;
  *executable = (cudaGraphExec_t)__crosswarp_essential(
      __crosswarp_remember(__CROSSWARP_EXECUTABLE, NULL, __crosswarp_owner_of_plan(made.plan), &made, sizeof made));
  if (made.plan->has_memory_nodes) __crosswarp_graph_record(graph)->executable = *executable;
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                                 unsigned long long flags __CROSSWARP_DEFAULT(0)) {
  return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

__CROSSWARP_COLD void __crosswarp_upload_plan(struct __crosswarp_plan *plan) {
  if (!plan || plan->is_opaque) return;
  __crosswarp_build_runs(plan);
  for (size_t i = 0; i < plan->count; i++) __crosswarp_upload_plan(__crosswarp_inner_plan(&plan->steps[i]));
}

__CROSSWARP_API cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
  int device = 0;
  cudaError_t error = __crosswarp_check_executable(executable);
  if (!error) error = __CROSSWARP_HIP(StreamGetDevice, __crosswarp_stream(stream), &device);
  if (error) return __crosswarp_fail(error);
  __crosswarp_lock(&executable->lock);
  __crosswarp_upload_plan(executable->plan);
  __crosswarp_unlock(&executable->lock);
  return cudaSuccess;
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
  const cudaError_t error = flags ? __crosswarp_check_executable(executable) : cudaErrorInvalidValue;
  if (!error) *flags = executable->flags;
  return __crosswarp_result(error);
}

// Notes which blocks a launch leaves allocated. One that an earlier launch left so is an error, unless it may be freed.
__CROSSWARP_COLD cudaError_t __crosswarp_count_allocations(const struct __crosswarp_plan *plan, int may_free) {
  const struct __crosswarp_step *end = plan->steps + plan->count, *step;
  for (step = plan->steps; step < end && !may_free; step++)
    if (step->type == cudaGraphNodeTypeMemAlloc && step->as.block &&
        __atomic_load_n(&step->as.block->is_allocated, __ATOMIC_RELAXED))
      return cudaErrorInvalidValue;
  for (step = plan->steps; step < end; step++) {
    const int allocates = step->type == cudaGraphNodeTypeMemAlloc;
    struct __crosswarp_block *block = allocates || step->type == cudaGraphNodeTypeMemFree ? step->as.block : NULL;
    if (!block || __atomic_exchange_n(&block->is_allocated, allocates, __ATOMIC_RELAXED) == allocates) continue;
    if (allocates)
      __crosswarp_add_references(block->object, 1);
    else
      __crosswarp_drop_reference(block->object);
  }
  return cudaSuccess;
}

__CROSSWARP_COLD void __crosswarp_gather_holds(struct __crosswarp_hold **holds, const struct __crosswarp_plan *plan) {
  __crosswarp_share_holds(holds, plan->holds);
  for (const struct __crosswarp_step *step = plan->steps; step < plan->steps + plan->count; step++) {
    if (step->holds) __crosswarp_share_holds(holds, step->holds);
    if (step->type == cudaGraphNodeTypeGraph) __crosswarp_gather_holds(holds, step->as.child);
  }
}

__CROSSWARP_API void __crosswarp_end_needs(void *holds) { __crosswarp_drop_holds((struct __crosswarp_hold *)holds); }

// A launch keeps its user objects and its memory until a host function at its end lets go of them.
__CROSSWARP_API cudaError_t __crosswarp_keep_needs(cudaGraphExec_t executable, cudaStream_t resolved) {
  if (!executable->has_gathered_needs) {
    struct __crosswarp_hold *holds = NULL;
    __crosswarp_gather_holds(&holds, executable->plan);
    executable->needs = holds ? __crosswarp_new_object(holds, __crosswarp_end_needs, 1) : NULL;
    executable->has_gathered_needs = 1;
  }
  if (!executable->needs) return cudaSuccess;
  __crosswarp_add_references(executable->needs, 1);
  return __crosswarp_queue_on_host(resolved, __crosswarp_drop_reference, executable->needs);
}

// No other thread could record an event in this one's own stream.
__CROSSWARP_API int __crosswarp_mark_end(cudaGraphExec_t executable, struct __crosswarp_lane home) {
  if (!executable->end || __crosswarp_joined->hip_version < __CROSSWARP_HIP_7 || home.stream == cudaStreamPerThread ||
      __crosswarp_any_capture())
    return __crosswarp_mark(&executable->end, home);
  __crosswarp_replace_deferred(executable->end, executable->end, home.stream, home.device);
  return 0;
}

// Each launch comes after the one before it, in whichever stream that was.
__CROSSWARP_API cudaError_t __crosswarp_launch_graph(cudaGraphExec_t executable, struct __crosswarp_lane home) {
  struct __crosswarp_plan *plan = executable->plan;
  struct __crosswarp_graph_launch launch = {home, {NULL}, 0, cudaSuccess};
  const int is_in_order = home.stream != cudaStreamPerThread && __crosswarp_is_same_lane(home, executable->ended_in);
  if (!is_in_order || __atomic_load_n(&__crosswarp_joined->deferred.event, __ATOMIC_RELAXED) != executable->end)
    __crosswarp_flush_deferred();
  if (executable->end && !is_in_order) __crosswarp_check_launch(&launch, __crosswarp_await(home, executable->end));
  if (!launch.error && plan->has_memory_nodes)
    launch.error = __crosswarp_count_allocations(plan, executable->flags & cudaGraphInstantiateFlagAutoFreeOnLaunch);
  if (launch.error) return launch.error;
  __crosswarp_enter_lane(home);
  if (plan->is_opaque)
    __crosswarp_queue_opaque(&launch, plan);
  else
    __crosswarp_queue_plan(&launch, plan, home);
  for (int lane = 1; lane < __CROSSWARP_LANES; lane++)
    if (launch.taken[lane]) __atomic_store_n(&launch.taken[lane]->is_taken, 0, __ATOMIC_RELEASE);
  if (executable->end && executable->ended_in.device != home.device)
    __crosswarp_try(__crosswarp_hipEventDestroy(executable->end)), executable->end = NULL;
  executable->ended_in = home;
  __crosswarp_check_launch(&launch, __crosswarp_mark_end(executable, home));
  __crosswarp_check_launch(&launch, (int)__crosswarp_keep_needs(executable, home.stream));
  return launch.error;
}

__CROSSWARP_API cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  struct __crosswarp_lane home = {__crosswarp_stream(stream), 0};
  cudaError_t error = __crosswarp_refuse_capture(home.stream);
  if (!error) error = __crosswarp_may_queue(home.stream);
  if (!error) error = __crosswarp_check_executable(executable);
  if (error) return __crosswarp_fail(error);
  const struct __crosswarp_lane caller = {NULL,
                                          __crosswarp_joined->device_count > 1 ? __crosswarp_current_device() : 0};
  error = __crosswarp_translate(__crosswarp_hipStreamGetDevice(home.stream, &home.device));
  if (error) return __crosswarp_fail(error);
  __crosswarp_lock(&executable->lock);
  error = __crosswarp_launch_graph(executable, home);
  __crosswarp_unlock(&executable->lock);
  __crosswarp_enter_lane(caller);
  return __crosswarp_result(error ? error : __crosswarp_finish_launch(home.stream));
}

__CROSSWARP_API cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                                cudaGraphExecUpdateResultInfo *outcome) {
  struct __crosswarp_plan *plan = NULL;
  if (!outcome) return __crosswarp_invalid();
  __CROSSWARP_CLEAR(*outcome);
  outcome->result = cudaGraphExecUpdateError;
  cudaError_t error = __crosswarp_check_executable(executable);
  if (!error) error = __crosswarp_make_plan(&plan, graph);
  if (!error) __crosswarp_match_plans(outcome, executable->plan, plan);
  if (!error && !outcome->result && __crosswarp_finish_plan(plan, graph, executable->flags))
    outcome->result = cudaGraphExecUpdateErrorNotSupported;
  if (!error && outcome->result) error = cudaErrorGraphExecUpdateFailure;
  __crosswarp_destroy_plan(error ? plan : executable->plan);
  if (!error) executable->plan = plan, __crosswarp_forget_needs(executable);
  return __crosswarp_result(error);
}

__CROSSWARP_API void __crosswarp_end_executable(cudaGraphExec_t executable) {
  __crosswarp_destroy_plan(executable->plan);
  __crosswarp_forget_needs(executable);
  if (!executable->end) return;
  __crosswarp_cancel_deferred(executable->end);
  __crosswarp_try(__crosswarp_hipEventDestroy(executable->end));
}

__CROSSWARP_API cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  const cudaError_t error = __crosswarp_present();
  void *record = error ? NULL : __crosswarp_unlink(__CROSSWARP_EXECUTABLE, executable);
  if (!record) return __crosswarp_fail(error ? error : cudaErrorInvalidValue);
  __crosswarp_end_executable(executable);
  __crosswarp_free(record);
  return __crosswarp_result(__crosswarp_sticky_error());
}

__CROSSWARP_API int __crosswarp_is_executable_of(const struct __crosswarp_record *record, const void *context) {
  return record->kind == __CROSSWARP_EXECUTABLE && __crosswarp_is_owned_by(record, context);
}

__CROSSWARP_API int __crosswarp_is_block_of(const struct __crosswarp_record *record, const void *context) {
  return record->kind == __CROSSWARP_GRAPH_MEMORY && __crosswarp_is_owned_by(record, context);
}

// Ends a context's executable graphs and frees the memory of its allocation nodes. Its work has finished.
__CROSSWARP_COLD void __crosswarp_end_graphs(const struct CUctx_st *context) {
  struct __crosswarp_record *records = __crosswarp_take_all(__crosswarp_is_executable_of, context), *at;
  for (at = records; at; at = at->next) __crosswarp_end_executable((cudaGraphExec_t)(void *)(at + 1));
  __crosswarp_free_records(records);
  __crosswarp_release_landed_graphs();
  records = __crosswarp_take_all(__crosswarp_is_block_of, context);
  for (at = records; at; at = at->next) __crosswarp_take_memory_away(*(struct __crosswarp_block **)(void *)(at + 1));
  __crosswarp_free_records(records);
  if (__crosswarp_find_graph_device(context->device)) __crosswarp_trim_graph_memory(context->device);
}

// Only kernels, copies and fills can be disabled.
__CROSSWARP_API cudaError_t __crosswarp_find_switch(struct __crosswarp_edit *edit) {
  const cudaError_t error = __crosswarp_locate_step(edit);
  return error || edit->step->type <= cudaGraphNodeTypeMemset ? error : cudaErrorInvalidValue;
}

__CROSSWARP_API cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                    unsigned int enabled) {
  struct __crosswarp_edit edit = __crosswarp_updating(executable, node);
  cudaError_t error = __crosswarp_find_switch(&edit);
  if (error || edit.step->is_disabled == !enabled) return __crosswarp_result(error);
  error = __crosswarp_open_step(&edit);
  if (!error) edit.step->is_disabled = !enabled;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                    unsigned int *enabled) {
  struct __crosswarp_edit edit = __crosswarp_updating(executable, node);
  const cudaError_t error = enabled ? __crosswarp_find_switch(&edit) : cudaErrorInvalidValue;
  if (!error) *enabled = !edit.step->is_disabled;
  return __crosswarp_result(error);
}
