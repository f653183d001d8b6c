// The cycle counter, and sleep.
#include "intrinsics/device/wave.h"

enum { CYCLES_PER_TICK = 25 }; // The steady counter ticks at 100 MHz; these GPUs run at about 2.5 GHz.
enum { NANOSECONDS_PER_NAP = 32, LONGEST_SLEEP = 1000000 };

// RDNA 2 and 3 count cycles in 20 bits, which would wrap in under a millisecond and hang a timed wait.
unsigned long long __crosswarp_clock(void) {
  const bool counter_is_short = __oclc_ISA_version >= 10300 && __oclc_ISA_version < 12000;
  return counter_is_short ? __builtin_readsteadycounter() * CYCLES_PER_TICK : __builtin_readcyclecounter();
}

// CUDA promises between none and twice the time asked for, and at most a millisecond. A nap is about 64 cycles.
void __crosswarp_sleep(unsigned nanoseconds) {
  enum { LONG_NAP = 32 };
  unsigned naps = (nanoseconds < LONGEST_SLEEP ? nanoseconds : LONGEST_SLEEP) / NANOSECONDS_PER_NAP;
  for (; naps >= LONG_NAP; naps -= LONG_NAP) __builtin_amdgcn_s_sleep(LONG_NAP);
  for (; naps > 0; naps--) __builtin_amdgcn_s_sleep(1);
}
