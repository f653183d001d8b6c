// nvcc takes extern __shared__ on a struct; without rdc it is a plain shared variable.
// Parses only with the plugin.
#include "tests/support/check.h"
struct Board {
  int slot[64];
};
extern __shared__ Board board;
__global__ void mirror(int *out) {
  board.slot[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = board.slot[63 - threadIdx.x];
}
int main() {
  int *out = zeroed<int>(64);
  mirror<<<1, 64, sizeof(Board)>>>(out);
  finish();
  for (int i = 0; i < 64; i++) EQ(out[i], 63 - i);
  return verdict();
}
