#include <curand.h>

curandStatus_t directions(curandDirectionVectors32_t **vectors) {
  // error below: there are no Sobol generators; use CURAND_RNG_PSEUDO_XORWOW
  return curandGetDirectionVectors32(vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
}
