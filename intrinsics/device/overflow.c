// Lends each running block an area of global memory, for the shared variables that don't fit the LDS or the local ones
// that don't fit the scratch.
#include "headers/crosswarp/runtime/layouts/launch_layout.h"
#include "intrinsics/device/wave.h"

typedef __attribute__((address_space(1))) unsigned Lock;
typedef __attribute__((address_space(1))) char Byte;
typedef struct {
  unsigned area, living_threads;
} Loan;
typedef __attribute__((address_space(3))) Loan SharedLoan;

static SHARED Loan for_shared, for_locals;

static unsigned threads_in_block(void) {
  return __crosswarp_block_size(0) * __crosswarp_block_size(1) * __crosswarp_block_size(2);
}

// A block waits while no area is free. After a failure, which keeps its area, that may be for ever. The waiting wave
// then ends, and leaves the block's others an area that exists.
__attribute__((always_inline)) static void borrow(SharedLoan *loan, Lock *locks, unsigned count) {
  if ((__crosswarp_thread_index(0) | __crosswarp_thread_index(1) | __crosswarp_thread_index(2)) == 0) {
    unsigned area = (__crosswarp_block_index(0) + __crosswarp_block_index(1) * __crosswarp_grid_size(0)) % count;
    __scoped_atomic_store_n(&loan->area, area, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
    loan->living_threads = threads_in_block();
    while (__scoped_atomic_exchange_n(&locks[area], 1, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE))
      area = (area + 1) % count;
    loan->area = area;
  }
  __crosswarp_sync_block();
}

// The last thread's release also writes back the block's stores, which must not land on those of the next borrower.
__attribute__((always_inline)) static void give_back(SharedLoan *loan, Lock *locks, unsigned area) {
  if (__scoped_atomic_fetch_sub(&loan->living_threads, 1, __ATOMIC_ACQ_REL, __MEMORY_SCOPE_WRKGRP) == 1)
    __scoped_atomic_store_n(&locks[area], 0, __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
}

// The runtime lets no more blocks run than there are areas.
unsigned __crosswarp_borrow_area(Lock *locks, unsigned count) {
  borrow(&for_shared, locks, count);
  return __builtin_amdgcn_readfirstlane(for_shared.area);
}

void __crosswarp_return_area(Lock *locks, unsigned area) { give_back(&for_shared, locks, area); }

unsigned __crosswarp_borrowed_area(void) { return __builtin_amdgcn_readfirstlane(for_shared.area); }

void __crosswarp_borrow_slots(Lock *pool) { borrow(&for_locals, pool, __CROSSWARP_LOCAL_SLOTS / threads_in_block()); }

void __crosswarp_return_slots(Lock *pool) { give_back(&for_locals, pool, for_locals.area); }

Byte *__crosswarp_local_slot(Lock *pool, unsigned long stride) {
  const unsigned row = __crosswarp_thread_index(1) + (__crosswarp_thread_index(2) * __crosswarp_block_size(1));
  const unsigned thread = __crosswarp_thread_index(0) + (row * __crosswarp_block_size(0));
  return (Byte *)(pool + __CROSSWARP_LOCAL_SLOTS) + (((for_locals.area * threads_in_block()) + thread) * stride);
}
