// The functions of cuBLASLt that cannot be mapped. A call fails, after a warning that gives the way out.
#pragma once
#include <crosswarp/libraries/blas/lt_types.h>
#include <crosswarp/runtime/cudart/unsupported.h>

#define __CROSSWARP_NO_LOG "set HIPBLASLT_LOG_LEVEL for AMD's log"
#define __CROSSWARP_NO_KNOB "it tunes only NVIDIA's library; leave the call out"

#define __CROSSWARP_LACKS(name, reason)                                                                                \
  __CROSSWARP_REFUSE(cublasStatus_t, cublasLt##name, __CROSSWARP_NO_##reason, CUBLAS_STATUS_NOT_SUPPORTED)
__CROSSWARP_LACKS(LoggerForceDisable, LOG)
__CROSSWARP_LACKS(LoggerOpenFile, LOG)
__CROSSWARP_LACKS(LoggerSetCallback, LOG)
__CROSSWARP_LACKS(LoggerSetFile, LOG)
__CROSSWARP_LACKS(LoggerSetLevel, LOG)
__CROSSWARP_LACKS(LoggerSetMask, LOG)
__CROSSWARP_LACKS(DisableCpuInstructionsSetMask, KNOB)
__CROSSWARP_LACKS(HeuristicsCacheGetCapacity, KNOB)
__CROSSWARP_LACKS(HeuristicsCacheSetCapacity, KNOB)
#undef __CROSSWARP_LACKS
