// cuSOLVER's refactorisation for C and C++, inline over AMD's hipSOLVER.
#ifndef CUSOLVERRF_H_
#define CUSOLVERRF_H_
#include <cuComplex.h>
#include <cuda_runtime_api.h>
#include <cusolver_common.h>

// A program may include this header inside extern "C".
#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/libraries/solver/refactor.h>
#ifdef __cplusplus
}
#endif

#endif
