// A generator of the host API: its options, its place in cuRAND's order, and its lanes if they are on the CPU.
#pragma once
#include <crosswarp/libraries/rand/histogram.h>
#include <crosswarp/libraries/rand/mt19937_jumps.h>
#include <crosswarp/libraries/rand/tables.h>
#include <cuda_runtime_api.h>

struct curandGenerator_st {
  unsigned long long mark;
  curandRngType_t type;
  curandOrdering_t ordering;
  int on_host;
  cudaStream_t stream;
  // As in cuRAND, a new seed does not reset the offset, which grows by one for each whole turn, even of Philox.
  unsigned long long seed, offset;
  int has_started; // Zero until the first use after an option has changed.
  struct __crosswarp_origin origin;
  unsigned lane_count, lane, used;             // Whose turn it is, and how many of its numbers are gone.
  void *lanes;                                 // On the CPU.
  struct curandDiscreteDistribution_st *table; // That of the last lambda.
  unsigned dimensions;
  const void *directions, *constants; // Sobol's, on the CPU.
};

// A status says too little about a limit that is ours and not cuRAND's.
__CROSSWARP_API curandStatus_t __crosswarp_curand_lacks(curandStatus_t status, const char *message) {
  __crosswarp_dprintf(2, "crosswarp: %s\n", message);
  return status;
}

__CROSSWARP_API int __crosswarp_is_sobol(curandRngType_t type) { return type > CURAND_RNG_QUASI_DEFAULT; }
__CROSSWARP_API int __crosswarp_is_wide(curandRngType_t type) { return type >= CURAND_RNG_QUASI_SOBOL64; }

// These cannot skip ahead, and a block takes each lane.
__CROSSWARP_API int __crosswarp_is_twister(curandRngType_t type) {
  return type == CURAND_RNG_PSEUDO_MTGP32 || type == CURAND_RNG_PSEUDO_MT19937;
}

__CROSSWARP_COLD curandStatus_t __crosswarp_find_sobol_tables(curandGenerator_t generator) {
  const curandRngType_t type = generator->type;
  const int is_scrambled = type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 || type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL64;
  const curandDirectionVectorSet_t set =
      (curandDirectionVectorSet_t)((int)CURAND_DIRECTION_VECTORS_32_JOEKUO6 + (type - CURAND_RNG_QUASI_SOBOL32));
  curandDirectionVectors32_t *narrow = NULL;
  curandDirectionVectors64_t *wide = NULL;
  unsigned *narrow_constants = NULL;
  unsigned long long *wide_constants = NULL;
  curandStatus_t status =
      __crosswarp_is_wide(type) ? curandGetDirectionVectors64(&wide, set) : curandGetDirectionVectors32(&narrow, set);
  if (!status && is_scrambled)
    status = wide ? curandGetScrambleConstants64(&wide_constants) : curandGetScrambleConstants32(&narrow_constants);
  if (status) return status;
  generator->directions = wide ? (const void *)wide : (const void *)narrow;
  generator->constants = wide ? (const void *)wide_constants : (const void *)narrow_constants;
  return CURAND_STATUS_SUCCESS;
}

__CROSSWARP_API unsigned __crosswarp_turn_length(curandRngType_t type, enum __crosswarp_draw draw) {
  if (__crosswarp_is_sobol(type)) return 1;
  if (type == CURAND_RNG_PSEUDO_MTGP32) return __CROSSWARP_TWISTER_TURN;
  if (type == CURAND_RNG_PSEUDO_MT19937) return __CROSSWARP_MT_TURN;
  if (type == CURAND_RNG_PSEUDO_PHILOX4_32_10) return 4;
  return draw == __CROSSWARP_DRAW_NORMAL || draw == __CROSSWARP_DRAW_NORMAL_DOUBLE ? 2 : 1;
}

__CROSSWARP_API unsigned __crosswarp_lane_count(curandRngType_t type, curandOrdering_t ordering) {
  if (type == CURAND_RNG_PSEUDO_PHILOX4_32_10) return 65536;
  if (type == CURAND_RNG_PSEUDO_MTGP32) return __CROSSWARP_TWISTER_LANES;
  if (type == CURAND_RNG_PSEUDO_MT19937) return __CROSSWARP_MT_LANES;
  return type == CURAND_RNG_PSEUDO_MRG32K3A && ordering != CURAND_ORDERING_PSEUDO_LEGACY ? 81920 : 4096;
}

__CROSSWARP_API curandStatus_t __crosswarp_restart_generator(curandGenerator_t generator) {
  free(generator->lanes);
  generator->lanes = NULL;
  generator->has_started = 0;
  if (__crosswarp_is_twister(generator->type)) generator->offset = generator->used = 0;
  return CURAND_STATUS_SUCCESS;
}

__CROSSWARP_API void __crosswarp_start_generator(curandGenerator_t generator) {
  if (generator->has_started) return;
  const unsigned length = __crosswarp_turn_length(generator->type, __CROSSWARP_DRAW_BITS);
  const unsigned long long turns = generator->offset / length;
  generator->lane_count = __crosswarp_lane_count(generator->type, generator->ordering);
  generator->lane = (unsigned)(turns % generator->lane_count);
  if (generator->offset) generator->used = (unsigned)(generator->offset % length);
  const struct __crosswarp_origin origin = {generator->origin.serial + 1, generator->seed,
                                            turns / generator->lane_count, generator->lane};
  generator->origin = origin;
  generator->has_started = 1;
}

// Moves past a job that has been run or launched.
__CROSSWARP_API void __crosswarp_pass_job(curandGenerator_t generator, const struct __crosswarp_job *job) {
  const unsigned long long turns =
      (job->used + job->count) / (__crosswarp_is_sobol(generator->type) ? generator->dimensions : job->length);
  generator->offset += turns;
  generator->lane = (unsigned)((job->lane + turns) % job->lane_count);
  generator->used = (unsigned)((job->used + job->count) % job->length);
}

// Each lane starts a subsequence after the one before it. Gives whether there was memory.
#define __CROSSWARP_HOST_RUNNER(name, State, words_in_turn)                                                            \
  __CROSSWARP_API void *__crosswarp_##name##_lanes(const struct __crosswarp_origin *origin, unsigned count) {          \
    State *lanes = (State *)malloc(count * sizeof(State));                                                             \
    State state = __crosswarp_##name##_seeded(origin->seed);                                                           \
    __crosswarp_##name##_skip(&state, 0, origin->rounds * words_in_turn);                                              \
    for (unsigned i = 0; lanes && i < count; i++) {                                                                    \
      lanes[i] = state;                                                                                                \
      if (i < origin->lane) __crosswarp_##name##_skip(&lanes[i], 0, words_in_turn);                                    \
      __crosswarp_##name##_skip(&state, 1, 0);                                                                         \
    }                                                                                                                  \
    return lanes;                                                                                                      \
  }                                                                                                                    \
  __CROSSWARP_API int __crosswarp_##name##_run(curandGenerator_t generator, const struct __crosswarp_job *job) {       \
    if (!generator->lanes) generator->lanes = __crosswarp_##name##_lanes(&generator->origin, job->lane_count);         \
    if (!generator->lanes) return 0;                                                                                   \
    unsigned lane = job->lane;                                                                                         \
    for (unsigned long long i = 0, turns = __crosswarp_turn_count(job); i < turns; i++) {                              \
      __crosswarp_##name##_take_turn(job, (State *)generator->lanes + lane, i);                                        \
      if (++lane == job->lane_count) lane = 0;                                                                         \
    }                                                                                                                  \
    return 1;                                                                                                          \
  }
__CROSSWARP_HOST_RUNNER(xorwow, curandStateXORWOW_t, 1)
__CROSSWARP_HOST_RUNNER(mrg, curandStateMRG32k3a_t, 1)
__CROSSWARP_HOST_RUNNER(philox, curandStatePhilox4_32_10_t, 4)
#undef __CROSSWARP_HOST_RUNNER

__CROSSWARP_API int __crosswarp_twisters_run(curandGenerator_t generator, const struct __crosswarp_job *job) {
  struct __crosswarp_twisters *twisters = (struct __crosswarp_twisters *)generator->lanes;
  if (!twisters) {
    if (!(generator->lanes = twisters = (struct __crosswarp_twisters *)calloc(1, sizeof *twisters))) return 0;
    __crosswarp_fill_twister_rules(&twisters->rules);
    for (unsigned i = 0; i < __CROSSWARP_TWISTER_LANES; i++)
      __crosswarp_seed_twister(twisters->lanes[i].ring, twisters->rules.param_tbl[i], i, generator->origin.seed);
  }
  for (unsigned long long i = 0, turns = __crosswarp_turn_count(job); i < turns; i++) {
    unsigned *made = &twisters->lanes[(job->lane + i) % __CROSSWARP_TWISTER_LANES].made;
    *made += __crosswarp_twister_turn(job, twisters, i, *made, 0, 1);
  }
  return 1;
}

// A jump is slow, so a lane gets its state only when the one before it has its first turn.
__CROSSWARP_COLD int __crosswarp_mt_run(curandGenerator_t generator, const struct __crosswarp_job *job) {
  struct __crosswarp_mt_lanes *all = (struct __crosswarp_mt_lanes *)generator->lanes;
  unsigned work[3 * __CROSSWARP_MT_WORDS];
  if (!all) {
    if (!(generator->lanes = all = (struct __crosswarp_mt_lanes *)calloc(1, sizeof *all))) return 0;
    __crosswarp_mt_find_jumps(all->jumps);
    __crosswarp_mt_seed(all->lanes[0].words, generator->origin.seed);
  }
  for (unsigned long long i = 0, turns = __crosswarp_turn_count(job); i < turns; i++) {
    const unsigned number = (unsigned)((job->lane + i) % __CROSSWARP_MT_LANES);
    struct __crosswarp_mt_lane *lane = &all->lanes[number];
    if (!lane->serial && number + 1 < __CROSSWARP_MT_LANES) {
      lane[1] = *lane;
      __crosswarp_mt_jump(lane[1].words, all->jumps[0], work, 0, 1);
    }
    lane->used = __crosswarp_mt_turn(job, lane->words, work, i,
                                     lane->serial ? lane->used : (unsigned)__CROSSWARP_MT_WORDS, 0, 1);
    lane->serial = generator->origin.serial;
  }
  return 1;
}

__CROSSWARP_API int __crosswarp_sobol_run(curandGenerator_t generator, const struct __crosswarp_job *job) {
  for (unsigned long long i = 0; i < job->count; i++)
    __crosswarp_sobol_store(job, __crosswarp_is_wide(generator->type), generator->directions, generator->constants,
                            generator->offset, i);
  return 1;
}

__CROSSWARP_API curandStatus_t __crosswarp_run_on_host(curandGenerator_t generator, const struct __crosswarp_job *job) {
  const int has_run = __crosswarp_is_sobol(generator->type)                ? __crosswarp_sobol_run(generator, job)
                      : generator->type == CURAND_RNG_PSEUDO_MTGP32        ? __crosswarp_twisters_run(generator, job)
                      : generator->type == CURAND_RNG_PSEUDO_MT19937       ? __crosswarp_mt_run(generator, job)
                      : generator->type == CURAND_RNG_PSEUDO_PHILOX4_32_10 ? __crosswarp_philox_run(generator, job)
                      : generator->type == CURAND_RNG_PSEUDO_MRG32K3A      ? __crosswarp_mrg_run(generator, job)
                                                                           : __crosswarp_xorwow_run(generator, job);
  return has_run ? CURAND_STATUS_SUCCESS : CURAND_STATUS_ALLOCATION_FAILED;
}
