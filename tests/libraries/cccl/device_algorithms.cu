// CUB's device-wide algorithms and Thrust's, on enough items for many blocks to pass results along.
#include "tests/libraries/cccl/data.h"
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/unique.h>

enum { COUNT = 30011, BINS = 100 };

// CUB is called twice: to ask for memory, and to run.
template <class Call> static void run(Call call) {
  size_t bytes = 0;
  void *memory = nullptr;
  OK(call(memory, bytes));
  OK(cudaMalloc(&memory, bytes));
  OK(call(memory, bytes));
  finish();
  OK(cudaFree(memory));
}

#define RUN(algorithm, ...) run([&](void *memory, size_t &bytes) { return algorithm(memory, bytes, __VA_ARGS__); })

struct IsMultipleOfThree {
  __host__ __device__ bool operator()(int x) const { return x % 3 == 0; }
};

static void check_cub() {
  const int count = COUNT;
  int *in = random_values<int>(COUNT, 1000), *out = zeroed<int>(COUNT), *total = zeroed<int>(1);
  RUN(cub::DeviceReduce::Sum, in, total, count);
  EQ(*total, std::accumulate(in, in + COUNT, 0));

  std::vector<int> want;
  std::copy_if(in, in + COUNT, std::back_inserter(want), IsMultipleOfThree());
  RUN(cub::DeviceSelect::If, in, out, total, count, IsMultipleOfThree());
  EQ(*total, want.size());
  SAME(out, want);

  want.assign(BINS, 0);
  for (int i = 0; i < COUNT; i++) want[in[i] / 10]++;
  RUN(cub::DeviceHistogram::HistogramEven, in, out, BINS + 1, 0, 1000, count);
  SAME(out, want);

  // A 64-bit value and its flag travel between blocks as one 128-bit word.
  long long *wide = random_values<long long>(COUNT, 1 << 30), *sums = zeroed<long long>(COUNT);
  std::vector<long long> wide_want(COUNT);
  std::partial_sum(wide, wide + COUNT, wide_want.begin());
  RUN(cub::DeviceScan::InclusiveSum, wide, sums, count);
  SAME(sums, wide_want);

  short *keys = random_values<short>(COUNT, 5000, -2500), *sorted = zeroed<short>(COUNT);
  std::iota(in, in + COUNT, 0);
  want.assign(in, in + COUNT);
  std::stable_sort(want.begin(), want.end(), [&](int x, int y) { return keys[x] < keys[y]; });
  RUN(cub::DeviceRadixSort::SortPairs, keys, sorted, in, out, count);
  SAME(out, want);
  for (int i = 0; i < COUNT; i++) EQ(sorted[i], keys[want[i]]);
}

static void check_thrust() {
  int *in = random_values<int>(COUNT, 4000, -2000);
  std::vector<int> want(in, in + COUNT);
  thrust::device_vector<int> values(want.begin(), want.end());
  auto halve = [] __host__ __device__(int x) { return x / 2; };
  auto by_size = [] __host__ __device__(int x, int y) { return x * x < y * y || (x * x == y * y && x < y); };

  thrust::transform(values.begin(), values.end(), values.begin(), halve);
  std::transform(want.begin(), want.end(), want.begin(), halve);
  EQ(thrust::reduce(values.begin(), values.end()), std::accumulate(want.begin(), want.end(), 0));

  thrust::sort(values.begin(), values.end(), by_size); // a merge sort; the conformance test has the radix sort
  std::sort(want.begin(), want.end(), by_size);
  thrust::host_vector<int> got = values;
  SAME(got, want);

  size_t distinct = thrust::unique(values.begin(), values.end()) - values.begin();
  want.erase(std::unique(want.begin(), want.end()), want.end());
  EQ(distinct, want.size());

  thrust::exclusive_scan(values.begin(), values.end(), values.begin(), 7);
  std::exclusive_scan(want.begin(), want.end(), want.begin(), 7);
  got = values;
  SAME(got, want);
}

int main() {
  check_cub();
  check_thrust();
  return verdict();
}
