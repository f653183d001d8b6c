// The driver API's form of cuda_profiler_api.h.
#pragma once
#include <cuda.h>

__CROSSWARP_API CUresult cuProfilerStart(void) {
  return __crosswarp_driver_result(__crosswarp_driver_enter(__CROSSWARP_NEEDS_CONTEXT));
}
__CROSSWARP_API CUresult cuProfilerStop(void) { return cuProfilerStart(); }
