// Philox4x32-10, from "Parallel random numbers: as easy as 1, 2, 3" by Salmon and others (2011).
#pragma once
#include <crosswarp/libraries/rand/common.h>

// The counter's upper half is the subsequence. `output` is the counter's block, of which STATE words have been used.
typedef struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned int STATE;
  __CROSSWARP_SPARE_NORMALS
} curandStatePhilox4_32_10_t;

__CROSSWARP_RANDOM uint4 curand_Philox4x32_10(uint4 block, uint2 key) {
  __CROSSWARP_UNROLL_ON_DEVICE(10)
  for (unsigned round = 0; round < 10; round++) {
    const unsigned long long left = 0xd2511f53ull * block.x, right = 0xcd9e8d57ull * block.z;
    block = make_uint4((unsigned)(right >> 32) ^ block.y ^ (key.x + round * 0x9e3779b9), (unsigned)right,
                       (unsigned)(left >> 32) ^ block.w ^ (key.y + round * 0xbb67ae85), (unsigned)left);
  }
  return block;
}

__CROSSWARP_RANDOM void __crosswarp_philox_advance(curandStatePhilox4_32_10_t *state, unsigned long long subsequences,
                                                   unsigned long long blocks) {
  const unsigned long long low = ((unsigned long long)state->ctr.y << 32 | state->ctr.x) + blocks;
  const unsigned long long high =
      ((unsigned long long)state->ctr.w << 32 | state->ctr.z) + subsequences + (low < blocks);
  state->ctr = make_uint4((unsigned)low, (unsigned)(low >> 32), (unsigned)high, (unsigned)(high >> 32));
  state->output = curand_Philox4x32_10(state->ctr, state->key);
}

__CROSSWARP_RANDOM void __crosswarp_philox_skip(curandStatePhilox4_32_10_t *state, unsigned long long subsequences,
                                                unsigned long long steps) {
  const unsigned words = state->STATE + (unsigned)(steps % 4);
  state->STATE = words % 4;
  __crosswarp_philox_advance(state, subsequences, steps / 4 + words / 4);
}

// Its block is not computed until a skip, which may be of nothing.
__CROSSWARP_RANDOM curandStatePhilox4_32_10_t __crosswarp_philox_seeded(unsigned long long seed) {
  const curandStatePhilox4_32_10_t state = {
      {0, 0, 0, 0}, {0, 0, 0, 0}, {(unsigned)seed, (unsigned)(seed >> 32)}, 0, 0, 0, 0, 0};
  return state;
}

// The four words from `first` on, of two blocks laid end to end. Selects, unlike an index, stay in registers.
__CROSSWARP_RANDOM uint4 __crosswarp_philox_window(uint4 block, uint4 next, unsigned first) {
  if (first & 2) block = make_uint4(block.z, block.w, next.x, next.y), next.x = next.z;
  if (first & 1) block = make_uint4(block.y, block.z, block.w, next.x);
  return block;
}

__CROSSWARP_RANDOM unsigned __crosswarp_philox_next(curandStatePhilox4_32_10_t *state) {
  const unsigned word = __crosswarp_philox_window(state->output, state->output, state->STATE).x;
  state->STATE = (state->STATE + 1) % 4;
  if (!state->STATE) __crosswarp_philox_advance(state, 0, 1);
  return word;
}

__CROSSWARP_RANDOM uint4 __crosswarp_philox_next4(curandStatePhilox4_32_10_t *state) {
  const uint4 block = state->output;
  __crosswarp_philox_advance(state, 0, 1);
  return __crosswarp_philox_window(block, state->output, state->STATE);
}
