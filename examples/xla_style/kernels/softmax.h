#pragma once
#ifdef __cplusplus
extern "C" {
#endif

// Replaces the values by their softmax, on the GPU. Gives CUDA's words for an error, or null.
const char *softmax(float *values, int count);

#ifdef __cplusplus
}
#endif
