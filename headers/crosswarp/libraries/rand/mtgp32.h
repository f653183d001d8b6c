// MTGP32 (Saito and Matsumoto, "Variants of Mersenne Twister suitable for graphic processors", 2013).
// Any 256 words in a row depend only on earlier ones, so a block makes them together.
#pragma once
#include <crosswarp/libraries/rand/words.h>

#define MTGPDC_MEXP 11213
#define MTGPDC_N 351
#define MTGP32_STATE_SIZE 1024
#define MTGP32_STATE_MASK 1023
#define CURAND_NUM_MTGP32_PARAMS 200

// The host API has this many generators, which take turns of 256 words.
enum { __CROSSWARP_TWISTER_LANES = 192, __CROSSWARP_TWISTER_TURN = 256 };

typedef struct mtgp32_params_fast {
  int mexp, pos, sh1, sh2;
  unsigned tbl[16], tmp_tbl[16], flt_tmp_tbl[16], mask;
  unsigned char poly_sha1[21];
} mtgp32_params_fast_t;

typedef struct mtgp32_kernel_params {
  unsigned pos_tbl[CURAND_NUM_MTGP32_PARAMS], param_tbl[CURAND_NUM_MTGP32_PARAMS][16],
      temper_tbl[CURAND_NUM_MTGP32_PARAMS][16], single_temper_tbl[CURAND_NUM_MTGP32_PARAMS][16],
      sh1_tbl[CURAND_NUM_MTGP32_PARAMS], sh2_tbl[CURAND_NUM_MTGP32_PARAMS], mask[1];
} mtgp32_kernel_params_t;

#ifndef __CROSSWARP_HOST_API_KERNELS
typedef struct curandStateMtgp32 {
  unsigned s[MTGP32_STATE_SIZE];
  int offset, pIdx;
  mtgp32_kernel_params_t *k;
} curandStateMtgp32_t;
#endif

// A generator of the host API. `made` counts its words, and `serial` is that of its origin.
struct __crosswarp_twister_lane {
  unsigned ring[MTGP32_STATE_SIZE], made;
  unsigned long long serial;
};

struct __crosswarp_twisters {
  mtgp32_kernel_params_t rules;
  struct __crosswarp_twister_lane lanes[__CROSSWARP_TWISTER_LANES];
};

__CROSSWARP_RANDOM void __crosswarp_seed_twister(unsigned *ring, const unsigned *recursion, unsigned number,
                                                 unsigned long long seed) {
  const unsigned hidden = recursion[4] ^ recursion[8] << 16, folded = hidden + (hidden >> 16);
  const unsigned filler = ((folded + (folded >> 8)) & 255) * 0x01010101;
  unsigned word = ring[0] = (unsigned)(seed ^ seed >> 32) + number + 1;
  for (unsigned i = 1; i < MTGPDC_N; i++)
    ring[i] = word = (i == 1 ? hidden : filler) ^ (1812433253 * (word ^ word >> 30) + i);
}

// Makes word `at` of generator `number`.
__CROSSWARP_RANDOM unsigned __crosswarp_twist(unsigned *ring, const mtgp32_kernel_params_t *rules, unsigned number,
                                              unsigned at) {
  const unsigned middle = at + rules->pos_tbl[number];
  const unsigned joined = (ring[at & MTGP32_STATE_MASK] & rules->mask[0]) ^ ring[(at + 1) & MTGP32_STATE_MASK];
  const unsigned mixed =
      joined ^ joined << rules->sh1_tbl[number] ^ ring[middle & MTGP32_STATE_MASK] >> rules->sh2_tbl[number];
  const unsigned word = mixed ^ rules->param_tbl[number][mixed & 15], other = ring[(middle - 1) & MTGP32_STATE_MASK];
  ring[(at + MTGPDC_N) & MTGP32_STATE_MASK] = word;
  return word ^ rules->temper_tbl[number][(other ^ other >> 8 ^ other >> 16 ^ other >> 24) & 15];
}

// Makes every `step`th word, from `first` on, of the job's turn of that index. Gives how many words the turn has.
__CROSSWARP_RANDOM unsigned __crosswarp_twister_turn(const struct __crosswarp_job *job,
                                                     struct __crosswarp_twisters *twisters, unsigned long long index,
                                                     unsigned made, unsigned first, unsigned step) {
  const unsigned number = (unsigned)((job->lane + index) % __CROSSWARP_TWISTER_LANES);
  const unsigned long long start = index ? index * job->length - job->used : 0,
                           end = (index + 1) * job->length - job->used;
  const unsigned count = (unsigned)((end < job->count ? end : job->count) - start);
  for (unsigned i = first; i < count; i += step)
    __crosswarp_store_word(job, __crosswarp_twist(twisters->lanes[number].ring, &twisters->rules, number, made + i), 0,
                           0, start + i);
  return count;
}
