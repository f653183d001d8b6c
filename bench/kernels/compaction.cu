// Keeps the positive elements. A ballot ranks them, and one atomic for each warp claims their place.
// group: warp
#include "bench/kernels/support/harness.h"

__global__ void compact(const int *in, int *out, int *count, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % WARP;
  int value = i < n ? in[i] : 0, start = 0;
  LaneMask kept = __ballot_sync(FULL, value > 0);
  if (lane == 0) start = atomicAdd(count, __popc(kept));
  start = __shfl_sync(FULL, start, 0);
  if (value > 0) out[start + __popc(kept & (((LaneMask)1 << lane) - 1))] = value;
}

int main() {
  int n = scaled(8192), launches = 0;
  Array<int> in(n, [](size_t) { return (int)random_bits() >> 12; }), out(n), counts(MAX_LAUNCHES);
  return benchmark([&] { compact<<<n / 256, 256>>>(in.device, out.device, counts.device + launches++, n); },
                   [&] {
                     out.fetch();
                     counts.fetch();
                     double count = 0, missing = 0;
                     for (int i = 0; i < n; i++) {
                       count += in[i] > 0;
                       missing += fmax(in[i], 0) - out[i];
                     }
                     expect(counts[0], count);
                     expect(missing, 0);
                   });
}
