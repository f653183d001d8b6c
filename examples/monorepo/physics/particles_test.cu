// Checks a result, and that both libraries and this test share one device variable.
#include "physics/energy.cuh"
#include "physics/particles.h"
#include <cstdio>
#include <vector>

int main() {
  std::vector<float> speeds(200, 3);
  float total = 0;
  unsigned calls = 0;
  cudaError_t status = total_energy(2, speeds.data(), 200, &total);
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&calls, energy_calls, sizeof calls);
  printf("%s: energy %g from %u calls\n", cudaGetErrorName(status), total, calls);
  return status == cudaSuccess && total == 1800 && calls == 200 ? 0 : 1;
}
