// cuSOLVER's dense solvers for C and C++, inline over AMD's rocSOLVER.
#ifndef CUSOLVERDN_H_
#define CUSOLVERDN_H_
#include <cublas_v2.h>
#include <cusolver_common.h>
#include <stdio.h>

// A program may include this header inside extern "C".
#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/libraries/solver/general_spectrum.h>
#include <crosswarp/libraries/solver/refinement.h>
#include <crosswarp/libraries/solver/routines.h>
#include <crosswarp/libraries/solver/unsupported.h>
#include <crosswarp/libraries/solver/wide.h>
#ifdef __cplusplus
}
#endif

#endif
