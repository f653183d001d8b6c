#include "kernels/softmax_kernel.h"
#include "kernels/warp.cu.h"

// One warp does it all.
static __global__ void softmax_kernel(float *values, int count, const float *largest) {
  const int lane = static_cast<int>(threadIdx.x);
  float sum = 0;
  for (int i = lane; i < count; i += warpSize) sum += values[i] = expf(values[i] - *largest);
  sum = warp_sum(sum);
  for (int i = lane; i < count; i += warpSize) values[i] /= sum;
}

cudaError_t launch_softmax(float *values, int count, const float *largest) {
  softmax_kernel<<<1, 32>>>(values, count, largest);
  return cudaGetLastError();
}
