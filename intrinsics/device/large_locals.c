// Lends each running block a slot of global memory for each thread, for the variables that don't fit the scratch.
//
// Blocks of any sizes share a pool. Its first word has a bit for each warp's slots, and a block takes its bits at once.
#include "headers/crosswarp/runtime/layouts/launch_layout.h"
#include "intrinsics/device/wave.h"

typedef __attribute__((address_space(1))) unsigned Pool;
typedef __attribute__((address_space(1))) char Byte;

enum { THREADS_OF_BIT = 32, BITS = __CROSSWARP_LOCAL_SLOTS / THREADS_OF_BIT };

static SHARED unsigned first_bit, borrowers;

static unsigned threads_in_block(void) {
  return __crosswarp_block_size(0) * __crosswarp_block_size(1) * __crosswarp_block_size(2);
}

static unsigned thread_in_block(void) {
  const unsigned row = __crosswarp_thread_index(1) + (__crosswarp_thread_index(2) * __crosswarp_block_size(1));
  return __crosswarp_thread_index(0) + (row * __crosswarp_block_size(0));
}

static unsigned bits_of_block(void) { return (threads_in_block() + THREADS_OF_BIT - 1) / THREADS_OF_BIT; }

static unsigned mask_from(unsigned first) { return ~0U >> (BITS - bits_of_block()) << first; }

// After a failure, which keeps its slots, the waiting wave ends, and leaves the block's others slots that exist.
void __crosswarp_borrow_slots(Pool *pool) {
  if (thread_in_block() == 0) {
    unsigned first = 0, taken = 0;
    __scoped_atomic_store_n(&first_bit, first, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
    borrowers = threads_in_block();
    while (!__scoped_atomic_compare_exchange_n(pool, &taken, taken | mask_from(first), 0, __ATOMIC_ACQUIRE,
                                               __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE)) {
      if (taken & mask_from(first)) first = first + (2 * bits_of_block()) <= BITS ? first + bits_of_block() : 0;
      taken &= ~mask_from(first);
    }
    first_bit = first;
  }
  __crosswarp_sync_block();
}

// The last thread's release also writes back the block's stores, which must not land on those of the next borrower.
void __crosswarp_return_slots(Pool *pool) {
  if (__scoped_atomic_fetch_sub(&borrowers, 1, __ATOMIC_ACQ_REL, __MEMORY_SCOPE_WRKGRP) == 1)
    __scoped_atomic_fetch_and(pool, ~mask_from(first_bit), __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
}

Byte *__crosswarp_local_slot(Pool *pool, unsigned long stride) {
  return (Byte *)pool + __CROSSWARP_LOCAL_LOCK_BYTES + (((first_bit * THREADS_OF_BIT) + thread_in_block()) * stride);
}
