// Sobol's sequence in the order of the Gray code (Antonov and Saleev, 1979).
#pragma once
#include <crosswarp/libraries/rand/words.h>

enum { __CROSSWARP_SOBOL_DIMENSIONS = 20000, __CROSSWARP_SOBOL_THREADS = 1 << 20 };

// `c` is the constant that scrambles the points, and x is the point of index i.
#define __CROSSWARP_SOBOL(bits, Word)                                                                                  \
  typedef struct curandStateSobol##bits {                                                                              \
    Word i, x, c, direction_vectors[bits];                                                                             \
  } curandStateSobol##bits##_t;                                                                                        \
  typedef struct curandStateScrambledSobol##bits {                                                                     \
    Word i, x, c, direction_vectors[bits];                                                                             \
  } curandStateScrambledSobol##bits##_t;                                                                               \
  __CROSSWARP_RANDOM Word __crosswarp_sobol##bits##_point(const Word *directions, Word index) {                        \
    Word point = 0;                                                                                                    \
    for (Word code = index ^ index >> 1; code; code &= code - 1) point ^= directions[__builtin_ctzll(code)];           \
    return point;                                                                                                      \
  }
__CROSSWARP_SOBOL(32, unsigned)
__CROSSWARP_SOBOL(64, unsigned long long)
#undef __CROSSWARP_SOBOL

// A job of the host API gives all its points' first dimension, and then the next. Its `lane_count` counts them.
// With no constants nothing is scrambled.
__CROSSWARP_RANDOM void __crosswarp_sobol_store(const struct __crosswarp_job *job, int is_wide, const void *directions,
                                                const void *constants, unsigned long long offset,
                                                unsigned long long place) {
  const unsigned long long points = job->count / job->lane_count, dimension = place / points,
                           index = offset + place % points;
  unsigned long long word =
      is_wide ? __crosswarp_sobol64_point((const unsigned long long *)directions + 64 * dimension, index)
              : __crosswarp_sobol32_point((const unsigned *)directions + 32 * dimension, (unsigned)index);
  if (constants)
    word ^= is_wide ? ((const unsigned long long *)constants)[dimension] : ((const unsigned *)constants)[dimension];
  __crosswarp_store_word(job, word, is_wide, 1, place);
}
