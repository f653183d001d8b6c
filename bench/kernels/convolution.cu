// A 5 by 5 filter over an image, with its weights in constant memory and the edges clamped.
#include "bench/kernels/support/harness.h"

constexpr int RADIUS = 2, SIDE = 2 * RADIUS + 1;
__constant__ float filter[SIDE * SIDE];

__global__ void convolve(const float *__restrict__ in, float *__restrict__ out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int dy = -RADIUS; dy <= RADIUS; dy++)
    for (int dx = -RADIUS; dx <= RADIUS; dx++) {
      int row = min(max(y + dy, 0), height - 1), column = min(max(x + dx, 0), width - 1);
      sum += in[row * width + column] * filter[(dy + RADIUS) * SIDE + dx + RADIUS];
    }
  out[y * width + x] = sum;
}

static int clamped(int value, int size) { return value < 0 ? 0 : value < size ? value : size - 1; }

int main() {
  int width = 128, height = scaled(32);
  Array<float> in = random_floats(width * height), weights = random_floats(SIDE * SIDE), out(width * height);
  must(cudaMemcpyToSymbol(filter, weights.host, weights.bytes));
  return benchmark(
      [&] { convolve<<<dim3(width / 16, height / 16), dim3(16, 16)>>>(in.device, out.device, width, height); },
      [&] {
        out.fetch();
        for (int i = 0; i < width * height; i++) {
          double sum = 0;
          for (int j = 0; j < SIDE * SIDE; j++)
            sum += weights[j] * in[clamped(i / width + j / SIDE - RADIUS, height) * width +
                                   clamped(i % width + j % SIDE - RADIUS, width)];
          expect(out[i], sum, 1e-5);
        }
      });
}
