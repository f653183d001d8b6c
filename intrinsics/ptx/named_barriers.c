// Barriers with a thread count, for bar and barrier. Each is a word of shared memory.
#include "intrinsics/device/wave.h"

enum { BARRIER_COUNT = 16 };
// The fields of a barrier. ARRIVED counts each warp as 32 threads, and WAITING the threads that are really there.
// RESULT holds the votes of the round before.
enum { ARRIVED = 0, WAITING = 12, VOTES = 24, RESULT = 36, ROUND = 48, FIELD_MASK = 0xfff };

static SHARED uint64_t barriers[BARRIER_COUNT];
static SHARED unsigned exited_threads;

static inline unsigned field(uint64_t state, unsigned place) { return state >> place & FIELD_MASK; }

static inline uint64_t next_round(uint64_t state) {
  return (uint64_t)(field(state, ROUND) + 1) << ROUND | (uint64_t)field(state, VOTES) << RESULT;
}

static inline uint64_t load(unsigned name) {
  return __scoped_atomic_load_n(&barriers[name % BARRIER_COUNT], __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
}

static inline bool replace(unsigned name, uint64_t *before, uint64_t after) {
  return __scoped_atomic_compare_exchange_n(&barriers[name % BARRIER_COUNT], before, after, 0, __ATOMIC_RELAXED,
                                            __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
}

static inline unsigned block_threads(void) {
  return __crosswarp_block_size(0) * __crosswarp_block_size(1) * __crosswarp_block_size(2);
}

// Shared memory starts with any contents.
void __crosswarp_barriers_clear(void) {
  for (unsigned name = 0; name < BARRIER_COUNT; name++) barriers[name] = 0;
  exited_threads = 0;
  __crosswarp_sync_block();
}

void __crosswarp_barriers_leave(void) {
  __scoped_atomic_fetch_add(&exited_threads, 1, __ATOMIC_RELEASE, __MEMORY_SCOPE_WRKGRP);
}

// Waits for the warp's living threads, and returns the round that they joined. A count of 0 is the block.
unsigned __crosswarp_barrier_arrive(unsigned name, unsigned count, unsigned vote, unsigned waits) {
  if (!count) count = block_threads();
  __crosswarp_sync_warp(FULL_MASK);
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  const unsigned living = __crosswarp_ballot(FULL_MASK, 1), leader = (unsigned)__builtin_ctz(living);
  const uint64_t votes = (uint64_t)__builtin_popcount(__crosswarp_ballot(FULL_MASK, vote));
  const uint64_t waiting = waits ? (uint64_t)__builtin_popcount(living) : 0;
  uint64_t before = 0, after;
  if (__crosswarp_lane() == leader) {
    before = load(name);
    do {
      after = before + (votes << VOTES | waiting << WAITING | WARP_SIZE << ARRIVED);
    } while (!replace(name, &before, field(after, ARRIVED) >= count ? next_round(after) : after));
  }
  return read_lane(field(before, ROUND), leader);
}

// Waits for the end of a round, and returns its votes. A round also ends when all who could still arrive have exited:
// PTX manual, exit.
unsigned __crosswarp_barrier_wait(unsigned name, unsigned round) {
  uint64_t now;
  while (field(now = load(name), ROUND) == round) {
    const unsigned exited = __scoped_atomic_load_n(&exited_threads, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
    if (field(now, WAITING) + exited >= block_threads()) {
      __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "workgroup");
      replace(name, &now, next_round(now));
    }
    __builtin_amdgcn_s_sleep(1);
  }
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  return field(now, RESULT);
}
