// threadIdx and its kin, which every CUDA file has already. Other files may hold device code that they never run, so
// they get declarations with no definition.
#pragma once
#include <crosswarp/runtime/types/config.h>
#include <vector_types.h>

#ifndef __CUDACC__
__CROSSWARP_EXTERN const uint3 threadIdx, blockIdx;
__CROSSWARP_EXTERN const dim3 blockDim, gridDim;
__CROSSWARP_EXTERN const int warpSize;
#endif
