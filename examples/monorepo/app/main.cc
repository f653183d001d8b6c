// A C++ program over the C and CUDA libraries. The host compiler builds this file.
#include "physics/particles.h"
#include "stats/stats.h"
#include <cstdio>
#include <vector>

#ifdef FOR_AMD
static const char VENDOR[] = "AMD";
#else
static const char VENDOR[] = "NVIDIA";
#endif

int main() {
  const int count = 1000;
  std::vector<float> speeds(count);
  for (int i = 0; i < count; i++) speeds[i] = static_cast<float>(i % 10);
  float total;
  cudaError_t status = total_energy(2, speeds.data(), count, &total);
  if (status != cudaSuccess) {
    fprintf(stderr, "%s: %s\n", VENDOR, cudaGetErrorString(status));
    return 1;
  }
  printf("%s: mean speed %g, total energy %g\n", VENDOR, stats_mean(speeds.data(), speeds.size()), total);
  return 0;
}
