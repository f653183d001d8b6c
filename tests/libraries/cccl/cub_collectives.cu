// CUB's warp and block algorithms, in blocks of three warps: one and a half waves on wave64.
#include "tests/libraries/cccl/data.h"
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_merge_sort.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

enum { THREADS = 96, ITEMS = 4, COUNT = THREADS * ITEMS, BINS = 64 };

template <class T, int Width> __global__ void warps(const T *in, T *sums, T *partial, T *scans, T *segments) {
  using Reduce = cub::WarpReduce<T, Width>;
  using Scan = cub::WarpScan<T, Width>;
  __shared__ typename Reduce::TempStorage reduce[THREADS / 8];
  __shared__ typename Scan::TempStorage scan[THREADS / 8];
  int t = threadIdx.x, warp = t / Width;
  sums[t] = Reduce(reduce[warp]).Sum(in[t]);
  partial[t] = Reduce(reduce[warp]).Reduce(in[t], cuda::maximum<>(), 5);
  segments[t] = Reduce(reduce[warp]).HeadSegmentedSum(in[t], t % 4 == 0);
  Scan(scan[warp]).InclusiveSum(in[t], scans[t]);
}

template <class T, int Width> static void check_warps() {
  T *in = random_values<T>(THREADS, 1000, -500), *out = zeroed<T>(4 * THREADS);
  warps<T, Width><<<1, THREADS>>>(in, out, out + THREADS, out + 2 * THREADS, out + 3 * THREADS);
  finish();
  for (int t = 0; t < THREADS; t++) {
    if (t % Width == 0) EQ(out[t], std::accumulate(in + t, in + t + Width, T()));
    if (t % Width == 0) EQ(out[THREADS + t], *std::max_element(in + t, in + t + 5));
    EQ(out[2 * THREADS + t], std::accumulate(in + t / Width * Width, in + t + 1, T()));
    if (t % 4 == 0) EQ(out[3 * THREADS + t], std::accumulate(in + t, in + t + 4, T()));
  }
}

__global__ void warp_sort(int *keys) {
  using Sort = cub::WarpMergeSort<int, ITEMS>;
  __shared__ Sort::TempStorage storage[THREADS / 32];
  int items[ITEMS];
  cub::LoadDirectBlocked(threadIdx.x, keys, items);
  Sort(storage[threadIdx.x / 32]).Sort(items, cuda::std::less<>());
  cub::StoreDirectBlocked(threadIdx.x, keys, items);
}

template <cub::BlockReduceAlgorithm Reduction, cub::BlockScanAlgorithm Scanning, cub::BlockHistogramAlgorithm Counting>
__global__ void blocks(const int *in, int *sum, int *scans, int *selected, unsigned *bins) {
  using Load = cub::BlockLoad<int, THREADS, ITEMS, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Reduce = cub::BlockReduce<int, THREADS, Reduction>;
  using Scan = cub::BlockScan<int, THREADS, Scanning>;
  using Histogram = cub::BlockHistogram<int, THREADS, ITEMS, BINS, Counting>;
  __shared__ typename Load::TempStorage load;
  __shared__ typename Reduce::TempStorage reduce;
  __shared__ typename Scan::TempStorage scan[2];
  __shared__ typename Histogram::TempStorage histogram;
  int items[ITEMS], prefixes[ITEMS], is_odd[ITEMS];
  Load(load).Load(in, items);
  int total = Reduce(reduce).Sum(items);
  if (threadIdx.x == 0) *sum = total;
  Scan(scan[0]).InclusiveSum(items, prefixes);
  cub::StoreDirectBlocked(threadIdx.x, scans, prefixes);
  // CUB has no select for a block: it is a scan of the flags.
  for (int i = 0; i < ITEMS; i++) is_odd[i] = items[i] % 2;
  Scan(scan[1]).ExclusiveSum(is_odd, prefixes);
  for (int i = 0; i < ITEMS; i++)
    if (is_odd[i]) selected[prefixes[i]] = items[i];
  Histogram(histogram).Histogram(items, bins);
}

template <class Kernel> static void check_blocks(Kernel kernel) {
  int *in = random_values<int>(COUNT, BINS), *sum = zeroed<int>(1), *scans = zeroed<int>(COUNT),
      *selected = zeroed<int>(COUNT);
  unsigned *bins = zeroed<unsigned>(BINS);
  kernel<<<1, THREADS>>>(in, sum, scans, selected, bins);
  finish();
  std::vector<int> want(COUNT), odd;
  std::partial_sum(in, in + COUNT, want.begin());
  std::copy_if(in, in + COUNT, std::back_inserter(odd), [](int x) { return x % 2; });
  EQ(*sum, want.back());
  SAME(scans, want);
  SAME(selected, odd);
  for (int bin = 0; bin < BINS; bin++) EQ(bins[bin], std::count(in, in + COUNT, bin));
}

__global__ void block_sort(float *keys, int *places) {
  using Sort = cub::BlockRadixSort<float, THREADS, ITEMS, int>;
  __shared__ Sort::TempStorage storage;
  float items[ITEMS];
  int values[ITEMS];
  cub::LoadDirectBlocked(threadIdx.x, keys, items);
  for (int i = 0; i < ITEMS; i++) values[i] = threadIdx.x * ITEMS + i;
  Sort(storage).SortDescending(items, values);
  cub::StoreDirectBlocked(threadIdx.x, places, values);
}

static void check_sorts() {
  int *keys = random_values<int>(COUNT, 1 << 30, -(1 << 29)), *places = zeroed<int>(COUNT);
  float *floats = random_values<float>(COUNT, 200, -100);
  std::vector<int> sorted(keys, keys + COUNT), order(COUNT);
  warp_sort<<<1, THREADS>>>(keys);
  block_sort<<<1, THREADS>>>(floats, places);
  finish();
  for (auto warp = sorted.begin(); warp < sorted.end(); warp += 32 * ITEMS) std::sort(warp, warp + 32 * ITEMS);
  SAME(keys, sorted);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int x, int y) { return floats[x] > floats[y]; });
  SAME(places, order);
}

int main() {
  check_warps<int, 32>();
  check_warps<float, 32>();
  check_warps<double, 16>();
  check_warps<long long, 8>();
  check_blocks(blocks<cub::BLOCK_REDUCE_WARP_REDUCTIONS, cub::BLOCK_SCAN_WARP_SCANS, cub::BLOCK_HISTO_ATOMIC>);
  check_blocks(blocks<cub::BLOCK_REDUCE_RAKING, cub::BLOCK_SCAN_RAKING_MEMOIZE, cub::BLOCK_HISTO_SORT>);
  check_sorts();
  return verdict();
}
