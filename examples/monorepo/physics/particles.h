// A kernel behind a plain C++ interface.
#pragma once
#include <cuda_runtime_api.h>

// Sums the kinetic energy of particles of one mass. The pointers are to host memory.
cudaError_t total_energy(float mass, const float *speeds, int count, float *total);
