// Rotary position embedding, with a thread for each pair of a flat tensor: integer division, a power, sine and cosine.
#include "bench/kernels/support/harness.h"

__global__ void rope(const float *__restrict__ in, float *__restrict__ out, int pairs, int heads, int dimension,
                     float base) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= pairs) return;
  int pair = i % (dimension / 2), position = i / (dimension / 2) / heads;
  float sine, cosine, x = in[2 * i], y = in[2 * i + 1];
  sincosf(position * powf(base, -2.0f * pair / dimension), &sine, &cosine);
  out[2 * i] = x * cosine - y * sine;
  out[2 * i + 1] = x * sine + y * cosine;
}

int main() {
  int heads = 4, dimension = 64, pairs = scaled(32) * heads * dimension / 2;
  Array<float> in = random_floats(2 * pairs), out(2 * pairs);
  return benchmark([&] { rope<<<pairs / 256, 256>>>(in.device, out.device, pairs, heads, dimension, 10000); },
                   [&] {
                     out.fetch();
                     for (int i = 0; i < 2 * pairs; i += 2) {
                       int position = i / dimension / heads;
                       double angle = position * pow(10000, -1.0 * (i % dimension) / dimension),
                              tolerance = 1e-6 * (1 + position);
                       expect(out[i], in[i] * cos(angle) - in[i + 1] * sin(angle), tolerance);
                       expect(out[i + 1], in[i] * sin(angle) + in[i + 1] * cos(angle), tolerance);
                     }
                   });
}
