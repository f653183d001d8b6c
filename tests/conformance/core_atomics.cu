// Shared memory, barriers, atomics, a constant symbol and libdevice math over several blocks.
#include "tests/support/check.h"
#include <math.h>

struct Totals {
  unsigned bins[16], wrapped;
  int lowest;
  float sum;
  double precise;
  unsigned long long bits;
};
__constant__ int stride;

__global__ void tally(Totals *totals, float *curve, int n) {
  __shared__ unsigned bins[16];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x < 16) bins[threadIdx.x] = 0;
  __syncthreads();
  if (i < n) {
    atomicAdd(&bins[i * stride % 16], 1u);
    atomicInc(&totals->wrapped, 6u);
    atomicMin(&totals->lowest, 100 - i);
    atomicAdd(&totals->sum, 0.5f);
    atomicAdd(&totals->precise, 0.25);
    atomicOr(&totals->bits, 1ull << (i % 61));
    curve[i] = expf(-i / 256.0f) * sinf(i) + sqrtf(i);
  }
  __syncthreads();
  if (threadIdx.x < 16) atomicAdd(&totals->bins[threadIdx.x], bins[threadIdx.x]);
}

int main() {
  const int n = 1000, step = 6;
  Totals got, *totals;
  float *curve = zeroed<float>(n);
  OK(cudaMalloc(&totals, sizeof got));
  OK(cudaMemset(totals, 0, sizeof got));
  OK(cudaMemcpyToSymbol(stride, &step, sizeof step));
  tally<<<(n + 127) / 128, 128>>>(totals, curve, n);
  finish();
  OK(cudaMemcpy(&got, totals, sizeof got, cudaMemcpyDeviceToHost));
  unsigned bins[16] = {0};
  for (int i = 0; i < n; i++) {
    bins[i * step % 16]++;
    NEAR(curve[i], exp(-i / 256.0) * sin((double)i) + sqrt((double)i), 1e-5);
  }
  for (int b = 0; b < 16; b++) EQ(got.bins[b], bins[b]);
  EQ(got.wrapped, n % 7);
  EQ(got.lowest, 101 - n);
  NEAR(got.sum, n * 0.5, 0);
  NEAR(got.precise, n * 0.25, 0);
  EQ(got.bits, (1ull << 61) - 1);
  return verdict();
}
