// A kernel that calls device functions of another library.
#include "physics/energy.cuh"
#include "physics/particles.h"
#include <algorithm>

static __global__ void add_energies(float mass, const float *speeds, int count, float *total) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = warp_sum(i < count ? kinetic_energy(mass, speeds[i]) : 0);
  if (threadIdx.x % warpSize == 0) atomicAdd(total, sum);
}

cudaError_t total_energy(float mass, const float *speeds, int count, float *total) {
  float *memory;
  cudaError_t status = cudaMallocManaged(&memory, (count + 1) * sizeof(float));
  if (status != cudaSuccess) return status;
  memory[0] = 0;
  std::copy_n(speeds, count, memory + 1);
  add_energies<<<count / 128 + 1, 128>>>(mass, memory + 1, count, memory);
  status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaDeviceSynchronize();
  *total = memory[0];
  cudaFree(memory);
  return status;
}
