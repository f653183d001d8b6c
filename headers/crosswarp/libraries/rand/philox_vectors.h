// The forms that only Philox has, which use its blocks whole. It is a part of curand_kernel.h.
#pragma once

__CROSSWARP_RANDOM uint4 curand4(curandStatePhilox4_32_10_t *state) { return __crosswarp_philox_next4(state); }

__CROSSWARP_RANDOM float4 curand_uniform4(curandStatePhilox4_32_10_t *state) {
  const uint4 words = curand4(state);
  return make_float4(__crosswarp_unit_float(words.x), __crosswarp_unit_float(words.y), __crosswarp_unit_float(words.z),
                     __crosswarp_unit_float(words.w));
}

__CROSSWARP_RANDOM double2 curand_uniform2_double(curandStatePhilox4_32_10_t *state) {
  return __crosswarp_philox_uniforms_double(state);
}

// Two pairs as one vector. Braces, unlike a call's parentheses, draw them in order.
template <class Pair> struct __crosswarp_pairs {
  Pair low, high;
};

__CROSSWARP_RANDOM float4 __crosswarp_join(__crosswarp_pairs<float2> pairs) {
  return make_float4(pairs.low.x, pairs.low.y, pairs.high.x, pairs.high.y);
}

__CROSSWARP_RANDOM double4 __crosswarp_join_double(__crosswarp_pairs<double2> pairs) {
  return make_double4(pairs.low.x, pairs.low.y, pairs.high.x, pairs.high.y);
}

__CROSSWARP_RANDOM double4 curand_uniform4_double(curandStatePhilox4_32_10_t *state) {
  return __crosswarp_join_double({curand_uniform2_double(state), curand_uniform2_double(state)});
}

__CROSSWARP_RANDOM float4 curand_normal4(curandStatePhilox4_32_10_t *state) {
  const uint4 words = curand4(state);
  return __crosswarp_join({__crosswarp_normals_of(words.x, words.y), __crosswarp_normals_of(words.z, words.w)});
}

__CROSSWARP_RANDOM double4 curand_normal4_double(curandStatePhilox4_32_10_t *state) {
  return __crosswarp_join_double({curand_normal2_double(state), curand_normal2_double(state)});
}

__CROSSWARP_RANDOM float4 curand_log_normal4(curandStatePhilox4_32_10_t *state, float mean, float deviation) {
  const float4 normals = curand_normal4(state);
  return __crosswarp_join({__crosswarp_log_normals(make_float2(normals.x, normals.y), mean, deviation),
                           __crosswarp_log_normals(make_float2(normals.z, normals.w), mean, deviation)});
}

__CROSSWARP_RANDOM double4 curand_log_normal4_double(curandStatePhilox4_32_10_t *state, double mean, double deviation) {
  return __crosswarp_join_double(
      {curand_log_normal2_double(state, mean, deviation), curand_log_normal2_double(state, mean, deviation)});
}

__CROSSWARP_RANDOM uint4 __crosswarp_poisson_of_normals(double4 normals, double lambda) {
  return make_uint4(__crosswarp_poisson_of_normal(normals.x, lambda), __crosswarp_poisson_of_normal(normals.y, lambda),
                    __crosswarp_poisson_of_normal(normals.z, lambda), __crosswarp_poisson_of_normal(normals.w, lambda));
}

__CROSSWARP_RANDOM uint4 curand_poisson4(curandStatePhilox4_32_10_t *state, double lambda) {
  if (lambda > 4000) return __crosswarp_poisson_of_normals(curand_normal4_double(state), lambda);
  uint4 counts = make_uint4(0, 0, 0, 0);
  __CROSSWARP_UNROLL_ON_DEVICE(1)
  for (int i = 0; i < 4; i++) counts = make_uint4(counts.y, counts.z, counts.w, curand_poisson(state, lambda));
  return counts;
}

__CROSSWARP_RANDOM uint4 curand_discrete4(curandStatePhilox4_32_10_t *state,
                                          curandDiscreteDistribution_t distribution) {
  if (!distribution->count) return __crosswarp_poisson_of_normals(curand_normal4_double(state), distribution->lambda);
  const uint4 words = curand4(state);
  return make_uint4(__crosswarp_discrete_of(distribution, words.x), __crosswarp_discrete_of(distribution, words.y),
                    __crosswarp_discrete_of(distribution, words.z), __crosswarp_discrete_of(distribution, words.w));
}
