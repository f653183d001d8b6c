// Threads whose arrays exceed AMD's scratch each keep their own, in more blocks than can run at once, and beside
// blocks of another size.
#include "tests/support/check.h"

enum { LENGTH = 40000, STEP = 4999, THREADS = 400, BLOCKS = 5 };

__device__ __noinline__ int in_callee(int seed, int index) {
  volatile int values[LENGTH];
  for (int i = 0; i < LENGTH; i += STEP) values[i] = seed + i;
  __syncthreads();
  return values[index];
}

__global__ void kernel(int *out, int rounds) {
  const int id = (int)((blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x);
  int one[LENGTH], other[LENGTH], *from = one, *to = other;
  for (int i = 0; i < LENGTH; i += STEP) from[i] = id + i;
  for (int round = 0; round < rounds; round++) {
    for (int i = 0; i < LENGTH; i += STEP) to[i] = from[i] + 1;
    int *const old = from;
    from = to, to = old;
    __syncthreads();
  }
  out[id] = in_callee(id, rounds * STEP) + from[rounds * STEP];
}

int main() {
  int *out = zeroed<int>(BLOCKS * THREADS);
  int *beside = zeroed<int>(BLOCKS * THREADS);
  cudaStream_t other;
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  kernel<<<BLOCKS, dim3(THREADS / 2, 2)>>>(out, 3);
  kernel<<<BLOCKS * 4, THREADS / 4, 0, other>>>(beside, 2);
  finish();
  for (int id = 0; id < BLOCKS * THREADS; id++) EQ(out[id], (2 * (id + (3 * STEP))) + 3);
  for (int id = 0; id < BLOCKS * THREADS; id++) EQ(beside[id], (2 * (id + (2 * STEP))) + 2);
  return verdict();
}
