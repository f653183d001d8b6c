// RMS normalisation of half-precision rows, read in pairs, with a block for each row.
// group: warp
#include "bench/kernels/support/halves.h"
#include "bench/kernels/support/reductions.h"

__global__ void rms_norm(const __half2 *__restrict__ in, const __half2 *__restrict__ weight, __half2 *__restrict__ out,
                         int pairs) {
  float squares = 0;
  for (int i = threadIdx.x; i < pairs; i += blockDim.x) {
    float2 x = __half22float2(in[blockIdx.x * pairs + i]);
    squares += x.x * x.x + x.y * x.y;
  }
  float scale = rsqrtf(block_sum(squares) / (2 * pairs) + 1e-5f);
  for (int i = threadIdx.x; i < pairs; i += blockDim.x) {
    float2 x = __half22float2(in[blockIdx.x * pairs + i]);
    out[blockIdx.x * pairs + i] = __hmul2(__floats2half2_rn(x.x * scale, x.y * scale), weight[i]);
  }
}

int main() {
  int rows = scaled(16), columns = 2048;
  Array<__half> in = random_halves(rows * columns), weight = random_halves(columns), out(rows * columns);
  return benchmark(
      [&] {
        rms_norm<<<rows, 256>>>((__half2 *)in.device, (__half2 *)weight.device, (__half2 *)out.device, columns / 2);
      },
      [&] {
        out.fetch();
        for (int start = 0; start < rows * columns; start += columns) {
          double squares = 0;
          for (int i = 0; i < columns; i++) squares += pow(__half2float(in[start + i]), 2);
          for (int i = 0; i < columns; i++)
            expect(__half2float(out[start + i]),
                   __half2float(in[start + i]) / sqrt(squares / columns + 1e-5) * __half2float(weight[i]), 2e-3);
        }
      });
}
