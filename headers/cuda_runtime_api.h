// The CUDA runtime API for C and C++, inline over AMD's HIP runtime. A program links libamdhip64 and nothing of ours.
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__
#include <builtin_types.h>

#ifndef CUDART_VERSION
#define CUDART_VERSION CROSSWARP_CUDA_VERSION
#endif
#define CUDARTAPI

// A program may include this header inside extern "C".
#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/runtime/copy.h>
#include <crosswarp/runtime/device.h>
#include <crosswarp/runtime/errors.h>
#include <crosswarp/runtime/launch.h>
#ifdef __cplusplus
}
#endif

#endif
