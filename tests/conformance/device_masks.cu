// Partial masks, matching, and cooperative groups, in a 2-D block.
#include "tests/support/check.h"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;

struct Seen {
  unsigned peers, odd_sum, ballot;
  int from_leader, tile_sum, counted;
};

__global__ void groups(Seen *out) {
  int t = threadIdx.y * blockDim.x + threadIdx.x, lane = t % 32;
  Seen &s = out[t];
  s.peers = __match_any_sync(FULL, t / 5);
  if (lane % 2) {
    s.odd_sum = __reduce_add_sync(0xaaaaaaaau, (unsigned)t);
    s.from_leader = __shfl_sync(0xaaaaaaaau, t, 1);
  } else {
    s.ballot = __ballot_sync(0x55555555u, t >= 40);
  }
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  s.tile_sum = cg::reduce(tile, t, cg::plus<int>());
  s.counted = __syncthreads_count(t % 4 == 0);
}

int main() {
  Seen *out = zeroed<Seen>(96);
  groups<<<1, dim3(12, 8)>>>(out);
  finish();
  for (int t = 0; t < 96; t++) {
    int first = t / 32 * 32;
    unsigned peers = 0, ballot = 0;
    for (int i = 0; i < 32; i++) {
      peers |= (unsigned)((first + i) / 5 == t / 5) << i;
      ballot |= (unsigned)(i % 2 == 0 && first + i >= 40) << i;
    }
    EQ(out[t].peers, peers);
    if (t % 2) {
      EQ(out[t].odd_sum, 16 * first + 256);
      EQ(out[t].from_leader, first + 1);
    } else {
      EQ(out[t].ballot, ballot);
    }
    EQ(out[t].tile_sum, t / 8 * 64 + 28);
    EQ(out[t].counted, 24);
  }
  return verdict();
}
