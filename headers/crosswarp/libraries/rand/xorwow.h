// XORWOW, from section 3.1 of Marsaglia's "Xorshift RNGs" (2003): a xorshift of 160 bits plus a Weyl counter.
#pragma once
#include <crosswarp/libraries/rand/common.h>

typedef struct curandStateXORWOW {
  unsigned int d, v[5];
  __CROSSWARP_SPARE_NORMALS
} curandStateXORWOW_t, curandState_t, curandState;

enum { __CROSSWARP_XORWOW_WEYL = 362437, __CROSSWARP_XORWOW_OFFSET_DIGITS = 14 };

__CROSSWARP_RANDOM void __crosswarp_xorshift(unsigned *v) {
  const unsigned oldest = v[0] ^ (v[0] >> 2), newest = v[4];
  v[0] = v[1], v[1] = v[2], v[2] = v[3], v[3] = newest;
  v[4] = newest ^ (newest << 4) ^ oldest ^ (oldest << 1);
}

__CROSSWARP_RANDOM unsigned __crosswarp_xorwow_next(curandStateXORWOW_t *state) {
  __crosswarp_xorshift(state->v);
  state->d += __CROSSWARP_XORWOW_WEYL;
  return state->d + state->v[4];
}

// The xorshift is linear over GF(2), so n steps equal x^n modulo its characteristic polynomial: a sum of some of the
// next 160 states (Haramoto and others, 2008). One such sum for each hexadecimal digit keeps a warp's lanes together.
__CROSSWARP_RANDOM void __crosswarp_xorshift_jump(unsigned *v, unsigned long long digits, int place) {
  static const unsigned polynomials[][5] = {
#include <crosswarp/libraries/rand/xorwow_jumps.def>
  };
  __CROSSWARP_UNROLL_ON_DEVICE(1)
  for (; digits; digits >>= 4, place++) {
    if (!(digits & 15)) continue;
    const unsigned *polynomial = polynomials[15 * place + (int)(digits & 15) - 1];
    unsigned sum[5] = {0, 0, 0, 0, 0};
    __CROSSWARP_UNROLL_ON_DEVICE(1)
    for (int word = 0; word < 5; word++) {
      const unsigned terms = polynomial[word];
      __CROSSWARP_UNROLL_ON_DEVICE(32)
      for (int bit = 0; bit < 32; bit++) {
        const unsigned mask = 0 - (terms >> bit & 1);
        sum[0] ^= v[0] & mask, sum[1] ^= v[1] & mask, sum[2] ^= v[2] & mask;
        sum[3] ^= v[3] & mask, sum[4] ^= v[4] & mask;
        __crosswarp_xorshift(v);
      }
    }
    v[0] = sum[0], v[1] = sum[1], v[2] = sum[2], v[3] = sum[3], v[4] = sum[4];
  }
}

// Skips subsequences * 2^67 + steps numbers. The counter's period of 2^32 divides a subsequence.
__CROSSWARP_RANDOM void __crosswarp_xorwow_skip(curandStateXORWOW_t *state, unsigned long long subsequences,
                                                unsigned long long steps) {
  unsigned v[5] = {state->v[0], state->v[1], state->v[2], state->v[3], state->v[4]};
  __crosswarp_xorshift_jump(v, subsequences, __CROSSWARP_XORWOW_OFFSET_DIGITS);
  __crosswarp_xorshift_jump(v, steps >> 8, 0);
  for (unsigned left = steps & 255; left; left--) __crosswarp_xorshift(v);
  for (int i = 0; i < 5; i++) state->v[i] = v[i];
  state->d += (unsigned)steps * __CROSSWARP_XORWOW_WEYL;
}

// Marsaglia's starting values, stirred with the seed. The four constants that stir define cuRAND's sequences.
__CROSSWARP_RANDOM curandStateXORWOW_t __crosswarp_xorwow_seeded(unsigned long long seed) {
  seed ^= 0xf7dcefddaad26b49;
  const unsigned low = (unsigned)seed * 1099087573u, high = (unsigned)(seed >> 32) * 2591861531u;
  const curandStateXORWOW_t state = {
      6615241 + low + high,
      {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
      0,
      0,
      0,
      0};
  return state;
}
