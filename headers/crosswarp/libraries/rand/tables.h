// The tables of the Sobol and MTGP32 generators. Sobol's, which take 25 MB, come from AMD's rocRAND.
#pragma once
#include <crosswarp/libraries/common/invoke.h>
#include <crosswarp/libraries/rand/mtgp32.h>
#include <crosswarp/libraries/rand/sobol.h>
#include <crosswarp/libraries/rand/types.h>

__CROSSWARP_API const struct __crosswarp_vendor_library *__crosswarp_rocrand(void) {
  static const struct __crosswarp_vendor_library library = {
      "CROSSWARP_ROCRAND", "librocrand.so.1", "librocrand.so.1",
      "Sobol's generators need AMD's rocRAND (the package rocrand, or Debian's librocrand-dev), which could not be "
      "loaded"};
  return &library;
}

// Each vendor has drawn its scrambling at random.
__CROSSWARP_COLD curandStatus_t __crosswarp_sobol_table_status(int outcome, int is_scrambled) {
  if (!outcome && is_scrambled)
    __crosswarp_say_once("scrambled Sobol sequences take AMD's scrambling",
                         "they are as even as cuRAND's, and have other numbers");
  return outcome ? CURAND_STATUS_INITIALIZATION_FAILED : CURAND_STATUS_SUCCESS;
}

// rocRAND numbers the sets as cuRAND does.
#define __CROSSWARP_SOBOL_TABLES(bits, Word)                                                                           \
  __CROSSWARP_API curandStatus_t curandGetDirectionVectors##bits(curandDirectionVectors##bits##_t *vectors[],          \
                                                                 curandDirectionVectorSet_t set) {                     \
    const int is_scrambled = set == CURAND_SCRAMBLED_DIRECTION_VECTORS_##bits##_JOEKUO6;                               \
    if (!vectors || (!is_scrambled && set != CURAND_DIRECTION_VECTORS_##bits##_JOEKUO6))                               \
      return CURAND_STATUS_OUT_OF_RANGE;                                                                               \
    return __crosswarp_sobol_table_status(                                                                             \
        __CROSSWARP_INVOKE(__crosswarp_rocrand(), "rocrand_get_direction_vectors" #bits, (void *)vectors, (int)set),   \
        is_scrambled);                                                                                                 \
  }                                                                                                                    \
  __CROSSWARP_API curandStatus_t curandGetScrambleConstants##bits(__typeof__(Word) **constants) {                      \
    if (!constants) return CURAND_STATUS_OUT_OF_RANGE;                                                                 \
    return __crosswarp_sobol_table_status(                                                                             \
        __CROSSWARP_INVOKE(__crosswarp_rocrand(), "rocrand_get_scramble_constants" #bits, constants), 1);              \
  }
__CROSSWARP_SOBOL_TABLES(32, unsigned)
__CROSSWARP_SOBOL_TABLES(64, unsigned long long)
#undef __CROSSWARP_SOBOL_TABLES

#define __CROSSWARP_NIBBLE_MAP(i, a, b, c, d)                                                                          \
  (((i) & 1 ? (a) : 0u) ^ ((i) & 2 ? (b) : 0u) ^ ((i) & 4 ? (c) : 0u) ^ ((i) & 8 ? (d) : 0u))
#define __CROSSWARP_TWISTER_MASK 0xfff80000

// Leaves out the tables for floats, which the host API does not use.
__CROSSWARP_COLD void __crosswarp_fill_twister_rules(mtgp32_kernel_params_t *rules) {
  static const unsigned rows[][11] = {
#define __CROSSWARP_TWISTER(...) {__VA_ARGS__},
#include <crosswarp/libraries/rand/mtgp32_rules.def>
#undef __CROSSWARP_TWISTER
  };
  rules->mask[0] = __CROSSWARP_TWISTER_MASK;
  for (int number = 0; number < CURAND_NUM_MTGP32_PARAMS; number++) {
    const unsigned *row = rows[number];
    rules->pos_tbl[number] = row[0], rules->sh1_tbl[number] = row[1], rules->sh2_tbl[number] = row[2];
    for (int i = 0; i < 16; i++) {
      rules->param_tbl[number][i] = __CROSSWARP_NIBBLE_MAP(i, row[3], row[4], row[5], row[6]);
      rules->temper_tbl[number][i] = __CROSSWARP_NIBBLE_MAP(i, row[7], row[8], row[9], row[10]);
    }
  }
}
