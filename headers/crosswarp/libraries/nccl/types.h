// The types and constants of NCCL. RCCL is built from NCCL's source, and numbers and lays them out alike.
#pragma once
#include <limits.h>
#include <stddef.h>

// The release that RCCL has in ROCm 7.2.
#define NCCL_MAJOR 2
#define NCCL_MINOR 27
#define NCCL_PATCH 7
#define NCCL_SUFFIX ""
#define NCCL_VERSION(major, minor, patch)                                                                              \
  ((major) * ((major) <= 2 && (minor) <= 8 ? 1000 : 10000) + (minor) * 100 + (patch))
#define NCCL_VERSION_CODE NCCL_VERSION(NCCL_MAJOR, NCCL_MINOR, NCCL_PATCH)

#define NCCL_COMM_NULL NULL
#define NCCL_UNIQUE_ID_BYTES 128
#define NCCL_SPLIT_NOCOLOR (-1)
#define NCCL_CONFIG_UNDEF_INT INT_MIN
#define NCCL_CONFIG_UNDEF_PTR NULL

typedef struct ncclComm *ncclComm_t;
typedef struct {
  char internal[NCCL_UNIQUE_ID_BYTES];
} ncclUniqueId;

// clang-format off
#define __CROSSWARP_NCCL_RESULTS(X) \
  X(ncclSuccess, "no error") \
  X(ncclUnhandledCudaError, "a call of the GPU's runtime failed") \
  X(ncclSystemError, "a call of the system failed") \
  X(ncclInternalError, "an operation failed inside the library") \
  X(ncclInvalidArgument, "an argument has an invalid value") \
  X(ncclInvalidUsage, "the call is not allowed here") \
  X(ncclRemoteError, "another process ended, or the network failed") \
  X(ncclInProgress, "the operation has not finished yet")

#define __CROSSWARP_RESULT(name, description) name,
typedef enum { __CROSSWARP_NCCL_RESULTS(__CROSSWARP_RESULT) ncclNumResults } ncclResult_t;
#undef __CROSSWARP_RESULT

typedef enum { ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg, ncclNumOps, ncclMaxRedOp = INT_MAX } ncclRedOp_t;
typedef enum { ncclScalarDevice, ncclScalarHostImmediate } ncclScalarResidence_t;
typedef enum {
  ncclInt8, ncclUint8, ncclInt32, ncclUint32, ncclInt64, ncclUint64, ncclFloat16, ncclFloat32, ncclFloat64,
  ncclBfloat16, ncclFloat8e4m3, ncclFloat8e5m2, ncclNumTypes,
  ncclChar = ncclInt8, ncclInt = ncclInt32, ncclHalf = ncclFloat16, ncclFloat = ncclFloat32, ncclDouble = ncclFloat64
} ncclDataType_t;

// An older RCCL reads only the fields that it knows.
typedef struct {
  size_t size;
  unsigned magic, version;
  int blocking, cgaClusterSize, minCTAs, maxCTAs;
  const char *netName;
  int splitShare, trafficClass;
  const char *commName;
  int collnetEnable, CTAPolicy, shrinkShare, nvlsCTAs;
} ncclConfig_t;

#define NCCL_CONFIG_INITIALIZER \
  {sizeof(ncclConfig_t), 0xcafebeef, NCCL_VERSION_CODE, INT_MIN, INT_MIN, INT_MIN, INT_MIN, NULL, INT_MIN, INT_MIN, \
   NULL, INT_MIN, INT_MIN, INT_MIN, INT_MIN}
// clang-format on
