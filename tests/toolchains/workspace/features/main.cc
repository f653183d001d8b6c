// Checks which macros and include folders reach C++ code, and shares device memory with the library.
#include <cuda_runtime.h>
#include <library.h>

int main() {
#if defined(FROM_ANY_DEPENDENCY) && !defined(FROM_CUDA_DEPENDENCY)
  int *sum;
  if (cudaMallocManaged(&sum, sizeof *sum) != cudaSuccess) return 1;
  add_macros(sum);
  return cudaDeviceSynchronize() == cudaSuccess && *sum == 750 + 1 + 2 + 4 + 8 ? 0 : 2;
#else
  return 3;
#endif
}
