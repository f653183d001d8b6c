// cuRAND's device API. All but MTGP32's works in host code too.
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_
#ifdef __CUDACC_RTC__
#include <crosswarp/libraries/rand/discrete.h>
#include <crosswarp/libraries/rand/mtgp32.h>
#include <crosswarp/libraries/rand/sobol.h>
#include <crosswarp/libraries/rand/types.h>
#else
#include <curand.h>
#include <string.h> // Programs rely on cuRAND's header including this and <type_traits>.
#endif

#ifdef __cplusplus
extern "C++" {
#ifndef __CUDACC_RTC__
#include <type_traits>
#endif

// Gives the first of a new pair, or the second if the state has one of this kind waiting.
enum { __CROSSWARP_SPARE_NORMAL = 1, __CROSSWARP_SPARE_LOG_NORMAL = 2 };
template <class Real, class Draw>
__CROSSWARP_RANDOM Real __crosswarp_one_of_pair(int &flag, Real &spare, int kind, Draw draw) {
  if (flag == kind) return flag = 0, spare;
  const auto pair = draw();
  return flag = kind, spare = pair.y, pair.x;
}

__CROSSWARP_RANDOM float2 __crosswarp_log_normals(float2 normals, float mean, float deviation) {
  return make_float2(expf(__crosswarp_random_madf(deviation, normals.x, mean)),
                     expf(__crosswarp_random_madf(deviation, normals.y, mean)));
}

__CROSSWARP_RANDOM double2 __crosswarp_log_normals(double2 normals, double mean, double deviation) {
  return make_double2(exp(__crosswarp_random_mad(deviation, normals.x, mean)),
                      exp(__crosswarp_random_mad(deviation, normals.y, mean)));
}

#include <crosswarp/libraries/rand/poisson.h>

// Overloads and not templates, so that a program can add its own or pass a class derived from a state.
#define __CROSSWARP_NORMALS(State, name, Real, suffix)                                                                 \
  __CROSSWARP_RANDOM Real##2 curand_normal2##suffix(State *state) {                                                    \
    return __crosswarp_##name##_normals##suffix(state);                                                                \
  }                                                                                                                    \
  __CROSSWARP_RANDOM Real##2 curand_log_normal2##suffix(State *state, Real mean, Real deviation) {                     \
    return __crosswarp_log_normals(curand_normal2##suffix(state), mean, deviation);                                    \
  }                                                                                                                    \
  __CROSSWARP_RANDOM Real curand_normal##suffix(State *state) {                                                        \
    return __crosswarp_one_of_pair(state->boxmuller_flag##suffix, state->boxmuller_extra##suffix,                      \
                                   __CROSSWARP_SPARE_NORMAL, [=] { return curand_normal2##suffix(state); });           \
  }                                                                                                                    \
  __CROSSWARP_RANDOM Real curand_log_normal##suffix(State *state, Real mean, Real deviation) {                         \
    return __crosswarp_one_of_pair(state->boxmuller_flag##suffix, state->boxmuller_extra##suffix,                      \
                                   __CROSSWARP_SPARE_LOG_NORMAL,                                                       \
                                   [=] { return curand_log_normal2##suffix(state, mean, deviation); });                \
  }

#define __CROSSWARP_GENERATOR(State, name, uniform, uniform_double)                                                    \
  __CROSSWARP_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence,                         \
                                      unsigned long long offset, State *state) {                                       \
    State fresh = __crosswarp_##name##_seeded(seed);                                                                   \
    __crosswarp_##name##_skip(&fresh, subsequence, offset);                                                            \
    *state = fresh;                                                                                                    \
  }                                                                                                                    \
  __CROSSWARP_RANDOM void skipahead(unsigned long long count, State *state) {                                          \
    __crosswarp_##name##_skip(state, 0, count);                                                                        \
  }                                                                                                                    \
  __CROSSWARP_RANDOM unsigned int curand(State *state) { return __crosswarp_##name##_next(state); }                    \
  __CROSSWARP_RANDOM float curand_uniform(State *state) { return uniform; }                                            \
  __CROSSWARP_RANDOM double curand_uniform_double(State *state) { return uniform_double; }                             \
  __CROSSWARP_NORMALS(State, name, float, )                                                                            \
  __CROSSWARP_NORMALS(State, name, double, _double)                                                                    \
  __CROSSWARP_RANDOM unsigned int curand_poisson(State *state, double lambda) {                                        \
    return __crosswarp_poisson(state, lambda);                                                                         \
  }                                                                                                                    \
  __CROSSWARP_RANDOM unsigned int curand_discrete(State *state, curandDiscreteDistribution_t distribution) {           \
    if (distribution->count) return __crosswarp_discrete_of(distribution, curand(state));                              \
    return __crosswarp_poisson_of_normal(curand_normal_double(state), distribution->lambda);                           \
  }

__CROSSWARP_GENERATOR(curandStateXORWOW_t, xorwow, __crosswarp_unit_float(curand(state)),
                      __crosswarp_xorwow_uniform_double(state))
__CROSSWARP_GENERATOR(curandStatePhilox4_32_10_t, philox, __crosswarp_unit_float(curand(state)),
                      __crosswarp_unit_double32(curand(state)))
__CROSSWARP_GENERATOR(curandStateMRG32k3a_t, mrg, (float)__crosswarp_mrg_uniform(state), __crosswarp_mrg_uniform(state))
#undef __CROSSWARP_GENERATOR
#undef __CROSSWARP_NORMALS

__CROSSWARP_RANDOM void skipahead_sequence(unsigned long long count, curandStateXORWOW_t *state) {
  __crosswarp_xorwow_skip(state, count, 0);
}

__CROSSWARP_RANDOM void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10_t *state) {
  __crosswarp_philox_skip(state, count, 0);
}

__CROSSWARP_RANDOM void skipahead_sequence(unsigned long long count, curandStateMRG32k3a_t *state) {
  __crosswarp_mrg_skip_sequences(state, count);
}

__CROSSWARP_RANDOM void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a_t *state) {
  __crosswarp_mrg_skip(state, count, 0);
}

#include <crosswarp/libraries/rand/philox_vectors.h>
#include <crosswarp/libraries/rand/word_states.h>
}
#endif

#endif
