// The bodies of the composite warp and block operations. Every thread that takes part is here when one runs.
#include "intrinsics/device/wave.h"

enum { WHOLE_WARP = 31 }; // A shuffle's control word.

// One round for each distinct value in the wave.
unsigned __crosswarp_match64_body(unsigned mask, unsigned low, unsigned high) {
  uint64_t peers = 0;
  for (uint64_t left = wave_ballot(true); left;) {
    const unsigned their_low = from_first_of(left, low), their_high = from_first_of(left, high);
    const bool same = low == their_low && high == their_high;
    const uint64_t group = wave_ballot(same);
    peers = same ? group : peers;
    left &= ~group;
  }
  return own_warp(peers) & mask;
}

unsigned __crosswarp_match32_body(unsigned mask, unsigned value) { return __crosswarp_match64_body(mask, value, 0); }

typedef unsigned (*Combine)(unsigned, unsigned);

static inline __attribute__((always_inline)) unsigned reduce(unsigned mask, unsigned value, Combine combine,
                                                             unsigned identity) {
  const unsigned members = own_warp(wave_ballot(true)) & mask;
  if (wave_ballot(members != FULL_MASK) == 0) {
#pragma unroll
    for (unsigned distance = 1; distance < WARP_SIZE; distance *= 2)
      value = combine(value, __crosswarp_shuffle_xor(FULL_MASK, value, distance, WHOLE_WARP));
    return value;
  }
  // Nothing can be read from a lane that is switched off, so each active lane offers its value in turn.
  unsigned total = identity;
  const uint64_t wanted = (uint64_t)members << (wave_lane() & WARP_SIZE);
  for (uint64_t left = wave_ballot(true); left; left &= left - 1) {
    const unsigned theirs = from_first_of(left, value);
    total = combine(total, wanted & left & -left ? theirs : identity);
  }
  return total;
}

#define REDUCTION(name, identity, formula)                                                                             \
  static unsigned combine_##name(unsigned a, unsigned b) { return formula; }                                           \
  unsigned __crosswarp_reduce_##name##_body(unsigned mask, unsigned value) {                                           \
    return reduce(mask, value, combine_##name, identity);                                                              \
  }
REDUCTION(add, 0, a + b)
REDUCTION(and, UINT32_MAX, (a & b))
REDUCTION(or, 0, a | b)
REDUCTION(xor, 0, a ^ b)
REDUCTION(umin, UINT32_MAX, a < b ? a : b)
REDUCTION(umax, 0, a > b ? a : b)
REDUCTION(smin, INT32_MAX, (int)a < (int)b ? a : b)
REDUCTION(smax, (unsigned)INT32_MIN, (int)a > (int)b ? a : b)

static SHARED unsigned block_count;

// Any wave may have left, so each that is here clears the counter. The last barrier keeps the next call from doing
// that too soon.
unsigned __crosswarp_sync_block_count_body(unsigned predicate) {
  const unsigned votes = __builtin_popcountll(wave_ballot(predicate != 0));
  __scoped_atomic_store_n(&block_count, 0, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  __crosswarp_sync_block();
  const bool speaks_for_wave = wave_lane() == (unsigned)__builtin_ctzll(wave_ballot(true));
  if (speaks_for_wave) __scoped_atomic_fetch_add(&block_count, votes, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  __crosswarp_sync_block();
  const unsigned count = __scoped_atomic_load_n(&block_count, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  __crosswarp_sync_block();
  return count;
}

int __ockl_grid_is_valid(void);
void __ockl_grid_sync(void) __attribute__((convergent));

void __crosswarp_sync_grid_body(void) {
  if (!__ockl_grid_is_valid()) __builtin_trap();
  __ockl_grid_sync();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent"); // It fences only before it waits.
}

// For the plugin's thread scheduler. Every lane of the wave calls this, and learns whether it is waiting and each
// thread of its mask has ended or is waiting with the same mask.
unsigned __crosswarp_partners_ready_body(unsigned waiting, unsigned mask, unsigned living) {
  const unsigned needed = mask & own_warp(wave_ballot(living != 0));
  uint64_t partners = 0;
  for (uint64_t left = wave_ballot(waiting != 0); left;) {
    const bool same = (mask == from_first_of(left, mask)) & (waiting != 0);
    const uint64_t group = wave_ballot(same);
    partners = same ? group : partners;
    left &= ~group;
  }
  return waiting && (needed & ~own_warp(partners)) == 0;
}
