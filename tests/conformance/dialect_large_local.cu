// A thread may have up to 512 KB of local memory (programming guide, technical specifications). This one has 300 KB.
#include "tests/support/check.h"
__global__ void hop(int *out, int step) {
  volatile int big[75000];
  for (int i = 0; i < 75000; i += step) big[i] = i + threadIdx.x;
  out[threadIdx.x] = big[14 * step];
}
int main() {
  int *out = zeroed<int>(2);
  hop<<<1, 2>>>(out, 5000);
  finish();
  EQ(out[1], 70001);
  return verdict();
}
