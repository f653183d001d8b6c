// Adds up the macros that reach it. LOCAL must not.
#include "include/library.h"
#ifdef __CUDA_ARCH__
#include "include/../include/device_only.h"
#endif

__device__ int from_objects();

static __global__ void add(int *sum) {
#if defined(__CUDA_ARCH__) && !defined(LOCAL)
  *sum = __CUDA_ARCH__ + FROM_CUDA_DEPENDENCY + FROM_ANY_DEPENDENCY + from_objects() + FROM_DEVICE_HEADER;
#endif
}

void add_macros(int *sum) { add<<<1, 1>>>(sum); }
