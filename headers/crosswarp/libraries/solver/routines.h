// Makes each row of routines.def a function.
#pragma once
#include <crosswarp/libraries/blas/staged_shapes.h>
#include <crosswarp/libraries/solver/factors.h>
#include <crosswarp/libraries/solver/signatures.h>
#include <crosswarp/libraries/solver/spectra.h>

#define __CROSSWARP_DN_ROUTINE(name, T, signature, ...)                                                                \
  __CROSSWARP_SOLVER_FUNCTION(name, __CROSSWARP_TAG_##T, __info, signature, __VA_ARGS__)
#define __CROSSWARP_DN_BUFFER(name, T, signature)                                                                      \
  __CROSSWARP_SOLVER_FUNCTION(name##_bufferSize, __CROSSWARP_TAG_##T, NULL, signature,                                 \
                              *__size = __CROSSWARP_SOLVER_WORKSPACE)
#include <crosswarp/libraries/solver/routines.def>
#undef __CROSSWARP_DN_ROUTINE
#undef __CROSSWARP_DN_BUFFER
