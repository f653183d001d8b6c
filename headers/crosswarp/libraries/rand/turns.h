// One turn of a lane of the host API's generators. The CPU and the GPU both run this code.
//
// cuRAND's order is that of its kernels: a fixed number of lanes, each with a subsequence, take turns. A turn of XORWOW
// or MRG32k3a gives one number, or two normal ones, and counts as one position. A turn of Philox gives four numbers and
// counts as four, and a call may end in the middle of it.
#pragma once
#include <crosswarp/libraries/rand/discrete.h>

enum __crosswarp_draw {
  __CROSSWARP_DRAW_BITS,
  __CROSSWARP_DRAW_UNIFORM,
  __CROSSWARP_DRAW_NORMAL,
  __CROSSWARP_DRAW_SMALL_POISSON,
  __CROSSWARP_DRAW_LARGE_POISSON,
  __CROSSWARP_DRAW_UNIFORM_DOUBLE,
  __CROSSWARP_DRAW_NORMAL_DOUBLE,
  __CROSSWARP_DRAW_POISSON_QUANTILE
};

// Where the lanes start after an option has changed. Those before `lane` have had one more turn than `rounds`.
struct __crosswarp_origin {
  unsigned long long serial, seed, rounds, lane;
};

// One call. Its first turn is that of `lane`, and has given `used` of its `length` numbers already.
struct __crosswarp_job {
  void *output;
  unsigned long long count;
  enum __crosswarp_draw draw;
  int exponential;
  double mean, deviation;
  const struct curandDiscreteDistribution_st *table;
  unsigned length, lane_count, lane, used;
};

// On the GPU, a lane seeds itself when it finds that its state comes from an earlier origin.
struct __crosswarp_device_lane {
  union {
    curandStateXORWOW_t xorwow;
    curandStateMRG32k3a_t mrg;
    curandStatePhilox4_32_10_t philox;
  } state;
  unsigned long long serial;
};

// A generator's memory on the GPU starts with this, and its lanes follow.
struct __crosswarp_device_generator {
  struct __crosswarp_origin latest;
  struct curandDiscreteDistribution_st table;
};

// A table travels in the arguments of launches, which are in stream order, never wait, and belong to a graph.
enum { __CROSSWARP_PIECE_WORDS = 960, __CROSSWARP_RANDOM_BLOCK = 64 };
struct __crosswarp_table_piece {
  unsigned first, count, words[__CROSSWARP_PIECE_WORDS];
};

union __crosswarp_turn {
  unsigned bits[4];
  float floats[4];
  double doubles[4];
  float2 float_pairs[2];
  double2 double_pairs[2];
};

#define __CROSSWARP_SINGLE_TURN(name, State, uniform, uniform_double)                                                  \
  __CROSSWARP_RANDOM void __crosswarp_##name##_turn(State *state, enum __crosswarp_draw draw,                          \
                                                    union __crosswarp_turn *turn) {                                    \
    if (draw == __CROSSWARP_DRAW_LARGE_POISSON && state->boxmuller_flag) {                                             \
      turn->floats[0] = state->boxmuller_extra, state->boxmuller_flag = 0;                                             \
    } else if (draw == __CROSSWARP_DRAW_NORMAL || draw == __CROSSWARP_DRAW_LARGE_POISSON) {                            \
      turn->float_pairs[0] = __crosswarp_##name##_normals(state);                                                      \
      if (draw != __CROSSWARP_DRAW_NORMAL) state->boxmuller_extra = turn->floats[1], state->boxmuller_flag = 1;        \
    } else if (draw == __CROSSWARP_DRAW_NORMAL_DOUBLE) {                                                               \
      turn->double_pairs[0] = __crosswarp_##name##_normals_double(state);                                              \
    } else if (draw == __CROSSWARP_DRAW_UNIFORM_DOUBLE) {                                                              \
      turn->doubles[0] = uniform_double;                                                                               \
    } else if (draw == __CROSSWARP_DRAW_UNIFORM) {                                                                     \
      turn->floats[0] = uniform;                                                                                       \
    } else {                                                                                                           \
      turn->bits[0] = __crosswarp_##name##_next(state);                                                                \
    }                                                                                                                  \
  }
__CROSSWARP_SINGLE_TURN(xorwow, curandStateXORWOW_t, __crosswarp_unit_float(__crosswarp_xorwow_next(state)),
                        __crosswarp_xorwow_uniform_double(state))
__CROSSWARP_SINGLE_TURN(mrg, curandStateMRG32k3a_t, (float)__crosswarp_mrg_uniform(state),
                        __crosswarp_mrg_uniform(state))
#undef __CROSSWARP_SINGLE_TURN

__CROSSWARP_RANDOM void __crosswarp_philox_turn(curandStatePhilox4_32_10_t *state, enum __crosswarp_draw draw,
                                                union __crosswarp_turn *turn) {
  if (draw == __CROSSWARP_DRAW_UNIFORM_DOUBLE || draw == __CROSSWARP_DRAW_NORMAL_DOUBLE) {
    const double2 low = __crosswarp_philox_uniforms_double(state), high = __crosswarp_philox_uniforms_double(state);
    const int is_normal = draw == __CROSSWARP_DRAW_NORMAL_DOUBLE;
    turn->double_pairs[0] = is_normal ? __crosswarp_box_muller_double(low.x, low.y) : low;
    turn->double_pairs[1] = is_normal ? __crosswarp_box_muller_double(high.x, high.y) : high;
    return;
  }
  const uint4 words = __crosswarp_philox_next4(state);
  if (draw == __CROSSWARP_DRAW_NORMAL || draw == __CROSSWARP_DRAW_LARGE_POISSON) {
    turn->float_pairs[0] = __crosswarp_normals_of(words.x, words.y);
    turn->float_pairs[1] = __crosswarp_normals_of(words.z, words.w);
    return;
  }
  turn->bits[0] = words.x, turn->bits[1] = words.y, turn->bits[2] = words.z, turn->bits[3] = words.w;
  if (draw != __CROSSWARP_DRAW_UNIFORM) return;
  for (int i = 0; i < 4; i++) turn->floats[i] = __crosswarp_unit_float(turn->bits[i]);
}

// Finishes a turn's number, and stores it in the output.
__CROSSWARP_RANDOM void __crosswarp_store_number(const struct __crosswarp_job *job, const union __crosswarp_turn *turn,
                                                 unsigned i, unsigned long long place) {
  unsigned *words = (unsigned *)job->output;
  float *floats = (float *)job->output;
  double *doubles = (double *)job->output;
  switch (job->draw) {
  case __CROSSWARP_DRAW_POISSON_QUANTILE:
  case __CROSSWARP_DRAW_BITS: words[place] = turn->bits[i]; break;
  case __CROSSWARP_DRAW_UNIFORM: floats[place] = turn->floats[i]; break;
  case __CROSSWARP_DRAW_UNIFORM_DOUBLE: doubles[place] = turn->doubles[i]; break;
  case __CROSSWARP_DRAW_SMALL_POISSON: words[place] = __crosswarp_discrete_of(job->table, turn->bits[i]); break;
  case __CROSSWARP_DRAW_LARGE_POISSON: words[place] = __crosswarp_poisson_of_normal(turn->floats[i], job->mean); break;
  case __CROSSWARP_DRAW_NORMAL: {
    const float scaled = __crosswarp_random_madf(turn->floats[i], (float)job->deviation, (float)job->mean);
    floats[place] = job->exponential ? expf(scaled) : scaled;
    break;
  }
  case __CROSSWARP_DRAW_NORMAL_DOUBLE: {
    const double scaled = __crosswarp_random_mad(turn->doubles[i], job->deviation, job->mean);
    doubles[place] = job->exponential ? exp(scaled) : scaled;
    break;
  }
  }
}

__CROSSWARP_RANDOM unsigned long long __crosswarp_turn_count(const struct __crosswarp_job *job) {
  return (job->used + job->count + job->length - 1) / job->length;
}

// Takes the job's turn of that index. A lane keeps its state if the job ends within its turn.
#define __CROSSWARP_TURN_TAKER(name, State, longest)                                                                   \
  __CROSSWARP_RANDOM void __crosswarp_##name##_take_turn(const struct __crosswarp_job *job, State *lane,               \
                                                         unsigned long long index) {                                   \
    const unsigned long long first = index * job->length - job->used;                                                  \
    State state = *lane;                                                                                               \
    union __crosswarp_turn turn = {{0, 0, 0, 0}};                                                                      \
    __crosswarp_##name##_turn(&state, job->draw, &turn);                                                               \
    if (first + job->length <= job->count) *lane = state;                                                              \
    __CROSSWARP_UNROLL_ON_DEVICE(4)                                                                                    \
    for (unsigned i = 0; i < (longest); i++)                                                                           \
      if (i < job->length && first + i < job->count) __crosswarp_store_number(job, &turn, i, first + i);               \
  }
__CROSSWARP_TURN_TAKER(xorwow, curandStateXORWOW_t, 2)
__CROSSWARP_TURN_TAKER(mrg, curandStateMRG32k3a_t, 2)
__CROSSWARP_TURN_TAKER(philox, curandStatePhilox4_32_10_t, 4)
#undef __CROSSWARP_TURN_TAKER
