// Uniform and normal numbers from each generator. Which words make a number, and how it rounds, is as in cuRAND.
#pragma once
#include <crosswarp/libraries/rand/mrg32k3a.h>
#include <crosswarp/libraries/rand/philox.h>
#include <crosswarp/libraries/rand/xorwow.h>
#ifndef __CUDACC_RTC__
#include <math.h>
#endif

// Gives a * b + c: fused on the device, as nvcc leaves it, and never on the host, whatever the compiler's flags.
#ifdef __CUDA_ARCH__
__CROSSWARP_RANDOM float __crosswarp_random_madf(float a, float b, float c) { return fmaf(a, b, c); }
__CROSSWARP_RANDOM double __crosswarp_random_mad(double a, double b, double c) { return fma(a, b, c); }
#elif defined(__CROSSWARP_HOST_API_KERNELS) // These fuse nothing, so that they round as a generator on the host does.
__CROSSWARP_RANDOM float __crosswarp_random_madf(float a, float b, float c) { return a * b + c; }
__CROSSWARP_RANDOM double __crosswarp_random_mad(double a, double b, double c) { return a * b + c; }
#else
__CROSSWARP_RANDOM float __crosswarp_random_madf(float a, float b, float c) {
  const volatile float product = a * b;
  return product + c;
}

__CROSSWARP_RANDOM double __crosswarp_random_mad(double a, double b, double c) {
  const volatile double product = a * b;
  return product + c;
}
#endif

// These three are in (0, 1].
__CROSSWARP_RANDOM float __crosswarp_unit_float(unsigned word) { return ((float)word + 0.5f) * (1 / 4294967296.f); }
__CROSSWARP_RANDOM double __crosswarp_unit_double32(unsigned word) { return ((double)word + 1) * (1 / 4294967296.); }
__CROSSWARP_RANDOM double __crosswarp_unit_double53(unsigned low, unsigned high) {
  return ((double)((unsigned long long)high << 21 ^ low) + 0.5) * (1 / 9007199254740992.);
}

// Box and Muller's two normal numbers, the one of the sine first.
__CROSSWARP_RANDOM float2 __crosswarp_box_muller(float uniform, float radians) {
  const float radius = sqrtf(-2 * logf(uniform));
#ifdef __CUDA_ARCH__
  return make_float2(radius * __sinf(radians), radius * __cosf(radians));
#else
  return make_float2(radius * sinf(radians), radius * cosf(radians));
#endif
}

__CROSSWARP_RANDOM double2 __crosswarp_box_muller_double(double uniform, double turns) {
  const double radius = sqrt(-2 * log(uniform));
#ifdef __CUDA_ARCH__
  double sine, cosine;
  sincospi(2 * turns, &sine, &cosine);
#else
  const double sine = sin(turns * 6.283185307179586), cosine = cos(turns * 6.283185307179586);
#endif
  return make_double2(radius * sine, radius * cosine);
}

__CROSSWARP_RANDOM float2 __crosswarp_normals_of(unsigned radius, unsigned angle) {
  const float step = 6.2831855f / 4294967296.f;
  return __crosswarp_box_muller(__crosswarp_unit_float(radius), __crosswarp_random_madf((float)angle, step, step / 2));
}

__CROSSWARP_RANDOM double __crosswarp_xorwow_uniform_double(curandStateXORWOW_t *state) {
  const unsigned low = __crosswarp_xorwow_next(state);
  return __crosswarp_unit_double53(low, __crosswarp_xorwow_next(state));
}

__CROSSWARP_RANDOM float2 __crosswarp_xorwow_normals(curandStateXORWOW_t *state) {
  const unsigned radius = __crosswarp_xorwow_next(state);
  return __crosswarp_normals_of(radius, __crosswarp_xorwow_next(state));
}

__CROSSWARP_RANDOM double2 __crosswarp_xorwow_normals_double(curandStateXORWOW_t *state) {
  const double uniform = __crosswarp_xorwow_uniform_double(state);
  return __crosswarp_box_muller_double(uniform, __crosswarp_xorwow_uniform_double(state));
}

__CROSSWARP_RANDOM double2 __crosswarp_philox_uniforms_double(curandStatePhilox4_32_10_t *state) {
  const uint4 words = __crosswarp_philox_next4(state);
  return make_double2(__crosswarp_unit_double53(words.x, words.y), __crosswarp_unit_double53(words.z, words.w));
}

__CROSSWARP_RANDOM float2 __crosswarp_philox_normals(curandStatePhilox4_32_10_t *state) {
  const unsigned radius = __crosswarp_philox_next(state);
  return __crosswarp_normals_of(radius, __crosswarp_philox_next(state));
}

__CROSSWARP_RANDOM double2 __crosswarp_philox_normals_double(curandStatePhilox4_32_10_t *state) {
  const double2 uniforms = __crosswarp_philox_uniforms_double(state);
  return __crosswarp_box_muller_double(uniforms.x, uniforms.y);
}

__CROSSWARP_RANDOM float2 __crosswarp_mrg_normals(curandStateMRG32k3a_t *state) {
  const float uniform = (float)__crosswarp_mrg_uniform(state);
  return __crosswarp_box_muller(uniform, (float)__crosswarp_mrg_uniform(state) * 6.2831855f);
}

__CROSSWARP_RANDOM double2 __crosswarp_mrg_normals_double(curandStateMRG32k3a_t *state) {
  const double uniform = __crosswarp_mrg_uniform(state);
  return __crosswarp_box_muller_double(uniform, __crosswarp_mrg_uniform(state));
}
