// The parameters of the MTGP32 generators. The digests of their polynomials are left at zero.
#pragma once
#include <curand_kernel.h>

#define MTGPDC_PARAM_TABLE mtgp32dc_params_fast_11213

// clang-format off
#define __CROSSWARP_FLOAT_MAP(i, ...) (__CROSSWARP_NIBBLE_MAP(i, __VA_ARGS__) >> 9 | 0x3f800000)
#define __CROSSWARP_FOUR(map, i, ...) map(i, __VA_ARGS__), map((i) + 1, __VA_ARGS__), map((i) + 2, __VA_ARGS__), map((i) + 3, __VA_ARGS__)
#define __CROSSWARP_SIXTEEN(map, ...) \
  {__CROSSWARP_FOUR(map, 0, __VA_ARGS__), __CROSSWARP_FOUR(map, 4, __VA_ARGS__), __CROSSWARP_FOUR(map, 8, __VA_ARGS__), \
   __CROSSWARP_FOUR(map, 12, __VA_ARGS__)}
#define __CROSSWARP_TWISTER(position, left, right, a, b, c, d, ...) \
  {MTGPDC_MEXP, position, left, right, __CROSSWARP_SIXTEEN(__CROSSWARP_NIBBLE_MAP, a, b, c, d), \
   __CROSSWARP_SIXTEEN(__CROSSWARP_NIBBLE_MAP, __VA_ARGS__), __CROSSWARP_SIXTEEN(__CROSSWARP_FLOAT_MAP, __VA_ARGS__), \
   __CROSSWARP_TWISTER_MASK, {0}},
// clang-format on

static const int mtgpdc_params_11213_num __attribute__((unused)) = CURAND_NUM_MTGP32_PARAMS;
static mtgp32_params_fast_t mtgp32dc_params_fast_11213[] __attribute__((unused)) = {
#include <crosswarp/libraries/rand/mtgp32_rules.def>
};

#undef __CROSSWARP_TWISTER
#undef __CROSSWARP_SIXTEEN
#undef __CROSSWARP_FOUR
#undef __CROSSWARP_FLOAT_MAP
