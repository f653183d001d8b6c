// The sixteen barriers of a block, for bar and barrier with a thread count: a word of shared memory each.
#include "headers/crosswarp/primitives.h"
#include <stdint.h>

enum { BARRIER_COUNT = 16, WARP_SIZE = 32 };

// The 16-bit fields of a barrier. RESULT holds the votes of the round before.
enum { ARRIVED = 0, VOTES = 16, RESULT = 32, ROUND = 48 };

static __attribute__((address_space(3), loader_uninitialized)) uint64_t barriers[BARRIER_COUNT];

static unsigned field(uint64_t barrier, unsigned place) { return (uint16_t)(barrier >> place); }

static uint64_t load(unsigned name) {
  return __scoped_atomic_load_n(&barriers[name % BARRIER_COUNT], __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
}

// Shared memory starts with any contents, so the plugin calls this first in each kernel that needs it.
void __crosswarp_barrier_reset(void) {
  if (!(__crosswarp_thread_index(0) | __crosswarp_thread_index(1) | __crosswarp_thread_index(2)))
    for (unsigned i = 0; i < BARRIER_COUNT; i++) barriers[i] = 0;
  __crosswarp_sync_block();
}

// Counts this warp as 32 threads, however many it has, and returns the round that it joined. A count of 0 is the block.
unsigned __crosswarp_barrier_arrive(unsigned name, unsigned count, unsigned vote) {
  if (!count) count = __crosswarp_block_size(0) * __crosswarp_block_size(1) * __crosswarp_block_size(2);
  unsigned warp = __crosswarp_active_mask(), leader = (unsigned)__builtin_ctz(warp);
  unsigned votes = (unsigned)__builtin_popcount(__crosswarp_ballot(warp, vote));
  uint64_t before = 0, after;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  if (__crosswarp_lane() == leader) {
    before = load(name);
    do {
      after = before + (votes << VOTES | WARP_SIZE << ARRIVED);
      if (field(after, ARRIVED) >= count)
        after = (uint64_t)(field(before, ROUND) + 1) << ROUND | (uint64_t)field(after, VOTES) << RESULT;
    } while (!__scoped_atomic_compare_exchange_n(&barriers[name % BARRIER_COUNT], &before, after, 0, __ATOMIC_RELAXED,
                                                 __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP));
  }
  return __crosswarp_shuffle_index(warp, field(before, ROUND), leader, WARP_SIZE - 1);
}

// Waits for the end of a round, and returns its votes.
unsigned __crosswarp_barrier_wait(unsigned name, unsigned round) {
  uint64_t now;
  while (field(now = load(name), ROUND) == round) __builtin_amdgcn_s_sleep(1);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  return field(now, RESULT);
}
