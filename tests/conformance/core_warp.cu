// Shuffles and votes see 32 threads, also in the upper half of a 64-lane wave and in a last, lone warp.
#include "tests/support/check.h"

struct Seen {
  int size, down, up, butterfly, indexed, narrow, any, all;
  unsigned ballot;
  double wide;
};

__host__ __device__ int value(int thread) { return thread * 7 + 1; }

__global__ void exchange(Seen *out) {
  int t = threadIdx.x, v = value(t);
  Seen &s = out[t];
  s.size = warpSize;
  s.down = __shfl_down_sync(FULL, v, 5);
  s.up = __shfl_up_sync(FULL, v, 3);
  s.butterfly = __shfl_xor_sync(FULL, v, 16);
  s.indexed = __shfl_sync(FULL, v, t * 5 + 33);
  s.narrow = __shfl_down_sync(FULL, v, 2, 8);
  s.any = __any_sync(FULL, t == 40) != 0;
  s.all = __all_sync(FULL, t != 40) != 0;
  s.ballot = __ballot_sync(FULL, t % 3 == 0);
  s.wide = __shfl_xor_sync(FULL, v + 1e-9, 1);
}

int main() {
  const int threads = 96;
  Seen *out = zeroed<Seen>(threads);
  exchange<<<1, threads>>>(out);
  finish();
  for (int t = 0; t < threads; t++) {
    int lane = t % 32, first = t - lane;
    unsigned ballot = 0;
    for (int i = 0; i < 32; i++) ballot |= (unsigned)((first + i) % 3 == 0) << i;
    EQ(out[t].size, 32);
    EQ(out[t].down, value(lane + 5 < 32 ? t + 5 : t));
    EQ(out[t].up, value(lane >= 3 ? t - 3 : t));
    EQ(out[t].butterfly, value(t ^ 16));
    EQ(out[t].indexed, value(first + (t * 5 + 33) % 32));
    EQ(out[t].narrow, value(t % 8 + 2 < 8 ? t + 2 : t));
    EQ(out[t].any, first == 32);
    EQ(out[t].all, first != 32);
    EQ(out[t].ballot, ballot);
    NEAR(out[t].wide, value(t ^ 1) + 1e-9, 0);
  }
  return verdict();
}
