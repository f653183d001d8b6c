// Poisson numbers for the device API. It is a part of curand_kernel.h, which declares what these templates draw from.
#pragma once

// Counts the uniform factors that keep e^lambda above one (Knuth, volume 2, 3.4.1).
template <class State> __CROSSWARP_RANDOM unsigned __crosswarp_poisson_by_product(State *state, float lambda) {
  unsigned count = 0;
  for (float product = expf(lambda); (product *= curand_uniform(state)) > 1;) count++;
  return count;
}

// Algorithm PTRS of Hoermann's "The transformed rejection method for generating Poisson random variables" (1993).
template <class State> __CROSSWARP_RANDOM unsigned __crosswarp_poisson_by_rejection(State *state, double lambda) {
  const double b = 0.931 + 2.53 * sqrt(lambda), a = 0.02483 * b - 0.059;
  for (;;) {
    const double u = curand_uniform(state) - 0.5, v = curand_uniform(state), edge = 0.5 - fabs(u);
    if (edge < 0.013 && v > edge) continue;
    const double k = floor((2 * a / edge + b) * u + lambda + 0.43);
    if (edge >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return (unsigned)k;
    if (k < 0) continue;
    // Stirling's series for log(k!), which is exact enough wherever a lambda of 64 or more has any weight.
    const double n = k + 1,
                 log_factorial = (n - 0.5) * log(n) - n + 0.9189385332046728 + (1 - 1 / (30 * n * n)) / (12 * n);
    const double hat = (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b);
    if (log(v * hat) <= k * log(lambda) - lambda - log_factorial) return (unsigned)k;
  }
}

__CROSSWARP_RANDOM unsigned __crosswarp_poisson_of_normal(double normal, double lambda) {
  return (unsigned)floor(__crosswarp_random_mad(sqrt(lambda), normal, lambda) + 0.5);
}

// Below 64 and above 4000 the methods are cuRAND's. A lambda that is no number takes the first, which always ends.
template <class State> __CROSSWARP_RANDOM unsigned __crosswarp_poisson(State *state, double lambda) {
  if (!(lambda >= 64)) return __crosswarp_poisson_by_product(state, (float)lambda);
  if (lambda <= 4000) return __crosswarp_poisson_by_rejection(state, lambda);
  return __crosswarp_poisson_of_normal(curand_normal_double(state), lambda);
}
