// A tensor goes from NCHW to NHWC and is normalised. Its sizes and its scale are known only at run time.
// group: idiom
#include "bench/kernels/support/harness.h"

__host__ __device__ inline int moved(int i, int channels, int height, int width) {
  int x = i % width, y = i / width % height, channel = i / width / height % channels,
      image = i / width / height / channels;
  return ((image * height + y) * width + x) * channels + channel;
}

__global__ void permute_axes(float *out, const float *in, int channels, int height, int width, int n, float scale) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
    out[moved(i, channels, height, width)] = in[i] / scale;
}

int main() {
  constexpr int CHANNELS = 6, HEIGHT = 14, WIDTH = 20;
  int n = scaled(16) * CHANNELS * HEIGHT * WIDTH;
  Array<float> in = random_floats(n), out(n);
  return benchmark([&] { permute_axes<<<scaled(16), 256>>>(out.device, in.device, CHANNELS, HEIGHT, WIDTH, n, 7); },
                   [&] {
                     out.fetch();
                     for (int i = 0; i < n; i++) expect(out[moved(i, CHANNELS, HEIGHT, WIDTH)], in[i] / 7);
                   });
}
