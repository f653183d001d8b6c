// error on line 5: there are no Sobol generators; use CURAND_RNG_PSEUDO_XORWOW
#include <curand.h>

curandStatus_t directions(curandDirectionVectors32_t **vectors) {
  return curandGetDirectionVectors32(vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
}
