#include "kernels/softmax.h"
#include "kernels/largest_kernel.h"
#include "kernels/softmax_kernel.h"

const char *softmax(float *values, int count) {
  const size_t size = count * sizeof(float);
  float *device = nullptr; // The largest value goes after the others.
  cudaError_t error = cudaMalloc(reinterpret_cast<void **>(&device), size + sizeof(float));
  if (!error) error = cudaMemcpy(device, values, size, cudaMemcpyHostToDevice);
  if (!error) error = launch_largest(device, count, device + count);
  if (!error) error = launch_softmax(device, count, device + count);
  if (!error) error = cudaMemcpy(values, device, size, cudaMemcpyDeviceToHost);
  cudaFree(device);
  return error ? cudaGetErrorString(error) : nullptr;
}
