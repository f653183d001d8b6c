// The generators that are not provided say so, and name those that are.
#include <curand_kernel.h>

__global__ void sobol(curandStateSobol32_t *) {} // error: no Sobol or MTGP32 generator
__global__ void twister(curandStateMtgp32 *) {}  // error: no Sobol or MTGP32 generator
