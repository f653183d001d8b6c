// libcu++: atomics, barriers and other waits between threads, and cuda::std in a kernel.
#include "tests/support/check.h"
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/chrono>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/tuple>

enum { THREADS = 96, BLOCKS = 3, ALL = THREADS * BLOCKS };
namespace cstd = cuda::std;

struct Counters {
  cuda::atomic<int, cuda::thread_scope_device> sum, ready;
  cuda::atomic<unsigned long long> largest;
  cuda::atomic<float, cuda::thread_scope_device> halves;
  cuda::atomic<unsigned char, cuda::thread_scope_device> byte;
  cstd::atomic<double> product;
  cuda::binary_semaphore<cuda::thread_scope_device> lock{1};
  int guarded, message, received;
};

__global__ void atomics(Counters *c) {
  __shared__ int in_block;
  int t = blockIdx.x * THREADS + threadIdx.x;
  if (threadIdx.x == 0) in_block = 0;
  __syncthreads();
  cuda::atomic_ref<int, cuda::thread_scope_block>(in_block).fetch_add(t, cstd::memory_order_relaxed);
  __syncthreads();
  if (threadIdx.x == 0) c->sum += in_block;
  c->largest.fetch_max((unsigned long long)t << 32);
  c->halves.fetch_add(0.5f);
  c->byte++;
  if (t % 32 == 0)
    for (double old = c->product; !c->product.compare_exchange_weak(old, old * 2);) {
    }
  if (t % 16 == 0) { // Threads of one warp contend.
    c->lock.acquire();
    c->guarded++;
    c->lock.release();
  }
  if (t == 0) {
    c->ready.wait(0, cstd::memory_order_acquire);
    c->received = c->message;
  } else if (t == 40) {
    c->message = 99;
    c->ready.store(1, cstd::memory_order_release);
    c->ready.notify_all();
  }
}

__global__ void barriers(const int *in, int *out) {
  using Barrier = cuda::barrier<cuda::thread_scope_block>;
  __shared__ alignas(Barrier) char storage[sizeof(Barrier)];
  __shared__ alignas(16) int cells[THREADS];
  Barrier &barrier = *reinterpret_cast<Barrier *>(storage);
  auto block = cooperative_groups::this_thread_block();
  int t = threadIdx.x;
  if (t == 0) init(&barrier, THREADS);
  block.sync();
  cuda::memcpy_async(block, cells, in, cuda::aligned_size_t<16>(sizeof cells), barrier);
  barrier.arrive_and_wait();
  for (int round = 0; round < 3; round++) {
    int other = cells[(t + 35) % THREADS];
    barrier.wait(barrier.arrive());
    cells[t] = other;
    barrier.arrive_and_wait();
  }
  out[t] = cells[t];
  auto pipeline = cuda::make_pipeline();
  pipeline.producer_acquire();
  cuda::memcpy_async(cells + t, in + THREADS - 1 - t, sizeof(int), pipeline);
  pipeline.producer_commit();
  pipeline.consumer_wait();
  out[THREADS + t] = cells[t];
  pipeline.consumer_release();
}

__host__ __device__ cstd::array<double, 8> library_results(unsigned x) {
  cstd::array<unsigned, 3> words{x, x << 20, 0};
  cstd::span<unsigned> view(words);
  auto [whole, half] = cstd::make_tuple(view[1], cstd::optional<float>(x * 0.5f));
  cstd::complex<double> root = cstd::sqrt(cstd::complex<double>(-1.0 * x, 3));
  return {(double)cstd::popcount(whole),
          (double)cstd::countl_zero(whole),
          (double)cstd::bit_ceil(x),
          (double)cstd::rotl(whole, 15),
          (double)cstd::byteswap(x),
          cstd::fmax(cstd::exp2(-*half), 1e-3f),
          root.real(),
          root.imag()};
}

__global__ void library(cstd::array<double, 8> *out, long long *waited) {
  auto start = cstd::chrono::system_clock::now();
  out[threadIdx.x] = library_results(threadIdx.x);
  *waited = (cstd::chrono::system_clock::now() - start).count();
}

int main() {
  Counters *c = new (zeroed<Counters>(1)) Counters();
  c->product = 1;
  atomics<<<BLOCKS, THREADS>>>(c);
  finish();
  EQ(c->sum, ALL * (ALL - 1) / 2);
  EQ(c->largest, (ALL - 1LL) << 32);
  EQ(c->halves, ALL / 2);
  EQ(c->byte, ALL % 256);
  EQ(c->product, 1 << ALL / 32);
  EQ(c->guarded, ALL / 16);
  EQ(c->received, 99);

  int *in = zeroed<int>(THREADS), *out = zeroed<int>(2 * THREADS);
  for (int t = 0; t < THREADS; t++) in[t] = t;
  barriers<<<1, THREADS>>>(in, out);
  auto *results = zeroed<cstd::array<double, 8>>(THREADS);
  long long *waited = zeroed<long long>(1);
  library<<<1, THREADS>>>(results, waited);
  finish();
  for (int t = 0; t < THREADS; t++) {
    EQ(out[t], (t + 3 * 35) % THREADS);
    EQ(out[THREADS + t], THREADS - 1 - t);
    for (int i = 0; i < 8; i++) NEAR(results[t][i], library_results(t)[i], 1e-6);
  }
  EQ(*waited >= 0, true);
  return verdict();
}
