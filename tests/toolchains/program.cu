// A small program for the tests of the installed tree. It prints a warp's sum, or the runtime's error.
#include <cstdio>

static __global__ void sum_lanes(int *out) {
  int lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  for (int offset = 16; offset > 0; offset /= 2) lane += __shfl_xor_sync(0xffffffff, lane, offset);
  *out = lane;
}

int main(int argc, char **argv) {
  int *out;
  cudaError_t status = cudaMallocManaged(&out, sizeof *out);
  if (status == cudaSuccess) {
    sum_lanes<<<1, 32>>>(out);
    status = cudaDeviceSynchronize();
  }
  if (status != cudaSuccess) return puts(cudaGetErrorName(status)), 1;
  printf("sum %d for %s\n", *out, argc > 1 ? argv[1] : "nobody");
}
