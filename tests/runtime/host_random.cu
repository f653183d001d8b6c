// The first use of a device leaves rand() alone, whether it is the default one or chosen through either API.
#include "tests/support/check.h"
#include <cuda.h>

__global__ void nothing() {}

static void use_device() {
  void *memory;
  OK(cudaMalloc(&memory, 4));
  OK(cudaMemset(memory, 0, 4));
  nothing<<<1, 1>>>();
  finish();
}

// NOLINTBEGIN(cert-msc30-c,cert-msc32-c,cert-msc50-cpp,cert-msc51-cpp,bugprone-random-generator-seed)
int main() {
  int expected[4];
  srand(5);
  for (int &value : expected) value = rand();

  srand(5);
  EQ(rand(), expected[0]);
  use_device();
  EQ(rand(), expected[1]);

  OK(cudaSetDevice(1));
  use_device();
  EQ(rand(), expected[2]);

  CUcontext context;
  EQ(cuDevicePrimaryCtxRetain(&context, 2), CUDA_SUCCESS);
  EQ(cuCtxPushCurrent(context), CUDA_SUCCESS);
  use_device();
  EQ(rand(), expected[3]);
  return verdict();
}
// NOLINTEND(cert-msc30-c,cert-msc32-c,cert-msc50-cpp,cert-msc51-cpp,bugprone-random-generator-seed)
