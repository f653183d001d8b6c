// usage: faults [NAME]
// Each kernel has one fault, which `faulty` turns on. With no argument all run as their correct twins.
// findings.sh expects each comment's words in the report, with the comment's line.
#include "tests/support/check.h"

const int THREADS = 128, WORDS = 1024;

// clang-format off
__global__ void overrun(int *words, int faulty) {
  words[WORDS - 2 * THREADS + blockIdx.x * THREADS + threadIdx.x + faulty] = 1; // finding overrun: outside an allocation|offset 4096|block (1, 0, 0), thread (127, 0, 0)
}

// Its memory is whole pages, allocated just after other managed memory.
__global__ void managed_overrun(int *words, int faulty) {
  words[WORDS - 1 + faulty] = 1; // finding managed_overrun: outside an allocation
}

__global__ void underrun(int *words, int faulty) {
  words[THREADS + threadIdx.x] = words[(int)threadIdx.x - faulty]; // finding underrun: outside an allocation|4-byte read|thread (0, 0, 0)
}

__device__ __noinline__ void put(int *word) { *word = 1; }

__global__ void wild(int *words, int faulty) {
  put(faulty ? nullptr : words); // finding wild: outside any allocation|in put(int*)
}

__global__ void freed(int *words, int) {
  words[threadIdx.x] = 1; // finding freed: use after free
}

__global__ void freed_managed(int *words, int) {
  words[threadIdx.x] = 1; // finding freed_managed: use after free
}

__global__ void shared_overrun(int *words, int faulty) {
  __shared__ int tile[THREADS];
  tile[threadIdx.x + faulty] = 1; // finding shared_overrun: outside shared memory|offset 512|thread (127, 0, 0)
  __syncthreads();
  words[threadIdx.x] = tile[THREADS - 1 - threadIdx.x / 2];
}

__global__ void stack_overrun(int *words, int faulty) {
  volatile int local[40];
  local[threadIdx.x % 40 + faulty * 4000] = 1; // finding stack_overrun: outside the thread's stack
  words[threadIdx.x] = local[threadIdx.x % 40];
}

__global__ void misaligned(int *words, int faulty) {
  atomicAdd((int *)((char *)(words + threadIdx.x) + 2 * faulty), 1); // finding misaligned: misaligned atomic
}

__global__ void spin(int *words, int faulty) {
  if (blockIdx.x == 1 && !faulty) atomicExch(words, 1);
  while (!*(volatile int *)words) {} // finding spin: spins for ever
}

__global__ void barrier(int *words, int faulty) {
  if (threadIdx.x >= 64) while (*(volatile int *)words < faulty) {}
  __builtin_amdgcn_s_barrier(); // finding barrier: barrier can't complete|thread (0, 0, 0)|spins has block|thread (64, 0, 0)
  words[1] = 1;
}

__global__ void missing_barrier(int *words, int faulty) {
  __shared__ int tile[THREADS];
  tile[threadIdx.x] = threadIdx.x + 1;
  if (!faulty) __syncthreads();
  if (threadIdx.x >= 64) words[threadIdx.x] = tile[threadIdx.x - 64]; // finding missing_barrier: race on shared memory|no barrier since the write
}

__global__ void overwrite(int *words, int faulty) {
  __shared__ volatile int winner;
  winner = faulty ? threadIdx.x : 7; // finding overwrite: race on shared memory|thread (1, 0, 0)
  __syncthreads();
  words[threadIdx.x] = winner;
}

__global__ void unwritten(int *words, int faulty) {
  __shared__ int tile[THREADS];
  if (threadIdx.x >= faulty) tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  words[threadIdx.x] = tile[THREADS - 1 - threadIdx.x]; // finding unwritten: unwritten shared memory|thread (127, 0, 0)
}

// Atomics order these accesses, unless the lock is left out.
__global__ void unlocked(int *words, int faulty) {
  __shared__ int lock;
  __shared__ volatile int count;
  if (threadIdx.x == 0) lock = count = 0;
  __syncthreads();
  if (threadIdx.x % 64) return;
  while (!faulty && atomicCAS(&lock, 0, 1)) {}
  words[1] = count = count + 1; // finding unlocked: race on shared memory
  if (!faulty) *(volatile int *)&lock = 0;
}

__global__ void early_atomic(int *words, int faulty) {
  __shared__ int bins[64];
  if (threadIdx.x < 64) bins[threadIdx.x] = 0;
  if (!faulty) __syncthreads();
  if (threadIdx.x >= 64) atomicAdd(&bins[threadIdx.x / 2], 1); // finding early_atomic: race on shared memory|atomic at LDS offset 128
  __syncthreads();
  words[threadIdx.x] = bins[threadIdx.x % 64];
}

// The faulty run gives it managed memory.
__global__ void float_atomic(int *words, int) {
#ifdef __CUDA_ARCH__

  asm volatile("global_atomic_add_f32 %0, %1, off" ::"v"(words), "v"(1.0F)); // finding float_atomic: float atomic on fine-grained memory
#endif
}
// clang-format on

enum Memory { DEVICE, FREED, MANAGED, FREED_MANAGED };

static void run(void (*kernel)(int *, int), bool faulty, Memory memory) {
  int *words = nullptr;
  for (int i = 0; memory == MANAGED && i < 64; i++) zeroed<int>(WORDS);
  OK(memory >= MANAGED ? cudaMallocManaged(&words, WORDS * sizeof(int)) : cudaMalloc(&words, WORDS * sizeof(int)));
  OK(cudaMemset(words, 0, WORDS * sizeof(int)));
  if (memory == FREED || memory == FREED_MANAGED) OK(cudaFree(words));
  kernel<<<2, THREADS>>>(words, faulty);
  finish();
}

int main(int count, char **arguments) {
#define CASE(kernel, faulty_memory)                                                                                    \
  {                                                                                                                    \
    #kernel, kernel, faulty_memory                                                                                     \
  }
  const struct {
    const char *name;
    void (*kernel)(int *, int);
    Memory faulty_memory;
  } CASES[] = {CASE(overrun, DEVICE),        CASE(managed_overrun, MANAGED),
               CASE(underrun, DEVICE),       CASE(wild, DEVICE),
               CASE(freed, FREED),           CASE(freed_managed, FREED_MANAGED),
               CASE(shared_overrun, DEVICE), CASE(stack_overrun, DEVICE),
               CASE(misaligned, DEVICE),     CASE(spin, DEVICE),
               CASE(barrier, DEVICE),        CASE(missing_barrier, DEVICE),
               CASE(overwrite, DEVICE),      CASE(unwritten, DEVICE),
               CASE(unlocked, DEVICE),       CASE(early_atomic, DEVICE),
               CASE(float_atomic, MANAGED)};
  for (const auto &c : CASES) {
    if (count == 1)
      run(c.kernel, false, DEVICE);
    else if (strcmp(c.name, arguments[1]) == 0)
      run(c.kernel, true, c.faulty_memory);
  }
  return verdict();
}
