// The CUDA driver API for C and C++, inline over the same code as the runtime API.
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__
#include <crosswarp/runtime/driver/types.h>

#ifndef CUDA_VERSION
#define CUDA_VERSION CROSSWARP_CUDA_VERSION
#endif

#ifndef __CUDACC_RTC__
#include <stdlib.h>

#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/runtime/driver/entry_points.h>
#include <crosswarp/runtime/driver/versions.h>
#ifdef __cplusplus
}
#endif
#endif

#endif

// libcu++ opens NVIDIA's driver by name to find cuGetProcAddress, just after it includes this header.
#if defined(_CUDA___DRIVER_DRIVER_API_H) && !defined(__CUDACC_RTC__)
#include <crosswarp/runtime/driver/for_libcudacxx.h>
#endif
