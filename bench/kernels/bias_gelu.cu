// Adds a bias to half-precision rows, and applies GELU in its tanh form.
#include "bench/kernels/support/halves.h"

__host__ __device__ inline float gelu(float x) {
  return 0.5f * x * (1.0f + tanhf(0.7978845608f * (x + 0.044715f * x * x * x)));
}

__global__ void bias_gelu(const __half2 *__restrict__ in, const __half2 *__restrict__ bias, __half2 *__restrict__ out,
                          int pairs) {
  for (int i = threadIdx.x; i < pairs; i += blockDim.x) {
    float2 x = __half22float2(__hadd2(in[blockIdx.x * pairs + i], bias[i]));
    out[blockIdx.x * pairs + i] = __floats2half2_rn(gelu(x.x), gelu(x.y));
  }
}

int main() {
  int rows = scaled(8), columns = 2048;
  Array<__half> in = random_halves(rows * columns), bias = random_halves(columns), out(rows * columns);
  return benchmark(
      [&] {
        bias_gelu<<<rows, 256>>>((__half2 *)in.device, (__half2 *)bias.device, (__half2 *)out.device, columns / 2);
      },
      [&] {
        out.fetch();
        for (int i = 0; i < rows * columns; i++)
          expect(__half2float(out[i]), gelu(__half2float(in[i]) + __half2float(bias[i % columns])), 2e-3);
      });
}
