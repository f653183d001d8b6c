// Layer normalisation, with a block for each row.
// group: warp
#include "bench/kernels/support/reductions.h"

__global__ void layer_norm(const float *__restrict__ in, const float *__restrict__ weight,
                           const float *__restrict__ bias, float *__restrict__ out, int columns) {
  const float *x = in + (size_t)blockIdx.x * columns;
  float *y = out + (size_t)blockIdx.x * columns;
  float sum = 0, squares = 0;
  for (int i = threadIdx.x; i < columns; i += blockDim.x) sum += x[i];
  float mean = block_sum(sum) / columns;
  for (int i = threadIdx.x; i < columns; i += blockDim.x) squares += (x[i] - mean) * (x[i] - mean);
  float scale = rsqrtf(block_sum(squares) / columns + 1e-5f);
  for (int i = threadIdx.x; i < columns; i += blockDim.x) y[i] = (x[i] - mean) * scale * weight[i] + bias[i];
}

int main() {
  int rows = scaled(16), columns = 1024;
  Array<float> in = random_floats(rows * columns), weight = random_floats(columns), bias = random_floats(columns),
               out(rows * columns);
  return benchmark([&] { layer_norm<<<rows, 256>>>(in.device, weight.device, bias.device, out.device, columns); },
                   [&] {
                     out.fetch();
                     for (int row = 0; row < rows; row++) {
                       const float *x = &in[row * columns];
                       double mean = 0, variance = 0;
                       for (int i = 0; i < columns; i++) mean += x[i] / columns;
                       for (int i = 0; i < columns; i++) variance += (x[i] - mean) * (x[i] - mean) / columns;
                       for (int i = 0; i < columns; i++)
                         expect(out[row * columns + i], (x[i] - mean) / sqrt(variance + 1e-5) * weight[i] + bias[i],
                                1e-5);
                     }
                   });
}
