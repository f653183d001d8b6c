// An mbarrier object: the pending count in its low word, and above it the expected count and the phase's parity.
#include <stdint.h>

typedef __attribute__((address_space(3))) uint64_t Mbarrier;

enum { EXPECTED_SHIFT = 32, PARITY_SHIFT = 63, COUNT_MASK = (1 << 20) - 1 };

void __crosswarp_mbarrier_init(Mbarrier *barrier, unsigned count) {
  *barrier = (uint64_t)count << EXPECTED_SHIFT | count;
}

unsigned __crosswarp_mbarrier_pending(uint64_t state) { return state & COUNT_MASK; }

unsigned __crosswarp_mbarrier_parity(uint64_t state) { return state >> PARITY_SHIFT; }

// Returns the state before. The last to arrive starts the next phase, in which no one may arrive until they see it.
uint64_t __crosswarp_mbarrier_arrive(Mbarrier *barrier, unsigned count, unsigned drops) {
  uint64_t change = (uint64_t)(drops ? count : 0) << EXPECTED_SHIFT | count;
  uint64_t before = __scoped_atomic_fetch_sub(barrier, change, __ATOMIC_RELEASE, __MEMORY_SCOPE_WRKGRP);
  if (count && __crosswarp_mbarrier_pending(before) == count) {
    uint64_t expected = (before - change) >> EXPECTED_SHIFT & COUNT_MASK;
    __scoped_atomic_fetch_add(barrier, UINT64_C(1) << PARITY_SHIFT | expected, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  }
  return before;
}

// Whether the phase of this parity is complete.
unsigned __crosswarp_mbarrier_test(Mbarrier *barrier, unsigned parity) {
  return __crosswarp_mbarrier_parity(__scoped_atomic_load_n(barrier, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_WRKGRP)) !=
         (parity & 1);
}
