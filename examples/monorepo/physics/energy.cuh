// Device code that other libraries call.
#pragma once

// How often kinetic_energy has run.
extern __device__ unsigned energy_calls;

__device__ float kinetic_energy(float mass, float speed);

// Every thread of the warp calls this, and each gets the sum.
__device__ float warp_sum(float value);
