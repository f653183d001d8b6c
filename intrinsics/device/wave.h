// What the device functions need to know of the wave and the GPU.
#pragma once
#include "headers/crosswarp/primitives.h"
#include <stdbool.h>
#include <stdint.h>

#define SHARED __attribute__((address_space(3), loader_uninitialized))
#define FULL_MASK 0xffffffffU
enum { WARP_SIZE = 32 };

extern const __attribute__((address_space(4))) bool __oclc_wavefrontsize64;
extern const __attribute__((address_space(4))) int __oclc_ISA_version;

// Clang's built-in asks for one wave size. The intrinsic serves both.
uint64_t wave_ballot(bool condition) __asm__("llvm.amdgcn.ballot.i64") __attribute__((convergent));

static inline unsigned wave_lane(void) {
  const unsigned low = __builtin_amdgcn_mbcnt_lo(FULL_MASK, 0);
  return __oclc_wavefrontsize64 ? __builtin_amdgcn_mbcnt_hi(FULL_MASK, low) : low;
}

// The part of a wave's mask that is about this lane's warp.
static inline unsigned own_warp(uint64_t lanes) { return lanes >> (wave_lane() & WARP_SIZE); }

static inline unsigned read_lane(unsigned value, unsigned lane) {
  return __crosswarp_shuffle_index(FULL_MASK, value, lane, WARP_SIZE - 1);
}

static inline unsigned from_first_of(uint64_t lanes, unsigned value) {
  return __builtin_amdgcn_readlane(value, __builtin_ctzll(lanes));
}
