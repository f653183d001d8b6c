// nvcc accepts a file-scope shared variable whose type has a member initialiser.
// Parses only with the plugin.
#include "tests/support/check.h"
struct Best {
  int score = 0;
};
__shared__ Best best;
__global__ void k(int *out) {
  if (threadIdx.x == 0) best.score = 6;
  __syncthreads();
  out[threadIdx.x] = best.score;
}
int main() {
  int *out = zeroed<int>(64);
  k<<<1, 64>>>(out);
  finish();
  EQ(out[63], 6);
  return verdict();
}
