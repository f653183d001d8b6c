// A matrix transpose through padded tiles of shared memory.
#include "bench/kernels/support/harness.h"

constexpr int TILE = 32, ROWS = 8;

__global__ void transpose(const float *in, float *out, int width, int height) {
  __shared__ float tile[TILE][TILE + 1];
  int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
  for (int i = 0; i < TILE; i += ROWS)
    if (x < width && y + i < height) tile[threadIdx.y + i][threadIdx.x] = in[(y + i) * width + x];
  __syncthreads();
  x = blockIdx.y * TILE + threadIdx.x;
  y = blockIdx.x * TILE + threadIdx.y;
  for (int i = 0; i < TILE; i += ROWS)
    if (x < height && y + i < width) out[(y + i) * height + x] = tile[threadIdx.x][threadIdx.y + i];
}

int main() {
  int width = 256, height = scaled(96);
  Array<float> in = random_floats(width * height), out(width * height);
  return benchmark(
      [&] { transpose<<<dim3(width / TILE, height / TILE), dim3(TILE, ROWS)>>>(in.device, out.device, width, height); },
      [&] {
        out.fetch();
        for (int i = 0; i < width * height; i++) expect(out[i % width * height + i / width], in[i]);
      });
}
