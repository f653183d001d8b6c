// A generator of the host API, which runs on the CPU.
//
// cuRAND's order is that of its kernels: a fixed number of lanes, each with a subsequence, take turns. A turn of XORWOW
// or MRG32k3a gives one number, or two normal ones, and counts as one position. A turn of Philox gives four numbers and
// counts as four, and a call may end in the middle of it.
#pragma once
#include <crosswarp/random/discrete.h>
#include <crosswarp/random/draws.h>
#include <crosswarp/random/types.h>
#include <cuda_runtime_api.h>

struct curandGenerator_st {
  curandRngType_t type;
  curandOrdering_t ordering;
  int on_host;
  cudaStream_t stream;
  // As in cuRAND, a new seed does not reset the offset, which grows by one for each whole turn, even of Philox.
  unsigned long long seed, offset;
  void *lanes;                     // Null until the first use after an option has changed.
  unsigned lane_count, lane, used; // Whose turn it is, and how many of its numbers are gone.
};

enum __crosswarp_draw {
  __CROSSWARP_DRAW_BITS,
  __CROSSWARP_DRAW_UNIFORM,
  __CROSSWARP_DRAW_NORMAL,
  __CROSSWARP_DRAW_UNIFORM_DOUBLE,
  __CROSSWARP_DRAW_NORMAL_DOUBLE
};

union __crosswarp_turn {
  unsigned bits[4];
  float floats[4];
  double doubles[4];
  float2 float_pairs[2];
  double2 double_pairs[2];
};

__CROSSWARP_API size_t __crosswarp_draw_size(enum __crosswarp_draw draw) {
  return draw >= __CROSSWARP_DRAW_UNIFORM_DOUBLE ? sizeof(double) : sizeof(float);
}

__CROSSWARP_API unsigned __crosswarp_turn_length(curandGenerator_t generator, enum __crosswarp_draw draw) {
  if (generator->type == CURAND_RNG_PSEUDO_PHILOX4_32_10) return 4;
  return draw == __CROSSWARP_DRAW_NORMAL || draw == __CROSSWARP_DRAW_NORMAL_DOUBLE ? 2 : 1;
}

__CROSSWARP_API void __crosswarp_xorwow_turn(curandStateXORWOW_t *state, enum __crosswarp_draw draw,
                                             union __crosswarp_turn *turn) {
  switch (draw) {
  case __CROSSWARP_DRAW_BITS: turn->bits[0] = __crosswarp_xorwow_next(state); break;
  case __CROSSWARP_DRAW_UNIFORM: turn->floats[0] = __crosswarp_unit_float(__crosswarp_xorwow_next(state)); break;
  case __CROSSWARP_DRAW_NORMAL: turn->float_pairs[0] = __crosswarp_xorwow_normals(state); break;
  case __CROSSWARP_DRAW_UNIFORM_DOUBLE: turn->doubles[0] = __crosswarp_xorwow_uniform_double(state); break;
  case __CROSSWARP_DRAW_NORMAL_DOUBLE: turn->double_pairs[0] = __crosswarp_xorwow_normals_double(state); break;
  }
}

__CROSSWARP_API void __crosswarp_mrg_turn(curandStateMRG32k3a_t *state, enum __crosswarp_draw draw,
                                          union __crosswarp_turn *turn) {
  switch (draw) {
  case __CROSSWARP_DRAW_BITS: turn->bits[0] = __crosswarp_mrg_next(state); break;
  case __CROSSWARP_DRAW_UNIFORM: turn->floats[0] = (float)__crosswarp_mrg_uniform(state); break;
  case __CROSSWARP_DRAW_NORMAL: turn->float_pairs[0] = __crosswarp_mrg_normals(state); break;
  case __CROSSWARP_DRAW_UNIFORM_DOUBLE: turn->doubles[0] = __crosswarp_mrg_uniform(state); break;
  case __CROSSWARP_DRAW_NORMAL_DOUBLE: turn->double_pairs[0] = __crosswarp_mrg_normals_double(state); break;
  }
}

__CROSSWARP_API void __crosswarp_philox_turn(curandStatePhilox4_32_10_t *state, enum __crosswarp_draw draw,
                                             union __crosswarp_turn *turn) {
  for (int i = 0; i < 2; i++) {
    if (draw == __CROSSWARP_DRAW_NORMAL) {
      turn->float_pairs[i] = __crosswarp_philox_normals(state);
    } else if (draw == __CROSSWARP_DRAW_UNIFORM_DOUBLE) {
      turn->double_pairs[i] = __crosswarp_philox_uniforms_double(state);
    } else if (draw == __CROSSWARP_DRAW_NORMAL_DOUBLE) {
      turn->double_pairs[i] = __crosswarp_philox_normals_double(state);
    } else {
      turn->bits[2 * i] = __crosswarp_philox_next(state);
      turn->bits[2 * i + 1] = __crosswarp_philox_next(state);
    }
  }
  if (draw != __CROSSWARP_DRAW_UNIFORM) return;
  for (int i = 0; i < 4; i++) turn->floats[i] = __crosswarp_unit_float(turn->bits[i]);
}

// Each lane starts a subsequence after the one before it. Those whose turn has passed are a turn further on.
#define __CROSSWARP_LANE_MAKER(name, State, words_in_turn)                                                             \
  __CROSSWARP_API void *__crosswarp_##name##_lanes(curandGenerator_t generator, unsigned long long rounds) {           \
    State *lanes = (State *)malloc(generator->lane_count * sizeof(State));                                             \
    State state = __crosswarp_##name##_seeded(generator->seed);                                                        \
    __crosswarp_##name##_skip(&state, 0, rounds * words_in_turn);                                                      \
    for (unsigned i = 0; lanes && i < generator->lane_count; i++) {                                                    \
      lanes[i] = state;                                                                                                \
      if (i < generator->lane) __crosswarp_##name##_skip(&lanes[i], 0, words_in_turn);                                 \
      __crosswarp_##name##_skip(&state, 1, 0);                                                                         \
    }                                                                                                                  \
    return lanes;                                                                                                      \
  }
__CROSSWARP_LANE_MAKER(xorwow, curandStateXORWOW_t, 1)
__CROSSWARP_LANE_MAKER(mrg, curandStateMRG32k3a_t, 1)
__CROSSWARP_LANE_MAKER(philox, curandStatePhilox4_32_10_t, 4)
#undef __CROSSWARP_LANE_MAKER

__CROSSWARP_API curandStatus_t __crosswarp_make_lanes(curandGenerator_t generator) {
  if (generator->lanes) return CURAND_STATUS_SUCCESS;
  const int philox = generator->type == CURAND_RNG_PSEUDO_PHILOX4_32_10;
  const int mrg = generator->type == CURAND_RNG_PSEUDO_MRG32K3A;
  const unsigned length = __crosswarp_turn_length(generator, __CROSSWARP_DRAW_BITS);
  const unsigned long long turns = generator->offset / length;
  generator->lane_count = philox ? 65536 : mrg && generator->ordering != CURAND_ORDERING_PSEUDO_LEGACY ? 81920 : 4096;
  generator->lane = (unsigned)(turns % generator->lane_count);
  if (generator->offset) generator->used = (unsigned)(generator->offset % length);
  generator->lanes = (philox ? __crosswarp_philox_lanes
                      : mrg  ? __crosswarp_mrg_lanes
                             : __crosswarp_xorwow_lanes)(generator, turns / generator->lane_count);
  return generator->lanes ? CURAND_STATUS_SUCCESS : CURAND_STATUS_ALLOCATION_FAILED;
}

__CROSSWARP_API curandStatus_t __crosswarp_restart_generator(curandGenerator_t generator) {
  free(generator->lanes);
  generator->lanes = NULL;
  return CURAND_STATUS_SUCCESS;
}

// Fills host memory. Only for Philox may `count` end within a turn, and that lane then keeps its state.
__CROSSWARP_API void __crosswarp_take_turns(curandGenerator_t generator, enum __crosswarp_draw draw, char *output,
                                            size_t count) {
  const size_t size = __crosswarp_draw_size(draw);
  const unsigned length = __crosswarp_turn_length(generator, draw);
  generator->offset += (generator->used + count) / length;
  while (count) {
    union __crosswarp_turn turn;
    const unsigned left = length - generator->used, taken = count < left ? (unsigned)count : left;
    if (generator->type == CURAND_RNG_PSEUDO_PHILOX4_32_10) {
      curandStatePhilox4_32_10_t *lane = (curandStatePhilox4_32_10_t *)generator->lanes + generator->lane, copy = *lane;
      __crosswarp_philox_turn(taken == left ? lane : &copy, draw, &turn);
    } else if (generator->type == CURAND_RNG_PSEUDO_MRG32K3A) {
      __crosswarp_mrg_turn((curandStateMRG32k3a_t *)generator->lanes + generator->lane, draw, &turn);
    } else {
      __crosswarp_xorwow_turn((curandStateXORWOW_t *)generator->lanes + generator->lane, draw, &turn);
    }
    for (size_t at = 0; at < taken * size; at += 4)
      __builtin_memcpy(output + at, (const char *)&turn + generator->used * size + at, 4);
    output += taken * size, count -= taken;
    generator->used = taken == left ? 0 : generator->used + taken;
    if (taken == left && ++generator->lane == generator->lane_count) generator->lane = 0;
  }
}

// What a call wants: a draw, and what is done to each of its numbers.
struct __crosswarp_request {
  enum __crosswarp_draw draw;
  double mean, deviation;
  int exponential;
  const struct curandDiscreteDistribution_st *table;
};

__CROSSWARP_API void __crosswarp_fill(curandGenerator_t generator, const struct __crosswarp_request *request,
                                      void *output, size_t count) {
  __crosswarp_take_turns(generator, request->draw, (char *)output, count);
  if (request->table) {
    unsigned *words = (unsigned *)output;
    for (size_t i = 0; i < count; i++) words[i] = __crosswarp_discrete_of(request->table, words[i]);
  } else if (request->draw == __CROSSWARP_DRAW_NORMAL) {
    float *numbers = (float *)output;
    for (size_t i = 0; i < count; i++) {
      const float scaled = __crosswarp_random_madf(numbers[i], (float)request->deviation, (float)request->mean);
      numbers[i] = request->exponential ? expf(scaled) : scaled;
    }
  } else if (request->draw == __CROSSWARP_DRAW_NORMAL_DOUBLE) {
    double *numbers = (double *)output;
    for (size_t i = 0; i < count; i++) {
      const double scaled = __crosswarp_random_mad(numbers[i], request->deviation, request->mean);
      numbers[i] = request->exponential ? exp(scaled) : scaled;
    }
  }
}

// A status says too little about a limit that is ours and not cuRAND's.
__CROSSWARP_API curandStatus_t __crosswarp_curand_lacks(curandStatus_t status, const char *message) {
  __crosswarp_dprintf(2, "crosswarp: %s\n", message);
  return status;
}

// Copies a piece at a time in the generator's stream, and waits for each so that its buffer is free again.
__CROSSWARP_API curandStatus_t __crosswarp_fill_device(curandGenerator_t generator,
                                                       const struct __crosswarp_request *request, char *output,
                                                       size_t count) {
  const size_t size = __crosswarp_draw_size(request->draw), most = 1 << 20;
  cudaStream_t stream = generator->stream ? generator->stream : cudaStreamLegacy;
  if (__crosswarp_ready()) return CURAND_STATUS_PREEXISTING_FAILURE;
  if (__crosswarp_is_capturing(__crosswarp_stream(stream)))
    return __crosswarp_curand_lacks(CURAND_STATUS_LAUNCH_FAILURE,
                                    "cuRAND's host API runs on the CPU, so a graph cannot capture it; generate before "
                                    "the capture, or in a kernel with curand_kernel.h");
  void *buffer = malloc((count < most ? count : most) * size);
  if (!buffer) return CURAND_STATUS_ALLOCATION_FAILED;
  cudaError_t error = cudaSuccess;
  for (size_t done = 0; done < count && !error; done += most) {
    const size_t piece = count - done < most ? count - done : most;
    __crosswarp_fill(generator, request, buffer, piece);
    error = cudaMemcpyAsync(output + done * size, buffer, piece * size, cudaMemcpyDefault, stream);
    if (!error) error = cudaStreamSynchronize(stream);
  }
  free(buffer);
  return error ? CURAND_STATUS_LAUNCH_FAILURE : CURAND_STATUS_SUCCESS;
}

__CROSSWARP_API curandStatus_t __crosswarp_generate(curandGenerator_t generator,
                                                    const struct __crosswarp_request *request, void *output,
                                                    size_t count) {
  if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
  if (__crosswarp_turn_length(generator, request->draw) == 2 && count % 2) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
  if (!count) return CURAND_STATUS_SUCCESS;
  if (!output) return CURAND_STATUS_LAUNCH_FAILURE;
  const curandStatus_t status = __crosswarp_make_lanes(generator);
  if (status) return status;
  if (!generator->on_host) return __crosswarp_fill_device(generator, request, (char *)output, count);
  __crosswarp_fill(generator, request, output, count);
  return CURAND_STATUS_SUCCESS;
}
