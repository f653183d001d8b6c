// A radix sort of each block's 16-bit keys, four bits a pass. Ballots rank the keys that share a digit.
// group: warp
#include "bench/kernels/support/harness.h"

constexpr int THREADS = 256, WARPS = THREADS / WARP, BITS = 4, DIGITS = 1 << BITS;

__global__ void __launch_bounds__(THREADS) radix_sort(const unsigned *in, unsigned *out, int key_bits) {
  __shared__ unsigned keys[THREADS];
  __shared__ int counts[WARPS][DIGITS], starts[DIGITS];
  int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
  unsigned key = in[blockIdx.x * THREADS + threadIdx.x];
  for (int shift = 0; shift < key_bits; shift += BITS) {
    unsigned digit = key >> shift & (DIGITS - 1);
    LaneMask peers = ~(LaneMask)0;
#pragma unroll
    for (int bit = 0; bit < BITS; bit++) {
      bool set = digit >> bit & 1;
      LaneMask votes = __ballot_sync(FULL, set);
      peers &= set ? votes : ~votes;
    }
    int rank = __popc(peers & (((LaneMask)1 << lane) - 1));
    if (lane < DIGITS) counts[warp][lane] = 0;
    __syncwarp();
    if (rank == 0) counts[warp][digit] = __popc(peers);
    __syncthreads();
    if (warp == 0) {
      int total = 0;
      if (lane < DIGITS)
        for (int other = 0; other < WARPS; other++) {
          int count = counts[other][lane];
          counts[other][lane] = total;
          total += count;
        }
      int end = total;
      for (int offset = 1; offset < DIGITS; offset *= 2) {
        int below = __shfl_up_sync(FULL, end, offset);
        if (lane >= offset) end += below;
      }
      if (lane < DIGITS) starts[lane] = end - total;
    }
    __syncthreads();
    keys[starts[digit] + counts[warp][digit] + rank] = key;
    __syncthreads();
    key = keys[threadIdx.x];
  }
  out[blockIdx.x * THREADS + threadIdx.x] = key;
}

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main() {
  int n = scaled(2048);
  Array<unsigned> in(n, [](size_t) { return random_bits() >> 16; }), out(n);
  return benchmark([&] { radix_sort<<<n / THREADS, THREADS>>>(in.device, out.device, 16); },
                   [&] {
                     out.fetch();
                     for (int i = 0; i < n; i += THREADS) qsort(&in[i], THREADS, sizeof(unsigned), compare);
                     for (int i = 0; i < n; i++) expect(out[i], in[i]);
                   });
}
