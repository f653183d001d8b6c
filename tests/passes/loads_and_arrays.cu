// Loads that are issued together, and private arrays that are packed. The host runs the same code, and the simulator
// reports any load past the end.
#include "tests/support/check.h"
#include <initializer_list>
#include <limits.h>

enum { THREADS = 64, SIZE = 1000, RESULTS = 6 };

template <class Element> static __host__ __device__ unsigned shuffled(const unsigned *in, unsigned thread, int count) {
  Element kept[24];
  for (int i = 0; i < 24; i++) kept[i] = (Element)(i * 77);
  unsigned hash = 0;
  for (int i = 0; i < count % 50; i++) {
    kept[(in[i] + thread) % 24] = (Element)(hash + i);
    if (hash % 3) hash = hash * 31 + kept[i % 24];
    hash = hash * 33 + kept[(hash >> 4) % 24] + kept[5];
  }
  return hash;
}

// The second loop ends just below the largest index, which three more steps would pass.
static __host__ __device__ void work(unsigned *out, const unsigned *in, int thread, int step, int count) {
  unsigned hash[RESULTS] = {1, 2, 3, 4};
  for (int i = thread; i < count; i += step) hash[0] = hash[0] * 31 + in[i];
  const int first = INT_MAX - count - step;
  for (int i = first + thread; i < first + count; i += step) hash[1] = hash[1] * 31 + in[i - first];
  for (size_t i = thread; i < (size_t)count; i += step) hash[2] = hash[2] * 31 + in[i];
#pragma unroll
  for (int i = 0; i < 5; i++)
    if (i * THREADS + thread < count) hash[3] = hash[3] * 31 + in[i * THREADS + thread];
  hash[4] = shuffled<signed char>(in, thread, count), hash[5] = shuffled<unsigned short>(in, thread, count);
  for (int i = 0; i < RESULTS; i++) out[i * THREADS + thread] = hash[i];
}

__global__ void kernel(unsigned *out, const unsigned *in, int step, int count) {
  work(out, in, (int)threadIdx.x, step, count);
}

// __ldg of what the kernel itself has written: in place, and through another argument after a barrier.
__global__ void in_place(unsigned *data) {
  const unsigned old = __ldg(&data[threadIdx.x]);
  data[threadIdx.x] = 7;
  data[THREADS + threadIdx.x] = old;
}

__global__ void after_barrier(unsigned *out, unsigned *written, const unsigned *read) {
  written[threadIdx.x] = threadIdx.x + 5;
  __syncthreads();
  out[threadIdx.x] = __ldg(&read[3]);
}

int main() {
  unsigned *out = zeroed<unsigned>(size_t{RESULTS} * THREADS), wanted[RESULTS * THREADS];
  for (const int count : {1, 63, 130, 256, 257, 449, (int)SIZE}) {
    unsigned *in = zeroed<unsigned>(count);
    for (int i = 0; i < count; i++) in[i] = i * 2654435761U >> 7;
    for (const int step : {64, 100, 1 << 30}) {
      kernel<<<1, THREADS>>>(out, in, step, count);
      finish();
      for (int thread = 0; thread < THREADS; thread++) work(wanted, in, thread, step, count);
      for (int i = 0; i < RESULTS * THREADS; i++) EQ(out[i], wanted[i]);
    }
  }
  unsigned *data = zeroed<unsigned>(size_t{2} * THREADS);
  data[9] = 4;
  in_place<<<1, THREADS>>>(data);
  finish();
  EQ(data[THREADS + 9], 4);
#ifdef __CROSSWARP__ // NVIDIA does not promise this.
  after_barrier<<<1, THREADS>>>(out, data, data);
  finish();
  EQ(out[THREADS - 1], 8);
#endif
  return verdict();
}
