// Each thread's part of a dot product, in a loop that strides by the size of the grid.
// group: idiom
#include "bench/kernels/support/harness.h"

__global__ void strided_dot(float *parts, const float *x, const float *y, int n) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int i = thread; i < n; i += blockDim.x * gridDim.x) sum += x[i] * y[i];
  parts[thread] = sum;
}

int main() {
  int threads = scaled(1024), n = threads * 37 + 5;
  Array<float> x = random_floats(n), y = random_floats(n), parts(threads);
  return benchmark([&] { strided_dot<<<threads / 256, 256>>>(parts.device, x.device, y.device, n); },
                   [&] {
                     parts.fetch();
                     for (int thread = 0; thread < threads; thread++) {
                       double sum = 0;
                       for (int i = thread; i < n; i += threads) sum += x[i] * y[i];
                       expect(parts[thread], sum, 1e-5);
                     }
                   });
}
