// A shared library that shares no symbol with the program that opens it.
#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

int take_last_error(void) { return cudaGetLastError(); }

int compute_capability(void) {
  struct cudaDeviceProp gpu;
  return cudaGetDeviceProperties(&gpu, 0) ? 0 : gpu.major * 10 + gpu.minor;
}

int free_array(cudaArray_t array) { return cudaFreeArray(array); }

#ifdef __cplusplus
}
#endif
