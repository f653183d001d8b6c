// What a graph's nodes are, where HIP cannot hold it or hand it back.
#pragma once
#include <crosswarp/runtime/cudart/capture.h>
#include <crosswarp/runtime/cudart/staging.h>

__CROSSWARP_IMPORT(GraphKernelNodeGetAttribute, cudaGraphNode_t, cudaLaunchAttributeID, cudaLaunchAttributeValue *);
__CROSSWARP_IMPORT(GraphKernelNodeSetAttribute, cudaGraphNode_t, cudaLaunchAttributeID,
                   const cudaLaunchAttributeValue *);

// The driver's type for a node that waits for a value or writes one. The runtime has no name for it.
enum { __CROSSWARP_VALUE_NODE = 12 };

struct __crosswarp_value_operation {
  cudaError_t (*queue)(cudaStream_t, unsigned long long address, __UINT64_TYPE__ value, unsigned flags, size_t size,
                       int wait);
  unsigned long long address;
  __UINT64_TYPE__ value;
  unsigned flags;
  size_t size;
  int wait;
};

struct __crosswarp_node {
  unsigned long long capture; // See __crosswarp_is_node_of.
  int type;                   // Unless 0, what the node is, and HIP's does nothing and stands in for it.
  int is_stale;               // Whether HIP's node would not take the latest parameters.
  int contiguous;             // HIP has a class of node for such copies, and does not check which class it is given.
  cudaGraphNode_t real;       // The node with the event of a stand-in, only while HIP instantiates the graph.
  union {
    struct __crosswarp_hints hints;
    struct cudaMemcpy3DParms copy;
    struct cudaMemsetParams fill; // Only if it is stale.
    struct cudaMemAllocNodeParams memory;
    struct __crosswarp_value_operation value;
    cudaEvent_t event;
  } as;
};

__CROSSWARP_API struct __crosswarp_node *__crosswarp_find_node(cudaGraphNode_t node) {
  __crosswarp_any_capture(); // That forgets the nodes of a capture which HIP code has ended.
  return (struct __crosswarp_node *)__crosswarp_find(__CROSSWARP_NODE, node);
}

__CROSSWARP_API void __crosswarp_forget_node(cudaGraphNode_t node) {
  __crosswarp_forget(__CROSSWARP_NODE, node);
  __crosswarp_forget(__CROSSWARP_LENT_ARGUMENTS, node);
}

// Gives null for a node that does not stand in for one with an event.
__CROSSWARP_API struct __crosswarp_node *__crosswarp_find_event_node(cudaGraphNode_t node) {
  struct __crosswarp_node *record = __crosswarp_find_node(node);
  return record && (record->type == cudaGraphNodeTypeWaitEvent || record->type == cudaGraphNodeTypeEventRecord) ? record
                                                                                                                : NULL;
}

__CROSSWARP_API struct __crosswarp_node *__crosswarp_node_record(cudaGraphNode_t node) {
  struct __crosswarp_node fresh;
  __CROSSWARP_CLEAR(fresh);
  __crosswarp_any_capture();
  return (struct __crosswarp_node *)__crosswarp_remember(__CROSSWARP_NODE, node, __CROSSWARP_NO_DEVICE, &fresh,
                                                         sizeof fresh);
}

__CROSSWARP_API cudaError_t __crosswarp_note_copy(cudaGraphNode_t node, const struct cudaMemcpy3DParms *copy,
                                                  int contiguous) {
  struct __crosswarp_node *record = __crosswarp_node_record(node);
  if (!record) return cudaErrorMemoryAllocation;
  record->as.copy = *copy;
  record->contiguous = contiguous;
  return cudaSuccess;
}

// Gives the record of the node that a stream has just captured.
__CROSSWARP_COLD struct __crosswarp_node *__crosswarp_tip_record(const struct __crosswarp_capture *capture) {
  struct __crosswarp_node *record =
      (struct __crosswarp_node *)__crosswarp_essential(__crosswarp_node_record(capture->tips[0]));
  record->capture = capture->id + 1;
  return record;
}

// `plain` is the same copy between the corners of two boxes. HIP 7 leaks memory for each contiguous copy that it
// captures, so it is given a box there too if it will take one.
__CROSSWARP_COLD cudaError_t __crosswarp_capture_copy(const struct cudaMemcpy3DParms *copy,
                                                      struct cudaMemcpy3DParms plain, cudaStream_t resolved) {
  struct __crosswarp_capture capture;
  int contiguous = plain.extent.height == 1 && plain.extent.depth == 1;
  cudaError_t error = cudaErrorInvalidValue;
  plain.kind = cudaMemcpyDefault, plain.srcPtr.xsize = plain.dstPtr.xsize = 0;
  if (!contiguous || __crosswarp_joined->hip_version >= __CROSSWARP_HIP_7)
    error = __CROSSWARP_HIP(Memcpy3DAsync, &plain, resolved);
  contiguous &= error != cudaSuccess;
  if (contiguous)
    error = __CROSSWARP_HIP(MemcpyAsync, plain.dstPtr.ptr, plain.srcPtr.ptr, plain.extent.width, plain.kind, resolved);
  if (!error) error = __crosswarp_get_capture(&capture, resolved);
  if (error || __crosswarp_is_foreign_capture(resolved)) return error;
  __crosswarp_tip_record(&capture);
  return __crosswarp_note_copy(capture.tips[0], copy, contiguous);
}

// HIP only keeps this attribute, and would run the kernel as an ordinary one.
__CROSSWARP_COLD cudaError_t __crosswarp_set_cooperative(cudaGraphNode_t kernel, int is_cooperative) {
  cudaLaunchAttributeValue value;
  __CROSSWARP_CLEAR(value);
  value.cooperative = is_cooperative;
  return __CROSSWARP_HIP(GraphKernelNodeSetAttribute, kernel, cudaLaunchAttributeCooperative, &value);
}

// Marks the kernel that a stream has just captured.
__CROSSWARP_COLD cudaError_t __crosswarp_note_cooperative(cudaStream_t resolved) {
  struct __crosswarp_capture capture;
  const cudaError_t error = __crosswarp_get_capture(&capture, resolved);
  return error ? error : __crosswarp_set_cooperative(capture.tips[0], 1);
}

__CROSSWARP_COLD int __crosswarp_is_cooperative(cudaGraphNode_t kernel) {
  cudaLaunchAttributeValue value;
  __CROSSWARP_CLEAR(value);
  return !__CROSSWARP_PROBE(GraphKernelNodeGetAttribute, kernel, cudaLaunchAttributeCooperative, &value) &&
         value.cooperative;
}

__CROSSWARP_API void __crosswarp_do_nothing(void *unused) { (void)unused; }

// What a stand-in for an event or a value does if HIP itself runs the graph.
__CROSSWARP_COLD void __crosswarp_miss_node(void *unused) {
  (void)unused;
  __crosswarp_dprintf(2, "crosswarp: HIP has run a graph with an external event or a stream value, and left that out. "
                         "End its capture, instantiate it and launch it with CUDA's functions.\n");
  __atomic_store_n(&__crosswarp_joined->sticky_error, cudaErrorLaunchFailure, __ATOMIC_RELAXED);
}

// Captures a host function, and gives the record that is to say what it stands in for.
__CROSSWARP_COLD cudaError_t __crosswarp_capture_stand_in(struct __crosswarp_node **record,
                                                          struct __crosswarp_capture *capture, cudaHostFn_t function,
                                                          cudaStream_t resolved) {
  if (__crosswarp_is_foreign_capture(resolved)) {
    __crosswarp_dprintf(2, "crosswarp: a capture that HIP code began can't hold a stream value, or free the allocation "
                           "of a graph that CUDA code made\n");
    return cudaErrorNotSupported;
  }
  cudaError_t error = __CROSSWARP_HIP(LaunchHostFunc, resolved, function, NULL);
  if (!error) error = __crosswarp_get_capture(capture, resolved);
  if (!error) *record = __crosswarp_tip_record(capture);
  return error;
}

__CROSSWARP_COLD cudaError_t __crosswarp_capture_value(const struct __crosswarp_value_operation *operation,
                                                       cudaStream_t resolved) {
  struct __crosswarp_capture capture;
  struct __crosswarp_node *record = NULL;
  const cudaError_t error = __crosswarp_capture_stand_in(&record, &capture, __crosswarp_miss_node, resolved);
  if (record) record->type = __CROSSWARP_VALUE_NODE, record->as.value = *operation;
  return error;
}
