// __barrier_sync_count holds only as many threads as it is told, and __barrier_sync holds the block.
#include "tests/support/check.h"

// The first two warps meet once and the last two three times, so a barrier of the whole block would not pair up.
__global__ void exchange(int *out) {
  __shared__ int cells[128];
  const int t = threadIdx.x, team = t / 64;
  cells[t] = t;
  if (team) {
    __barrier_sync_count(2, 64);
    const int other = cells[t ^ 32];
    __barrier_sync_count(2, 64);
    cells[t] = other + 1000;
  }
  __barrier_sync_count(1 + team, 64);
  const int seen = cells[t ^ 32];
  __barrier_sync(0);
  cells[t] = seen;
  __barrier_sync(0);
  out[t] = cells[t ^ 64];
}

int main() {
  int *out = zeroed<int>(128);
  exchange<<<1, 128>>>(out);
  finish();
  for (int t = 0; t < 128; t++) EQ(out[t], t < 64 ? t + 1064 : t ^ 96);
  return verdict();
}
