// The CUDA runtime API with its C++ forms. Every CUDA file sees it without an include.
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__
#include <cuda_runtime_api.h>
#include <driver_functions.h>
#include <vector_functions.h>

#ifdef __cplusplus
extern "C++" {
#include <crosswarp/runtime/overloads.h>
#ifdef __CUDACC__
#include <crosswarp/runtime/chevrons.h>
#endif
}
#endif

#endif
