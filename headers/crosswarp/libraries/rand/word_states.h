// The device API of the generators that make each number from one word. It is a part of curand_kernel.h.
#pragma once

#define __CROSSWARP_FROM_WORDS(qualifiers, State, is_wide)                                                             \
  qualifiers float curand_uniform(State *state) { return __crosswarp_uniform_of_word(curand(state), is_wide); }        \
  qualifiers double curand_uniform_double(State *state) {                                                              \
    return __crosswarp_uniform_double_of_word(curand(state), is_wide);                                                 \
  }                                                                                                                    \
  qualifiers float curand_normal(State *state) { return __crosswarp_normal_of_word(curand(state), is_wide); }          \
  qualifiers double curand_normal_double(State *state) {                                                               \
    return __crosswarp_normal_double_of_word(curand(state), is_wide);                                                  \
  }                                                                                                                    \
  qualifiers float curand_log_normal(State *state, float mean, float deviation) {                                      \
    return expf(__crosswarp_random_madf(deviation, curand_normal(state), mean));                                       \
  }                                                                                                                    \
  qualifiers double curand_log_normal_double(State *state, double mean, double deviation) {                            \
    return exp(__crosswarp_random_mad(deviation, curand_normal_double(state), mean));                                  \
  }                                                                                                                    \
  qualifiers unsigned curand_poisson(State *state, double lambda) {                                                    \
    return __crosswarp_poisson_of_word(curand(state), is_wide, lambda);                                                \
  }                                                                                                                    \
  qualifiers unsigned curand_discrete(State *state, curandDiscreteDistribution_t distribution) {                       \
    if (distribution->count)                                                                                           \
      return __crosswarp_discrete_of(distribution, (unsigned)(curand(state) >> 32 * (is_wide)));                       \
    return __crosswarp_poisson_of_normal(curand_normal_double(state), distribution->lambda);                           \
  }

#define __CROSSWARP_SOBOL_STATE(State, bits, Word)                                                                     \
  __CROSSWARP_RANDOM void skipahead(Word count, State *state) {                                                        \
    state->i += count;                                                                                                 \
    state->x = state->c ^ __crosswarp_sobol##bits##_point(state->direction_vectors, state->i);                         \
  }                                                                                                                    \
  __CROSSWARP_RANDOM void __crosswarp_start_sobol(const Word *directions, Word constant, Word offset, State *state) {  \
    for (int i = 0; i < (bits); i++) state->direction_vectors[i] = directions[i];                                      \
    state->i = 0, state->c = constant;                                                                                 \
    skipahead(offset, state);                                                                                          \
  }                                                                                                                    \
  __CROSSWARP_RANDOM Word curand(State *state) {                                                                       \
    const Word point = state->x;                                                                                       \
    state->x ^= state->direction_vectors[__builtin_ctzll(++state->i | (Word)1 << ((bits) - 1))];                       \
    return point;                                                                                                      \
  }                                                                                                                    \
  __CROSSWARP_FROM_WORDS(__CROSSWARP_RANDOM, State, (bits) == 64)

#define __CROSSWARP_SOBOL_STATES(bits, Word)                                                                           \
  __CROSSWARP_SOBOL_STATE(curandStateSobol##bits##_t, bits, Word)                                                      \
  __CROSSWARP_SOBOL_STATE(curandStateScrambledSobol##bits##_t, bits, Word)                                             \
  __CROSSWARP_RANDOM void curand_init(const Word *directions, Word offset, curandStateSobol##bits##_t *state) {        \
    __crosswarp_start_sobol(directions, 0, offset, state);                                                             \
  }                                                                                                                    \
  __CROSSWARP_RANDOM void curand_init(const Word *directions, Word constant, Word offset,                              \
                                      curandStateScrambledSobol##bits##_t *state) {                                    \
    __crosswarp_start_sobol(directions, constant, offset, state);                                                      \
  }
__CROSSWARP_SOBOL_STATES(32, unsigned)
__CROSSWARP_SOBOL_STATES(64, unsigned long long)

#ifdef __CUDACC__
#define __CROSSWARP_IN_BLOCK static __device__ __forceinline__

// All the threads of a block call this together, and `count` of them with an index of their own.
__CROSSWARP_IN_BLOCK unsigned __crosswarp_twist_together(curandStateMtgp32_t *state, unsigned index, unsigned count) {
  const unsigned word = __crosswarp_twist(state->s, state->k, (unsigned)state->pIdx, (unsigned)state->offset + index);
  __syncthreads();
  if (!index) state->offset = (state->offset + (int)count) & MTGP32_STATE_MASK;
  __syncthreads();
  return word;
}

__CROSSWARP_IN_BLOCK unsigned curand_mtgp32_specific(curandStateMtgp32_t *state, unsigned char index,
                                                     unsigned char count) {
  return __crosswarp_twist_together(state, index, count);
}

__CROSSWARP_IN_BLOCK unsigned curand(curandStateMtgp32_t *state) {
  return __crosswarp_twist_together(state, (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x,
                                    blockDim.z * blockDim.y * blockDim.x);
}

__CROSSWARP_FROM_WORDS(__CROSSWARP_IN_BLOCK, curandStateMtgp32_t, 0)
#undef __CROSSWARP_IN_BLOCK
#endif

#undef __CROSSWARP_SOBOL_STATES
#undef __CROSSWARP_SOBOL_STATE
#undef __CROSSWARP_FROM_WORDS
