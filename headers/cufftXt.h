// cuFFT's extensions for one GPU.
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_
#include <cufft.h>

// A program may include this header inside extern "C".
#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/libraries/fft/extended.h>
#ifdef __cplusplus
}
#endif

#endif
