// The assignment step of k-means: each thread finds the centre nearest to its point.
#include "bench/kernels/support/harness.h"

__host__ __device__ inline int nearest(const float *point, int stride, const float *centres, int k, int dimensions) {
  float best = INFINITY;
  int choice = 0;
  for (int centre = 0; centre < k; centre++) {
    float distance = 0;
    for (int d = 0; d < dimensions; d++) {
      float difference = point[d * stride] - centres[centre * dimensions + d];
      distance += difference * difference;
    }
    if (distance < best) {
      best = distance;
      choice = centre;
    }
  }
  return choice;
}

__global__ void assign(const float *points, const float *centres, int *labels, int n, int k, int dimensions) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) labels[i] = nearest(points + i, n, centres, k, dimensions);
}

int main() {
  int n = scaled(512), k = 8, dimensions = 32;
  auto whole = [](size_t) { return random_bits() % 100; }; // Exact sums, so that the host finds the same ties.
  Array<float> points(n * dimensions, whole), centres(k * dimensions, whole);
  Array<int> labels(n);
  return benchmark([&] { assign<<<n / 256, 256>>>(points.device, centres.device, labels.device, n, k, dimensions); },
                   [&] {
                     labels.fetch();
                     for (int i = 0; i < n; i++) expect(labels[i], nearest(&points[i], n, centres.host, k, dimensions));
                   });
}
