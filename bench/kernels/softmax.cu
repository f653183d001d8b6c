// Softmax, with a warp for each row and the row in registers.
// group: warp
#include "bench/kernels/support/reductions.h"

template <int COLUMNS> __global__ void softmax(const float *__restrict__ in, float *__restrict__ out, int rows) {
  constexpr int ITEMS = COLUMNS / WARP;
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / WARP, lane = threadIdx.x % WARP;
  if (row >= rows) return;
  float items[ITEMS], largest = -INFINITY, sum = 0;
#pragma unroll
  for (int i = 0; i < ITEMS; i++) {
    items[i] = in[row * COLUMNS + i * WARP + lane];
    largest = fmaxf(largest, items[i]);
  }
  largest = warp_max(largest);
#pragma unroll
  for (int i = 0; i < ITEMS; i++) {
    items[i] = __expf(items[i] - largest);
    sum += items[i];
  }
  float scale = 1.0f / warp_sum(sum);
#pragma unroll
  for (int i = 0; i < ITEMS; i++) out[row * COLUMNS + i * WARP + lane] = items[i] * scale;
}

int main() {
  const int rows = scaled(64), columns = 256;
  Array<float> in = random_floats(rows * columns), out(rows * columns);
  return benchmark([&] { softmax<columns><<<rows * WARP / 256, 256>>>(in.device, out.device, rows); },
                   [&] {
                     out.fetch();
                     for (int start = 0; start < rows * columns; start += columns) {
                       double sum = 0;
                       for (int i = start; i < start + columns; i++) sum += exp(in[i]);
                       for (int i = start; i < start + columns; i++) expect(out[i], exp(in[i]) / sum, 1e-7);
                     }
                   });
}
