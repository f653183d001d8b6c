// A seven-point stencil. Each thread walks a column of the volume.
#include "bench/kernels/support/harness.h"

__global__ void stencil(const float *in, float *out, int nx, int ny, int nz, float centre, float side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || x >= nx - 1 || y < 1 || y >= ny - 1) return;
  for (int z = 1; z < nz - 1; z++) {
    int i = (z * ny + y) * nx + x;
    out[i] =
        centre * in[i] + side * (in[i - 1] + in[i + 1] + in[i - nx] + in[i + nx] + in[i - nx * ny] + in[i + nx * ny]);
  }
}

int main() {
  int nx = 64, ny = scaled(16), nz = 18, plane = nx * ny;
  Array<float> in = random_floats(plane * nz), out(plane * nz);
  return benchmark(
      [&] { stencil<<<dim3(nx / 64, ny / 4), dim3(64, 4)>>>(in.device, out.device, nx, ny, nz, 0.4f, 0.1f); },
      [&] {
        out.fetch();
        for (int i = plane; i < plane * (nz - 1); i++) {
          bool edge = (i + 1) % nx < 2 || (i / nx + 1) % ny < 2;
          double sides = edge ? 0 : in[i - 1] + in[i + 1] + in[i - nx] + in[i + nx] + in[i - plane] + in[i + plane];
          expect(out[i], edge ? 0 : 0.4 * in[i] + 0.1 * sides, 1e-6);
        }
      });
}
