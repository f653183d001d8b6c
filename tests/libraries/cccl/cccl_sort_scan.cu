// NVIDIA's Thrust, CUB and libcu++, as shipped.
#include "tests/support/check.h"
#include <algorithm>
#include <cub/cub.cuh>
#include <cuda/atomic>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <vector>

__global__ void block_sums(const int *values, int *total) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage storage;
  int sum = Reduce(storage).Sum(values[blockIdx.x * 128 + threadIdx.x]);
  if (threadIdx.x == 0) cuda::atomic_ref<int, cuda::thread_scope_device>(*total).fetch_add(sum);
}

int main() {
  const int n = 128 * 160;
  std::vector<int> want(n), got(n);
  for (int i = 0; i < n; i++) want[i] = (int)(i * 2654435761u >> 22) - 500;
  thrust::device_vector<int> values(want.begin(), want.end());
  int *total = zeroed<int>(1);
  block_sums<<<n / 128, 128>>>(thrust::raw_pointer_cast(values.data()), total);
  finish();
  thrust::sort(values.begin(), values.end());
  thrust::inclusive_scan(values.begin(), values.end(), values.begin());
  thrust::copy(values.begin(), values.end(), got.begin());
  std::sort(want.begin(), want.end());
  int running = 0;
  for (int i = 0; i < n; i++) EQ(got[i], running += want[i]);
  EQ(*total, running);
  return verdict();
}
