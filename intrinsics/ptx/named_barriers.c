// A barrier with a thread count, for bar and barrier: one word of shared memory, which starts at zero.
#include "headers/crosswarp/primitives.h"
#include <stdint.h>

typedef __attribute__((address_space(3))) uint64_t Barrier;

enum { WARP_SIZE = 32 };
// The 16-bit fields of a barrier. RESULT holds the votes of the round before.
enum { ARRIVED = 0, VOTES = 16, RESULT = 32, ROUND = 48 };

static unsigned field(uint64_t state, unsigned place) { return (uint16_t)(state >> place); }
static uint64_t load(Barrier *barrier) {
  return __scoped_atomic_load_n(barrier, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
}

// Waits for the warp's living threads, counts them as 32, and returns the round that they joined. A count of 0 is the
// block.
unsigned __crosswarp_barrier_arrive(Barrier *barrier, unsigned count, unsigned vote) {
  if (!count) count = __crosswarp_block_size(0) * __crosswarp_block_size(1) * __crosswarp_block_size(2);
  __crosswarp_sync_warp(UINT32_MAX);
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  unsigned leader = (unsigned)__builtin_ctz(__crosswarp_ballot(UINT32_MAX, 1));
  unsigned votes = (unsigned)__builtin_popcount(__crosswarp_ballot(UINT32_MAX, vote));
  uint64_t before = 0, after;
  if (__crosswarp_lane() == leader) {
    before = load(barrier);
    do {
      after = before + (votes << VOTES | WARP_SIZE << ARRIVED);
      if (field(after, ARRIVED) >= count)
        after = (uint64_t)(field(before, ROUND) + 1) << ROUND | (uint64_t)field(after, VOTES) << RESULT;
    } while (!__scoped_atomic_compare_exchange_n(barrier, &before, after, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                                 __MEMORY_SCOPE_WRKGRP));
  }
  return __crosswarp_shuffle_index(UINT32_MAX, field(before, ROUND), leader, WARP_SIZE - 1);
}

// Waits for the end of a round, and returns its votes.
unsigned __crosswarp_barrier_wait(Barrier *barrier, unsigned round) {
  uint64_t now;
  while (field(now = load(barrier), ROUND) == round) __builtin_amdgcn_s_sleep(1);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  return field(now, RESULT);
}
