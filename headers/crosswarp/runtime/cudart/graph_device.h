// What the graphs of one device share: streams for their branches, and memory.
#pragma once
#include <crosswarp/runtime/cudart/graph_holds.h>

// A launch has this many lanes for its branches. The first is the program's stream.
enum { __CROSSWARP_LANES = 4 };

// Device memory of an allocation node, or pinned memory through which a node copies pageable memory.
struct __crosswarp_block {
  struct __crosswarp_block *next;
  void *address; // Null once its context has ended.
  size_t size;
  int device, is_pinned;
  cudaUserObject_t object; // Counts its users. This and the rest are for device memory.
  cudaGraph_t owner;
  cudaGraphNode_t freed_by; // The owner's node that frees its latest allocation.
  int is_freed_elsewhere;
  int is_allocated; // Whether it still is after the launches so far, which counts as a user.
};

struct __crosswarp_side_stream {
  cudaStream_t stream;
  const void *served; // The program's stream whose launch used it last.
  int is_taken;       // By a launch that is being queued.
};

struct __crosswarp_graph_device {
  int lock, blocks_lock; // The second guards the two lists, and is never held during a call of HIP.
  struct __crosswarp_side_stream sides[__CROSSWARP_LANES - 1];
  cudaMemPool_t pool;
  struct __crosswarp_block *unused[2]; // By `is_pinned`.
};

__CROSSWARP_API struct __crosswarp_graph_device *__crosswarp_find_graph_device(int device) {
  return (struct __crosswarp_graph_device *)__crosswarp_find(__CROSSWARP_GRAPH_DEVICE, __crosswarp_device_key(device));
}

__CROSSWARP_API struct __crosswarp_graph_device *__crosswarp_get_graph_device(int device) {
  struct __crosswarp_graph_device fresh, *found = __crosswarp_find_graph_device(device);
  if (found) return found;
  __CROSSWARP_CLEAR(fresh);
  return (struct __crosswarp_graph_device *)__crosswarp_essential(__crosswarp_remember(
      __CROSSWARP_GRAPH_DEVICE, __crosswarp_device_key(device), __CROSSWARP_NO_DEVICE, &fresh, sizeof fresh));
}

// This may run as a host function, which must not call HIP. So the block only joins a list.
__CROSSWARP_API void __crosswarp_retire_block(void *unused) {
  struct __crosswarp_block *block = (struct __crosswarp_block *)unused;
  struct __crosswarp_graph_device *shared = __crosswarp_get_graph_device(block->device);
  __crosswarp_lock(&shared->blocks_lock);
  block->next = shared->unused[block->is_pinned];
  shared->unused[block->is_pinned] = block;
  __crosswarp_unlock(&shared->blocks_lock);
}

// Takes an unused block of that size, or of any if it is 0.
__CROSSWARP_API struct __crosswarp_block *__crosswarp_take_block(struct __crosswarp_graph_device *shared, int is_pinned,
                                                                 size_t size) {
  __crosswarp_lock(&shared->blocks_lock);
  struct __crosswarp_block **link = &shared->unused[is_pinned];
  while (*link && size && (*link)->size != size) link = &(*link)->next;
  struct __crosswarp_block *block = *link;
  if (block) *link = block->next;
  __crosswarp_unlock(&shared->blocks_lock);
  return block;
}

// Gives a block with no memory yet.
__CROSSWARP_API struct __crosswarp_block *__crosswarp_new_block(int device, int is_pinned, size_t size) {
  struct __crosswarp_block *block = (struct __crosswarp_block *)__builtin_calloc(1, sizeof *block);
  if (!block) return NULL;
  block->device = device, block->is_pinned = is_pinned, block->size = size;
  return block;
}

// Gives the block of an allocation node, or null for any other address.
__CROSSWARP_API struct __crosswarp_block *__crosswarp_block_at(const void *address) {
  struct __crosswarp_block **found = (struct __crosswarp_block **)__crosswarp_find(__CROSSWARP_GRAPH_MEMORY, address);
  return found ? *found : NULL;
}

// cudaFree of what a launch has left allocated.
__CROSSWARP_COLD cudaError_t __crosswarp_free_block(struct __crosswarp_block *block) {
  if (!__atomic_exchange_n(&block->is_allocated, 0, __ATOMIC_RELAXED)) return cudaErrorInvalidValue;
  const int current = __crosswarp_enter_device(block->device);
  const cudaError_t error = __crosswarp_outcome(__crosswarp_hipDeviceSynchronize());
  __crosswarp_enter_device(current);
  if (error)
    __atomic_store_n(&block->is_allocated, 1, __ATOMIC_RELAXED);
  else
    __crosswarp_drop_references(block->object, 1);
  return error;
}
