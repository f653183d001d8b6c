// A file may define its own constant named warpSize; nvcc takes it.
// Parses only with the plugin.
#include "tests/support/check.h"
constexpr int warpSize = 32;
__global__ void lanes(int *out) {
  __shared__ int row[warpSize];
  row[threadIdx.x % warpSize] = threadIdx.x;
  __syncwarp();
  *out = row[warpSize - 1];
}
int main() {
  int *out = zeroed<int>(1);
  lanes<<<1, warpSize>>>(out);
  finish();
  EQ(*out, 31);
  return verdict();
}
