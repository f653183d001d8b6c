// The generators that are not provided say so, and name those that are.
#include <curand_kernel.h>

__global__ void sobol(curandStateSobol32_t *) {} // error on line 4: no Sobol or MTGP32 generator
__global__ void twister(curandStateMtgp32 *) {}  // error on line 5: no Sobol or MTGP32 generator
