// A sparse matrix in CSR form times a vector, in double precision, with a warp for each row.
// group: warp
#include "bench/kernels/support/harness.h"

__global__ void spmv(const int *__restrict__ starts, const int *__restrict__ columns, const double *__restrict__ values,
                     const double *__restrict__ x, double *__restrict__ y, int rows) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / WARP, lane = threadIdx.x % WARP;
  if (row >= rows) return;
  double sum = 0;
  for (int i = starts[row] + lane; i < starts[row + 1]; i += WARP) sum += values[i] * __ldg(&x[columns[i]]);
  for (int offset = WARP / 2; offset > 0; offset /= 2) sum += __shfl_down_sync(FULL, sum, offset);
  if (lane == 0) y[row] = sum;
}

int main() {
  int rows = scaled(128), count = 0;
  Array<int> starts(rows + 1, [&](size_t row) { return count += row ? 16 + random_bits() % 224 : 0; });
  Array<int> columns(count, [&](size_t) { return random_bits() % rows; });
  Array<double> values(count, [](size_t) { return random_float(); }), x(rows, [](size_t) { return random_float(); }),
      y(rows);
  return benchmark(
      [&] { spmv<<<rows * WARP / 256, 256>>>(starts.device, columns.device, values.device, x.device, y.device, rows); },
      [&] {
        y.fetch();
        for (int row = 0; row < rows; row++) {
          double sum = 0;
          for (int i = starts[row]; i < starts[row + 1]; i++) sum += values[i] * x[columns[i]];
          expect(y[row], sum, 1e-12);
        }
      });
}
