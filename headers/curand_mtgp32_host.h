// MTGP32 is not provided.
#pragma once
#error "crosswarp has no MTGP32 generator; include curand_kernel.h and use curandStatePhilox4_32_10_t"
