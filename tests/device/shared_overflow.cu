// More shared memory than the LDS holds, reached in every way that a program can, by more blocks than there are areas.
#include "tests/support/check.h"

#ifdef __CROSSWARP__
const int WORDS = 11000;
#else
const int WORDS = 5000; // NVIDIA allows 48 KB of static shared memory.
#endif
const int THREADS = 96, BLOCKS = 600, STEP = WORDS / THREADS;

struct Row {
  int words[12];
};

__device__ __noinline__ int through_pointer(const int *words, int index) {
  return words[index] + 1000 * __isShared(words);
}

__device__ int exercise(int *first, int *second, Row *rows, int pick) {
  __shared__ int total;
  const int t = threadIdx.x, other = THREADS - 1 - t;
  if (t == 0) total = first[WORDS - 1] = second[WORDS - 1] = 0;
  first[t * STEP] = blockIdx.x + t;
  second[t * STEP] = 2 * t;
  __syncthreads();
  int *either = pick ? first : second;
  atomicAdd(&either[WORDS - 1], t);
  atomicAdd(&total, 1);
  if (t == 0) memcpy(&first[1], &rows[0], sizeof(Row));
  const unsigned address = (unsigned)__cvta_generic_to_shared(pick ? second : first) + other * STEP * sizeof(int);
  __syncthreads();
  int by_address;
  asm volatile("ld.shared.s32 %0, [%1];" : "=r"(by_address) : "r"(address) : "memory");
  return through_pointer(either, other * STEP) + 3 * by_address + either[WORDS - 1] + total + first[12] +
         __shfl_xor_sync(FULL, t % 32, 1);
}

__global__ void fixed(int *out, Row *rows) {
  __shared__ int first[WORDS], second[WORDS];
  const int result = exercise(first, second, rows, blockIdx.x % 2);
  if (threadIdx.x % 3 == 0) return;
  out[blockIdx.x * THREADS + threadIdx.x] = result;
}

__global__ __attribute__((annotate("crosswarp:dynamic-shared=147456"))) void dynamic(int *out, Row *rows) {
  extern __shared__ int words[];
  out[blockIdx.x * THREADS + threadIdx.x] = exercise(words, words + WORDS, rows, blockIdx.x % 2);
}

static void check_all(const int *out, int blocks) {
  for (int block = 0; block < blocks; block++)
    for (int t = 0; t < THREADS; t++) {
      const int other = THREADS - 1 - t, first = block + other, second = 2 * other;
      const int want = (block % 2 ? first + 3 * second : second + 3 * first) + 1000 + THREADS * (THREADS + 1) / 2 + 77 +
                       (t % 32 ^ 1);
      if (t % 3) EQ(out[block * THREADS + t], want);
    }
}

int main() {
  int *out = zeroed<int>(BLOCKS * THREADS);
  Row *rows = zeroed<Row>(1);
  rows->words[11] = 77;
  fixed<<<BLOCKS, THREADS>>>(out, rows);
  finish();
  check_all(out, BLOCKS);
  memset(out, 0, BLOCKS * THREADS * sizeof(int));
  EQ(cudaFuncSetAttribute(dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, 300000), cudaErrorInvalidValue);
  EQ(cudaGetLastError(), cudaErrorInvalidValue);
  OK(cudaFuncSetAttribute(dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, 2 * WORDS * sizeof(int)));
  dynamic<<<20, THREADS, 2 * WORDS * sizeof(int)>>>(out, rows);
  finish();
  check_all(out, 20);
  return verdict();
}
