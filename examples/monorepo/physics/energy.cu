// Device code that other libraries call.
#include "physics/energy.cuh"

__device__ unsigned energy_calls;

__device__ float kinetic_energy(float mass, float speed) {
  atomicAdd(&energy_calls, 1);
  return 0.5f * mass * speed * speed;
}

__device__ float warp_sum(float value) {
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_xor_sync(0xffffffff, value, offset);
  return value;
}
