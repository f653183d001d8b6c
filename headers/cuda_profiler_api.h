// Marks the part of a run that a profiler should record. With no NVIDIA profiler attached that changes nothing.
#ifndef __CUDA_PROFILER_API_H__
#define __CUDA_PROFILER_API_H__
#include <cuda_runtime_api.h>

__CROSSWARP_API cudaError_t cudaProfilerStart(void) { return __crosswarp_result(__crosswarp_ready()); }
__CROSSWARP_API cudaError_t cudaProfilerStop(void) { return cudaProfilerStart(); }

#endif
