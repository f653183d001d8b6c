// cuFFT for C and C++, inline over AMD's rocFFT, which is loaded when a plan is made.
#ifndef _CUFFT_H_
#define _CUFFT_H_
#include <cuComplex.h>
#include <cuda_runtime_api.h>

#define CUFFTAPI

// A program may include this header inside extern "C".
#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/libraries/fft/functions.h>
#ifdef __cplusplus
}
#endif

#endif
