// MRG32k3a, from L'Ecuyer's "Good parameters and implementations for combined multiple recursive random number
// generators" (1999): the difference of two recurrences of order three. `second` chooses between them.
#pragma once
#include <crosswarp/libraries/rand/common.h>

// Each holds its last three terms, the oldest first.
typedef struct curandStateMRG32k3a {
  unsigned int s1[3], s2[3];
  __CROSSWARP_SPARE_NORMALS
} curandStateMRG32k3a_t;

__CROSSWARP_RANDOM unsigned __crosswarp_mrg_modulus(int second) { return second ? 4294944443u : 4294967087u; }

// Gives a * b + c. A modulus is just under 2^32, so the upper word folds into the lower with no division.
__CROSSWARP_RANDOM unsigned __crosswarp_mrg_mad(int second, unsigned a, unsigned b, unsigned c) {
  const unsigned modulus = __crosswarp_mrg_modulus(second), gap = 0 - modulus;
  unsigned long long sum = (unsigned long long)a * b + c;
  sum = (sum >> 32) * gap + (unsigned)sum;
  sum = (sum >> 32) * gap + (unsigned)sum;
  return (unsigned)(sum < modulus ? sum : sum - modulus);
}

// The weights of the three terms in the next one, which are also x^3 modulo the characteristic polynomial.
__CROSSWARP_RANDOM uint3 __crosswarp_mrg_weights(int second) {
  const unsigned modulus = __crosswarp_mrg_modulus(second);
  return second ? make_uint3(modulus - 1370589, 0, 527612) : make_uint3(modulus - 810728, 1403580, 0);
}

// Gives scale * a + b.
__CROSSWARP_RANDOM uint3 __crosswarp_mrg_mad3(int second, unsigned scale, uint3 a, uint3 b) {
  return make_uint3(__crosswarp_mrg_mad(second, scale, a.x, b.x), __crosswarp_mrg_mad(second, scale, a.y, b.y),
                    __crosswarp_mrg_mad(second, scale, a.z, b.z));
}

__CROSSWARP_RANDOM uint3 __crosswarp_mrg_step(int second, uint3 terms) {
  const uint3 weights = __crosswarp_mrg_weights(second);
  const unsigned oldest = __crosswarp_mrg_mad(second, weights.x, terms.x, 0);
  return make_uint3(terms.y, terms.z,
                    __crosswarp_mrg_mad(second, second ? weights.z : weights.y, second ? terms.z : terms.y, oldest));
}

// Polynomials have their constant first, and are kept modulo the characteristic one.
__CROSSWARP_RANDOM uint3 __crosswarp_mrg_square(int second, uint3 polynomial) {
  const uint3 weights = __crosswarp_mrg_weights(second);
  uint3 sum = __crosswarp_mrg_mad3(second, polynomial.z, polynomial, make_uint3(0, 0, 0));
  sum = __crosswarp_mrg_mad3(second, sum.z, weights, make_uint3(0, sum.x, sum.y));
  sum = __crosswarp_mrg_mad3(second, polynomial.y, polynomial, sum);
  sum = __crosswarp_mrg_mad3(second, sum.z, weights, make_uint3(0, sum.x, sum.y));
  return __crosswarp_mrg_mad3(second, polynomial.x, polynomial, sum);
}

// Goes count * n steps on, where `stride` is x^n.
__CROSSWARP_RANDOM void __crosswarp_mrg_jump(int second, unsigned *state, uint3 stride, unsigned long long count) {
  uint3 terms = make_uint3(state[0], state[1], state[2]);
  while (count) {
    if (count & 1) {
      const uint3 next = __crosswarp_mrg_step(second, terms);
      terms = __crosswarp_mrg_mad3(second, stride.x, terms, make_uint3(0, 0, 0));
      terms = __crosswarp_mrg_mad3(second, stride.y, next, terms);
      terms = __crosswarp_mrg_mad3(second, stride.z, __crosswarp_mrg_step(second, next), terms);
    }
    if (count >>= 1) stride = __crosswarp_mrg_square(second, stride);
  }
  state[0] = terms.x, state[1] = terms.y, state[2] = terms.z;
}

// Skips subsequences * 2^76 + steps numbers.
__CROSSWARP_RANDOM void __crosswarp_mrg_skip(curandStateMRG32k3a_t *state, unsigned long long subsequences,
                                             unsigned long long steps) {
  __crosswarp_mrg_jump(0, state->s1, make_uint3(82758667u, 1871391091u, 4127413238u), subsequences);
  __crosswarp_mrg_jump(1, state->s2, make_uint3(1511326704u, 3759209742u, 1610795712u), subsequences);
  __crosswarp_mrg_jump(0, state->s1, make_uint3(0, 1, 0), steps);
  __crosswarp_mrg_jump(1, state->s2, make_uint3(0, 1, 0), steps);
}

// A sequence is 2^127 numbers.
__CROSSWARP_RANDOM void __crosswarp_mrg_skip_sequences(curandStateMRG32k3a_t *state, unsigned long long sequences) {
  __crosswarp_mrg_jump(0, state->s1, make_uint3(2427906178u, 3580155704u, 949770784u), sequences);
  __crosswarp_mrg_jump(1, state->s2, make_uint3(1464411153u, 277697599u, 1610723613u), sequences);
}

// L'Ecuyer's starting value in every term, scaled by the seed's halves in turn as cuRAND's sequences require.
__CROSSWARP_RANDOM curandStateMRG32k3a_t __crosswarp_mrg_seeded(unsigned long long seed) {
  const unsigned long long scales = seed ? seed ^ 0xaaaaaaaa55555555 : 0x100000001;
  curandStateMRG32k3a_t state = {{0, 0, 0}, {0, 0, 0}, 0, 0, 0, 0};
  for (int i = 0; i < 3; i++) {
    state.s1[i] = __crosswarp_mrg_mad(0, 12345, (unsigned)(i == 1 ? scales >> 32 : scales), 0);
    state.s2[i] = __crosswarp_mrg_mad(1, 12345, (unsigned)(i == 1 ? scales : scales >> 32), 0);
  }
  return state;
}

// A whole number from 1 to the first modulus.
__CROSSWARP_RANDOM double curand_MRG32k3a(curandStateMRG32k3a_t *state) {
  const uint3 one = __crosswarp_mrg_step(0, make_uint3(state->s1[0], state->s1[1], state->s1[2]));
  const uint3 two = __crosswarp_mrg_step(1, make_uint3(state->s2[0], state->s2[1], state->s2[2]));
  state->s1[0] = one.x, state->s1[1] = one.y, state->s1[2] = one.z;
  state->s2[0] = two.x, state->s2[1] = two.y, state->s2[2] = two.z;
  return one.z - two.z + (one.z > two.z ? 0 : __crosswarp_mrg_modulus(0));
}

// Stretched over all of 32 bits.
__CROSSWARP_RANDOM unsigned __crosswarp_mrg_next(curandStateMRG32k3a_t *state) {
  return (unsigned)(curand_MRG32k3a(state) * 1.000000048662);
}

__CROSSWARP_RANDOM double __crosswarp_mrg_uniform(curandStateMRG32k3a_t *state) {
  return curand_MRG32k3a(state) * 2.3283065498378288e-10;
}
