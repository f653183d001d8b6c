// The CUDA runtime API with its C++ forms. Every CUDA file sees it without an include.
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__
#include <channel_descriptor.h>
#include <cuda_runtime_api.h>
#include <driver_functions.h>
#include <library_types.h>
#include <vector_functions.h>

#ifdef __cplusplus
extern "C++" {
#ifndef __CUDACC_RTC__
#include <crosswarp/runtime/cudart/overloads.h>
#include <utility>
#endif
#ifdef __CUDACC__
#include <crosswarp/device/textures.h>
#endif
#if defined(__CUDACC__) && !defined(__CUDACC_RTC__)
#include <crosswarp/runtime/cudart/chevrons.h>
#elif defined(__CUDACC_RTC__)
#include <crosswarp/device/device_runtime.h>
#endif
}
#endif

#endif
