// Poisson numbers for the device API. It is a part of curand_kernel.h, which declares what these templates draw from.
#pragma once

// Counts the uniform factors that keep e^lambda above one (Knuth, volume 2, 3.4.1).
template <class State> __CROSSWARP_RANDOM unsigned __crosswarp_poisson_by_product(State *state, float lambda) {
  unsigned count = 0;
  for (float product = expf(lambda); (product *= curand_uniform(state)) > 1;) count++;
  return count;
}

// A product that is never fused with a sum. The method below subtracts large floats, so each rounding decides counts.
__CROSSWARP_RANDOM float __crosswarp_rounded_product(float a, float b) {
#ifdef __CUDA_ARCH__
  return __fmul_rn(a, b);
#else
  return __crosswarp_random_madf(a, b, 0);
#endif
}

// A squared logistic curve that is close to the cumulative distribution. The fitted constants define cuRAND's numbers.
struct __crosswarp_poisson_hat {
  float lambda, slope, shift;
};

__CROSSWARP_RANDOM __crosswarp_poisson_hat __crosswarp_fit_hat(float lambda) {
  return {lambda, __crosswarp_rounded_product(1.4324803f, 1 / sqrtf(lambda - 0.124009795f)) + 2.5361075e-4f,
          __crosswarp_rounded_product(0.21096735f, 1 / sqrtf(lambda - 1.9738116f)) + 0.9420173f};
}

__CROSSWARP_RANDOM float __crosswarp_hat_below(__crosswarp_poisson_hat hat, float count) {
  const float root = 1 + expf(__crosswarp_rounded_product(hat.slope, hat.lambda - count) - hat.shift);
  return 1 / (root * root);
}

__CROSSWARP_RANDOM float __crosswarp_hat_quantile(__crosswarp_poisson_hat hat, float share) {
  return hat.lambda - __crosswarp_rounded_product(hat.shift + logf(1 / sqrtf(share) - 1), 1 / hat.slope);
}

// Stirling's series, which is exact enough for a float wherever a lambda of 64 or more has any weight.
__CROSSWARP_RANDOM float __crosswarp_log_factorial(float count) {
  const double n = count + 1., inverse = 1 / n, square = inverse * inverse;
  const double tail = inverse * (1. / 12 - square * (1. / 360 - square * (1. / 1260)));
  return (float)((n - 0.5) * log(n) - n + 0.9189385332046728 + tail);
}

// Draws a count from the hat, and keeps it if a second number falls under the true probability.
template <class State> __CROSSWARP_RANDOM unsigned __crosswarp_poisson_by_rejection(State *state, float lambda) {
  const __crosswarp_poisson_hat hat = __crosswarp_fit_hat(lambda);
  const float log_lambda = (float)log((double)lambda); // Its last bit is multiplied by thousands.
  for (;;) {
    const float count = floorf(__crosswarp_hat_quantile(hat, curand_uniform(state))), trial = curand_uniform(state);
    const float cover = 1.3f * (__crosswarp_hat_below(hat, count + 1) - __crosswarp_hat_below(hat, count));
    if (count < 0 || !(cover >= 1e-20f)) continue;
    const float exponent = __crosswarp_rounded_product(count, log_lambda) - lambda - __crosswarp_log_factorial(count);
    if (trial * cover < expf(exponent)) return (unsigned)count;
  }
}

// A lambda that is no number takes the first method, which always ends.
template <class State> __CROSSWARP_RANDOM unsigned __crosswarp_poisson(State *state, double lambda) {
  if (!(lambda >= 64)) return __crosswarp_poisson_by_product(state, (float)lambda);
  if (lambda <= 4000) return __crosswarp_poisson_by_rejection(state, (float)lambda);
  return __crosswarp_poisson_of_normal(curand_normal_double(state), lambda);
}
