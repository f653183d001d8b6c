// Lends each running block an area of global memory for the shared variables that don't fit the LDS.
#include "intrinsics/device/wave.h"

typedef __attribute__((address_space(1))) unsigned Lock;

static SHARED unsigned borrowed_area, living_threads;

// The runtime lets no more blocks run than there are areas. Only after a failure, which keeps its area, may none be
// free. The waiting wave then ends, and leaves the block's others an area that exists.
unsigned __crosswarp_borrow_area(Lock *locks, unsigned count) {
  if ((__crosswarp_thread_index(0) | __crosswarp_thread_index(1) | __crosswarp_thread_index(2)) == 0) {
    unsigned area = (__crosswarp_block_index(0) + __crosswarp_block_index(1) * __crosswarp_grid_size(0)) % count;
    __scoped_atomic_store_n(&borrowed_area, area, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
    living_threads = __crosswarp_block_size(0) * __crosswarp_block_size(1) * __crosswarp_block_size(2);
    while (__scoped_atomic_exchange_n(&locks[area], 1, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE))
      area = (area + 1) % count;
    borrowed_area = area;
  }
  __crosswarp_sync_block();
  return __builtin_amdgcn_readfirstlane(borrowed_area);
}

// The last thread's release also writes back the block's stores, which must not land on those of the next borrower.
void __crosswarp_return_area(Lock *locks, unsigned area) {
  if (__scoped_atomic_fetch_sub(&living_threads, 1, __ATOMIC_ACQ_REL, __MEMORY_SCOPE_WRKGRP) == 1)
    __scoped_atomic_store_n(&locks[area], 0, __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
}

unsigned __crosswarp_borrowed_area(void) { return __builtin_amdgcn_readfirstlane(borrowed_area); }
