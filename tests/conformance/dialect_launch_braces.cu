// nvcc takes a braced list for the grid or the block of a launch, as a dim3.
// Parses only with the plugin.
#include "tests/support/check.h"
__global__ void count(int *n) { atomicAdd(n, 1); }
int main() {
  int *n = zeroed<int>(1);
  count<<<{2, 3}, {4, 2, 2}>>>(n);
  finish();
  EQ(*n, 96);
  return verdict();
}
