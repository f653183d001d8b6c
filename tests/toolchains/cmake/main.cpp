// Host code, for the project's own C++ compiler.
#include <cstdio>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>

// As in a header that CUDA files include too.
inline __device__ unsigned lane() { return (blockIdx.x * blockDim.x + threadIdx.x) % warpSize; }

void launch(int *out);
extern "C" int toolkit_version_agrees(void);

int main() {
  int *out;
  if (cudaMallocManaged(&out, 2 * sizeof(int)) != cudaSuccess) return 1;
  out[0] = out[1] = 0;
  launch(out);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  printf("arch %d, options %d, version %d\n", out[0], out[1], toolkit_version_agrees());
}
