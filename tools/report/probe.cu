// Shows that a kernel runs on the first visible GPU, and describes that GPU. Nothing here tells one card from another.
#include "tests/support/check.h"

__global__ void answer(int *out) { *out = 42; }

int main() {
  cudaDeviceProp device;
  int *out, got = 0;
  OK(cudaGetDeviceProperties(&device, 0));
  printf("%s, %d multiprocessors, %zu MiB\n", device.name, device.multiProcessorCount, device.totalGlobalMem >> 20);
  OK(cudaMalloc(&out, sizeof got));
  answer<<<1, 1>>>(out);
  finish();
  OK(cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost));
  EQ(got, 42);
  return verdict();
}
