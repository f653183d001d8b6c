// Making a graph's plan, and comparing two plans for an update.
#pragma once
#include <crosswarp/runtime/cudart/graph_runs.h>

__CROSSWARP_LIBC(void, qsort, void *, size_t, size_t, int (*)(const void *, const void *));

struct CUgraphExec_st {
  struct __crosswarp_plan *plan;
  unsigned long long flags;
  cudaGraph_t source;
  int lock;
  // Holds all that the plan holds, for launches in flight. It is null if there is nothing, or not gathered yet.
  cudaUserObject_t needs;
  int has_gathered_needs;
  cudaEvent_t end; // Of the latest launch.
  struct __crosswarp_lane ended_in;
};

__CROSSWARP_API void __crosswarp_forget_needs(cudaGraphExec_t executable) {
  if (executable->needs) __crosswarp_drop_reference(executable->needs);
  executable->needs = NULL, executable->has_gathered_needs = 0;
}

__CROSSWARP_API struct __crosswarp_plan *__crosswarp_inner_plan(const struct __crosswarp_step *step) {
  return step->type == cudaGraphNodeTypeGraph ? step->as.child : NULL;
}

__CROSSWARP_COLD void __crosswarp_destroy_plan(struct __crosswarp_plan *plan) {
  if (!plan) return;
  __crosswarp_drop_runs(plan);
  __crosswarp_drop_built(&plan->whole);
  for (size_t i = 0; i < plan->count; i++) {
    __crosswarp_destroy_plan(__crosswarp_inner_plan(&plan->steps[i]));
    __crosswarp_drop_holds(plan->steps[i].holds);
  }
  if (plan->store) __crosswarp_try(__crosswarp_hipGraphDestroy(plan->store));
  __crosswarp_drop_holds(plan->holds);
  __crosswarp_free(plan->steps);
  __crosswarp_free(plan->edges);
  __crosswarp_free(plan);
}

// Where each node's step is in a plan, by open addressing. A slot holds that place plus one, and some are always empty.
struct __crosswarp_step_index {
  size_t *slots, size;
};

__CROSSWARP_API size_t *__crosswarp_slot_of(struct __crosswarp_step_index index, const struct __crosswarp_plan *plan,
                                            cudaGraphNode_t node) {
  size_t at = __crosswarp_bucket(node, index.size);
  while (index.slots[at] && plan->steps[index.slots[at] - 1].node != node) at = (at + 1) % index.size;
  return &index.slots[at];
}

__CROSSWARP_API int __crosswarp_compare_places(const void *one, const void *other) {
  const size_t first = *(const size_t *)one, second = *(const size_t *)other;
  return (first > second) - (first < second);
}

// Writes the places of a step's dependencies to `places`, and adds it to the index. `nodes` has room for them.
__CROSSWARP_COLD cudaError_t __crosswarp_link_step(struct __crosswarp_plan *plan, struct __crosswarp_step *step,
                                                   struct __crosswarp_step_index index, size_t *places,
                                                   cudaGraphNode_t *nodes) {
  step->dependencies = places;
  if (step->dependency_count) __crosswarp_hipGraphNodeGetDependencies(step->node, nodes, &step->dependency_count);
  for (size_t i = 0; i < step->dependency_count; i++) {
    const size_t slot = *__crosswarp_slot_of(index, plan, nodes[i]);
    if (!slot) return cudaErrorInvalidValue;
    places[i] = slot - 1;
    plan->steps[places[i]].follower = step, plan->steps[places[i]].follower_count++;
  }
  __crosswarp_qsort(places, step->dependency_count, sizeof *places, __crosswarp_compare_places);
  *__crosswarp_slot_of(index, plan, step->node) = (size_t)(step - plan->steps) + 1;
  return cudaSuccess;
}

// HIP lists each node after its dependencies.
__CROSSWARP_COLD cudaError_t __crosswarp_lay_out_steps(struct __crosswarp_plan *plan, cudaGraphNode_t *nodes) {
  size_t count = 0, edges = 0;
  while (nodes[count]) count++;
  plan->steps = (struct __crosswarp_step *)__builtin_calloc(count + 1, sizeof *plan->steps);
  if (!plan->steps) return cudaErrorMemoryAllocation;
  for (struct __crosswarp_step *step = plan->steps; plan->count < count; step++) {
    step->node = nodes[plan->count++], step->device = __CROSSWARP_NO_DEVICE;
    step->type = (int)__crosswarp_node_type(step->node);
    __crosswarp_hipGraphNodeGetDependencies(step->node, NULL, &step->dependency_count);
    edges += step->dependency_count;
  }
  plan->edges = (size_t *)__builtin_calloc(edges + 1, sizeof(size_t));
  struct __crosswarp_step_index index = {NULL, 1};
  while (index.size < 2 * count) index.size *= 2;
  index.slots = (size_t *)__builtin_calloc(index.size, sizeof(size_t));
  cudaError_t error = plan->edges && index.slots ? cudaSuccess : cudaErrorMemoryAllocation;
  for (size_t i = 0, used = 0; i < count && !error; used += plan->steps[i++].dependency_count)
    error = __crosswarp_link_step(plan, &plan->steps[i], index, plan->edges + used, nodes);
  __crosswarp_free(index.slots);
  return error;
}

// A step goes on in the first lane that ends in one of its dependencies. Other steps take turns at the lanes, and
// pass over that of their first dependency, in which another branch has gone on.
__CROSSWARP_COLD void __crosswarp_assign_lanes(struct __crosswarp_plan *plan) {
  size_t tails[__CROSSWARP_LANES] = {0};
  unsigned turn = 0;
  for (size_t i = 0; i < plan->count; i++) {
    struct __crosswarp_step *step = &plan->steps[i];
    step->lane = __CROSSWARP_LANES;
    for (size_t j = 0; j < step->dependency_count; j++) {
      const int lane = plan->steps[step->dependencies[j]].lane;
      if (tails[lane] == step->dependencies[j] && lane < step->lane) step->lane = lane;
    }
    if (step->lane == __CROSSWARP_LANES) {
      turn += step->dependency_count && plan->steps[*step->dependencies].lane == (int)(turn % __CROSSWARP_LANES);
      step->lane = (int)(turn++ % __CROSSWARP_LANES);
    }
    for (size_t j = 0; j < step->dependency_count; j++)
      plan->steps[step->dependencies[j]].is_awaited |= plan->steps[step->dependencies[j]].lane != step->lane;
    tails[step->lane] = i;
    plan->has_branches |= step->lane != 0;
  }
}

// The caller destroys the plan, also after a failure.
__CROSSWARP_COLD cudaError_t __crosswarp_make_plan(struct __crosswarp_plan **made, cudaGraph_t graph) {
  struct __crosswarp_plan *plan = *made = (struct __crosswarp_plan *)__builtin_calloc(1, sizeof *plan);
  if (!plan) return cudaErrorMemoryAllocation;
  cudaGraphNode_t *nodes = __crosswarp_list_nodes(graph);
  cudaError_t error = nodes ? __crosswarp_lay_out_steps(plan, nodes) : cudaErrorInvalidValue;
  __crosswarp_free((void *)nodes);
  for (size_t i = 0; i < plan->count && !error; i++) {
    struct __crosswarp_step *step = &plan->steps[i];
    if (step->dependency_count) step->device = plan->steps[step->dependencies[0]].device;
    if (step->type != cudaGraphNodeTypeGraph) {
      error = __crosswarp_read_step(plan, step);
    } else if (!(error = __crosswarp_make_plan(&step->as.child, __crosswarp_child_of(step->node)))) {
      plan->is_opaque |= step->as.child->is_opaque, plan->is_beyond_hip |= step->as.child->is_beyond_hip;
    }
    if (__crosswarp_joined->device_count == 1) step->device = 0;
  }
  if (error) return error;
  __crosswarp_assign_lanes(plan);
  __crosswarp_share_holds(&plan->holds, __crosswarp_holds_of(graph));
  return cudaSuccess;
}

__CROSSWARP_COLD cudaError_t __crosswarp_refuse_opaque(const char *what) {
  __crosswarp_dprintf(
      2,
      "crosswarp: a graph in which a HIP library has captured a copy or an allocation can't %s. Capture "
      "that library's calls in a graph of their own.\n",
      what);
  return cudaErrorNotSupported;
}

// Puts a real node before a stand-in for one with an event.
__CROSSWARP_COLD cudaError_t __crosswarp_add_real_event(cudaGraph_t graph, cudaGraphNode_t node,
                                                        struct __crosswarp_node *stand_in) {
  size_t count = 0;
  __crosswarp_hipGraphNodeGetDependencies(node, NULL, &count);
  cudaGraphNode_t *before = (cudaGraphNode_t *)__builtin_calloc(count + 1, sizeof(cudaGraphNode_t));
  if (!before) return cudaErrorMemoryAllocation;
  if (count) __crosswarp_hipGraphNodeGetDependencies(node, before, &count);
  const cudaError_t error =
      stand_in->type == cudaGraphNodeTypeWaitEvent
          ? __CROSSWARP_HIP(GraphAddEventWaitNode, &stand_in->real, graph, before, count, stand_in->as.event)
          : __CROSSWARP_HIP(GraphAddEventRecordNode, &stand_in->real, graph, before, count, stand_in->as.event);
  __crosswarp_free((void *)before);
  return error ? error : __crosswarp_change_edge(graph, stand_in->real, node, 1);
}

// Adds such nodes throughout a graph that HIP is to run, or takes them out again.
__CROSSWARP_COLD cudaError_t __crosswarp_show_events(cudaGraph_t graph, int show) {
  cudaGraphNode_t *nodes = __crosswarp_list_nodes(graph);
  cudaError_t error = nodes ? cudaSuccess : cudaErrorMemoryAllocation;
  for (size_t i = 0; !error && nodes[i]; i++) {
    struct __crosswarp_node *stand_in = __crosswarp_find_event_node(nodes[i]);
    cudaGraph_t child = __crosswarp_child_of(nodes[i]);
    if (child) error = __crosswarp_show_events(child, show);
    const struct cudaHostNodeParams host = {show ? __crosswarp_do_nothing : __crosswarp_miss_node, NULL};
    if (stand_in) __crosswarp_try(__crosswarp_hipGraphHostNodeSetParams(nodes[i], &host));
    if (stand_in && show) error = __crosswarp_add_real_event(graph, nodes[i], stand_in);
    if (stand_in && !show && stand_in->real)
      error = __CROSSWARP_HIP(GraphDestroyNode, stand_in->real), stand_in->real = NULL;
  }
  __crosswarp_free((void *)nodes);
  return error;
}

// Leaves a plan that is opaque to HIP.
__CROSSWARP_COLD cudaError_t __crosswarp_finish_plan(struct __crosswarp_plan *plan, cudaGraph_t graph,
                                                     unsigned long long flags) {
  if (!plan->is_opaque) return cudaSuccess;
  if (plan->is_beyond_hip)
    return __crosswarp_refuse_opaque("also hold cooperative kernels, stream values, pitched fills or disabled nodes");
  cudaError_t error = __crosswarp_show_events(graph, 1);
  if (!error) error = __crosswarp_build(&plan->whole, graph, flags & cudaGraphInstantiateFlagAutoFreeOnLaunch);
  const cudaError_t hiding = __crosswarp_show_events(graph, 0);
  return error ? error : hiding;
}

// Gives null if it is in neither the plan nor its children. Programs tend to change nodes in their order.
__CROSSWARP_COLD struct __crosswarp_step *__crosswarp_find_step(struct __crosswarp_plan **plan, cudaGraphNode_t node) {
  struct __crosswarp_plan *outer = *plan;
  for (size_t i = 0, place = outer->last_found; i < outer->count; i++, place = place + 1 < outer->count ? place + 1 : 0)
    if (outer->steps[place].node == node) return &outer->steps[outer->last_found = place];
  for (size_t i = 0; i < outer->count; i++) {
    *plan = __crosswarp_inner_plan(&outer->steps[i]);
    struct __crosswarp_step *found = *plan ? __crosswarp_find_step(plan, node) : NULL;
    if (found) return found;
  }
  return NULL;
}

__CROSSWARP_API enum cudaGraphExecUpdateResult __crosswarp_compare_steps(const struct __crosswarp_step *old,
                                                                         const struct __crosswarp_step *step) {
  if (old->type != step->type) return cudaGraphExecUpdateErrorNodeTypeChanged;
  if (old->dependency_count != step->dependency_count ||
      __builtin_memcmp(old->dependencies, step->dependencies, step->dependency_count * sizeof(size_t)) != 0)
    return cudaGraphExecUpdateErrorTopologyChanged;
  return step->type == cudaGraphNodeTypeKernel && old->as.kernel.cooperative != step->as.kernel.cooperative
             ? cudaGraphExecUpdateErrorAttributesChanged
             : cudaGraphExecUpdateSuccess;
}

// Checks that `plan` may replace `old`. Its steps then take the old ones' names, and stay disabled if those were.
__CROSSWARP_COLD void __crosswarp_match_plans(cudaGraphExecUpdateResultInfo *outcome,
                                              const struct __crosswarp_plan *old, struct __crosswarp_plan *plan) {
  outcome->result = old->count == plan->count ? cudaGraphExecUpdateSuccess : cudaGraphExecUpdateErrorTopologyChanged;
  for (size_t i = 0; i < plan->count && !outcome->result; i++) {
    struct __crosswarp_step *step = &plan->steps[i];
    outcome->result = __crosswarp_compare_steps(&old->steps[i], step);
    if (!outcome->result && step->type == cudaGraphNodeTypeGraph) {
      __crosswarp_match_plans(outcome, old->steps[i].as.child, step->as.child);
      plan->is_beyond_hip |= step->as.child->is_beyond_hip;
    }
    if (outcome->result) outcome->errorNode = step->node;
    step->node = old->steps[i].node;
    plan->is_beyond_hip |= step->is_disabled = old->steps[i].is_disabled;
  }
}
