// One of each thing that a module holds. Whatever makes its PTX, `run` stores 1020 120 496 7 33 32 465 2.
// The host finds it by this name, and sets it to 1000. In relocatable code, nvcc renames what is static.
#ifdef __CUDACC_RDC__
__constant__ int setting;
#else
static __constant__ int setting;
#endif
__constant__ short table[4] = {10, 20, 30, 40};
__device__ int counter = 1, lock;
__managed__ int shared_with_host = 32;
__device__ const int *pointer = &counter;

struct Pair {
  char tag;
  double value;
};

static __device__ __noinline__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1) + lock; }
static __device__ __noinline__ Pair swapped(Pair pair) { return {(char)pair.value, (double)pair.tag}; }
static __device__ int twice(int value) { return 2 * value; }
static __device__ int thrice(int value) { return 3 * value; }
__device__ int (*operations[])(int) = {twice, thrice};

extern "C" __global__ void __launch_bounds__(64, 2) run(int *out) {
  extern __shared__ int lanes[];
  const int lane = threadIdx.x;
  lanes[lane] = lane;
  __syncthreads();
  int sum = lanes[31 - lane];
  for (int step = 16; step; step /= 2) sum += __shfl_xor_sync(~0U, sum, step);
  if (lane == 1) {
    const Pair pair = swapped({(char)lane, 6.0});
    out[0] = setting + table[lane], out[1] = factorial(4 + lane), out[2] = sum, out[3] = pair.tag + (int)pair.value;
    out[4] = operations[lane](11), out[7] = *pointer + lane;
    printf("lane %d of %s, %.1f\n", lane, "one warp", pair.value);
  }
  __syncthreads();
  // The lanes of one warp take turns at a lock.
  while (atomicCAS(&lock, 0, 1)) continue;
  *(volatile int *)&out[6] = *(volatile int *)&out[6] + lane % 31;
  __threadfence();
  atomicExch(&lock, 0);
  if (!lane) out[5] = shared_with_host;
}
