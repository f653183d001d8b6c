// A generator that HIP code has made with hipRAND is rocRAND's. It stays that, and so gives AMD's numbers.
#pragma once
#include <crosswarp/libraries/common/foreign.h>
#include <crosswarp/libraries/common/scope.h>
#include <crosswarp/libraries/rand/tables.h>

// The two number their orderings alike, and their statuses up to a failed launch.
__CROSSWARP_COLD curandStatus_t __crosswarp_rocrand_status(int outcome) {
  if (outcome < 0) return CURAND_STATUS_NOT_INITIALIZED;
  if (outcome <= CURAND_STATUS_DOUBLE_PRECISION_REQUIRED) return (curandStatus_t)outcome;
  return outcome == CURAND_STATUS_DOUBLE_PRECISION_REQUIRED + 1 ? CURAND_STATUS_LAUNCH_FAILURE
                                                                : CURAND_STATUS_INTERNAL_ERROR;
}

#define __CROSSWARP_ROCRAND(name, ...)                                                                                 \
  __crosswarp_rocrand_status(__CROSSWARP_INVOKE(__crosswarp_rocrand(), "rocrand_" #name, __VA_ARGS__))
