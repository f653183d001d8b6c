// The kernels of the host API's device generators, in OpenCL C. `./dev docs` copies this file and its includes into
// kernels.def. GENERATOR is xorwow, mrg or philox, and WORDS is how many of its words an offset counts as a turn.
#pragma OPENCL FP_CONTRACT OFF
#define __CROSSWARP_HOST_API_KERNELS
#define __host__
#define __device__
#define __crosswarp_pragma(text) _Pragma(#text)

typedef unsigned uint2 __attribute__((ext_vector_type(2))), uint3 __attribute__((ext_vector_type(3))),
    uint4 __attribute__((ext_vector_type(4)));
typedef float float2 __attribute__((ext_vector_type(2)));
typedef double double2 __attribute__((ext_vector_type(2)));
#define make_uint3(...) ((uint3)(__VA_ARGS__))
#define make_uint4(...) ((uint4)(__VA_ARGS__))
#define make_float2(...) ((float2)(__VA_ARGS__))
#define make_double2(...) ((double2)(__VA_ARGS__))

// AMD's device library has these.
float __ocml_log_f32(float), __ocml_exp_f32(float), __ocml_sin_f32(float), __ocml_cos_f32(float);
double __ocml_log_f64(double), __ocml_exp_f64(double), __ocml_sin_f64(double), __ocml_cos_f64(double);
#define logf __ocml_log_f32
#define expf __ocml_exp_f32
#define sinf __ocml_sin_f32
#define cosf __ocml_cos_f32
#define sqrtf __builtin_sqrtf
#define log __ocml_log_f64
#define exp __ocml_exp_f64
#define sin __ocml_sin_f64
#define cos __ocml_cos_f64
#define sqrt __builtin_sqrt
#define floor __builtin_floor

#include <crosswarp/libraries/rand/turns.h>

#define JOIN(generator, name) __crosswarp_##generator##_##name
#define OF(generator, name) JOIN(generator, name)
#define KERNEL kernel __attribute__((reqd_work_group_size(__CROSSWARP_RANDOM_BLOCK, 1, 1))) void

static unsigned thread_index(void) {
  return __builtin_amdgcn_workgroup_id_x() * __CROSSWARP_RANDOM_BLOCK + __builtin_amdgcn_workitem_id_x();
}

KERNEL crosswarp_curand_copy_table(global struct __crosswarp_device_generator *generator,
                                   struct __crosswarp_table_piece piece) {
  const unsigned i = thread_index();
  if (i < piece.count) ((global unsigned *)&generator->table)[piece.first + i] = piece.words[i];
}

// OpenCL allows no pointer in a structure that is an argument.
struct job_words {
  unsigned long long words[sizeof(struct __crosswarp_job) / 8];
};

// A thread takes all the turns of one lane. A graph's launch may bring an origin that a later call has replaced. A
// thread that reads `latest` while it is written takes its own argument, whichever serial it sees.
KERNEL crosswarp_curand_generate(global struct __crosswarp_device_generator *generator,
                                 global struct __crosswarp_device_lane *lanes, struct __crosswarp_origin origin,
                                 struct job_words words) {
  struct __crosswarp_job job;
  __builtin_memcpy(&job, &words, sizeof job);
  job.table = &generator->table;
  const unsigned thread = thread_index(), number = (job.lane + thread) % job.lane_count;
  const unsigned long long latest = generator->latest.serial, turns = __crosswarp_turn_count(&job);
  if (latest > origin.serial) origin = generator->latest;
  if (latest < origin.serial && !thread) generator->latest = origin;
  if (thread >= turns) return;

  global struct __crosswarp_device_lane *lane = &lanes[number];
  __typeof__(OF(GENERATOR, seeded)(0)) state = lane->state.GENERATOR;
  if (lane->serial != origin.serial) {
    state = OF(GENERATOR, seeded)(origin.seed);
    OF(GENERATOR, skip)(&state, number, (origin.rounds + (number < origin.lane)) * WORDS);
    lane->serial = origin.serial;
  }
  for (unsigned long long index = thread; index < turns; index += job.lane_count)
    OF(GENERATOR, take_turn)(&job, &state, index);
  lane->state.GENERATOR = state;
}
