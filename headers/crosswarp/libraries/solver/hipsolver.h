// hipSOLVER, which stands behind the sparse solvers.
#pragma once
#include <crosswarp/libraries/common/invoke.h>
#include <crosswarp/libraries/common/statuses.h>
#include <crosswarp/libraries/solver/handle.h>
#include <crosswarp/libraries/solver/unsupported.h>

__CROSSWARP_API const struct __crosswarp_vendor_library *__crosswarp_hipsolver(void) {
  static const struct __crosswarp_vendor_library library = {
      "CROSSWARP_HIPSOLVER", "libhipsolver.so.0", "libhipsolver.so.1",
      "cuSOLVER's sparse solvers need AMD's hipSOLVER (the package hipsolver, or Debian's libhipsolver-dev), which "
      "could not be loaded"};
  return &library;
}

__CROSSWARP_STATUS_MAP(cusolverStatus_t, __crosswarp_hipsolver_status, CUSOLVER_STATUS_INTERNAL_ERROR,
                       CUSOLVER_STATUS_SUCCESS, CUSOLVER_STATUS_NOT_INITIALIZED, CUSOLVER_STATUS_ALLOC_FAILED,
                       CUSOLVER_STATUS_INVALID_VALUE, CUSOLVER_STATUS_MAPPING_ERROR, CUSOLVER_STATUS_EXECUTION_FAILED,
                       CUSOLVER_STATUS_INTERNAL_ERROR, CUSOLVER_STATUS_NOT_SUPPORTED, CUSOLVER_STATUS_ARCH_MISMATCH,
                       CUSOLVER_STATUS_NOT_INITIALIZED, CUSOLVER_STATUS_INVALID_VALUE, CUSOLVER_STATUS_INTERNAL_ERROR,
                       CUSOLVER_STATUS_ZERO_PIVOT, CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED)

__CROSSWARP_API cusolverStatus_t __crosswarp_hipsolver_outcome(int outcome) {
  if (outcome >= 0) return __crosswarp_hipsolver_status(outcome);
  return outcome == __CROSSWARP_NO_LIBRARY ? CUSOLVER_STATUS_NOT_INITIALIZED : CUSOLVER_STATUS_NOT_SUPPORTED;
}

#define __CROSSWARP_HIPSOLVER(name, ...)                                                                               \
  __crosswarp_hipsolver_outcome(__CROSSWARP_INVOKE(__crosswarp_hipsolver(), "hipsolver" #name, __VA_ARGS__))
