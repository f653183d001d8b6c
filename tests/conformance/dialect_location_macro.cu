// CUDA's headers define __location__, so __location__(device) means __device__.
#include "tests/support/check.h"
__location__(device) int six() { return 6; }
__global__ void k(int *out) { *out = six(); }
int main() {
  int *out = zeroed<int>(1);
  k<<<1, 1>>>(out);
  finish();
  EQ(*out, 6);
  return verdict();
}
