// Copies to shared memory through cuda_pipeline.h and cuda::pipeline. Each thread reads what another has copied.
#include "tests/support/check.h"
#include <cooperative_groups.h>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
namespace experimental = nvcuda::experimental;

constexpr int THREADS = 96, BATCHES = 5, STAGES = 2;

__device__ int partner() { return THREADS - 1 - (int)threadIdx.x; }

// The last of each thread's four numbers is not copied.
__global__ void by_primitives(int *sums, const int4 *input) {
  __shared__ int4 stage[THREADS];
  __shared__ __mbarrier_t barrier;
  if (threadIdx.x == 0) __mbarrier_init(&barrier, THREADS);
  for (int batch = 0; batch < BATCHES; batch++) {
    __syncthreads();
    __pipeline_memcpy_async(&stage[threadIdx.x], &input[batch * THREADS + threadIdx.x], sizeof(int4), sizeof(int));
    __pipeline_arrive_on(&barrier);
    __mbarrier_token_t token = __mbarrier_arrive(&barrier);
    while (!__mbarrier_test_wait(&barrier, token)) {
    }
    sums[threadIdx.x] += stage[partner()].z + stage[partner()].w;
  }
}

__global__ void by_class(int *sums, const int4 *input) {
  __shared__ int4 stage[THREADS];
  __shared__ experimental::awbarrier barrier;
  if (threadIdx.x == 0) init(&barrier, THREADS);
  __syncthreads();
  experimental::pipeline pipe;
  for (int batch = 0; batch < BATCHES; batch++) {
    const int4 &own = input[batch * THREADS + threadIdx.x];
    experimental::memcpy_async(stage[threadIdx.x], own, pipe);
    pipe.commit_and_wait();
    experimental::memcpy_async(experimental::segment<4>(&stage[threadIdx.x].x), experimental::segment<3>(&own.x), pipe);
    pipe.arrive_on(barrier);
    barrier.arrive_and_wait();
    sums[threadIdx.x] += stage[partner()].z + stage[partner()].w;
    barrier.wait(barrier.arrive());
  }
}

template <class Pipeline, class Copy>
__device__ void run_stages(Pipeline &pipe, int4 (&stages)[STAGES][THREADS], int *sums, Copy copy) {
  for (int used = 0, fetched = 0; used < BATCHES; used++) {
    for (; fetched < BATCHES && fetched < used + STAGES; fetched++) {
      pipe.producer_acquire();
      copy(stages[fetched % STAGES], fetched * THREADS);
      pipe.producer_commit();
    }
    pipe.consumer_wait();
    __syncthreads();
    sums[threadIdx.x] += stages[used % STAGES][partner()].z;
    __syncthreads();
    pipe.consumer_release();
  }
}

__global__ void by_thread(int *sums, const int4 *input) {
  __shared__ int4 stages[STAGES][THREADS];
  auto pipe = cuda::make_pipeline();
  run_stages(pipe, stages, sums, [&](int4 *stage, int first) {
    cuda::memcpy_async(&stage[threadIdx.x], &input[first + threadIdx.x], cuda::aligned_size_t<16>(sizeof(int4)), pipe);
  });
}

__global__ void by_block(int *sums, const int4 *input) {
  __shared__ int4 stages[STAGES][THREADS];
#ifdef __NVCC__
#pragma nv_diag_suppress static_var_with_dynamic_init
#endif
#ifndef __clang_analyzer__ // clang-tidy lacks the plugin, which allows this variable its destructor.
  __shared__
#endif
  cuda::pipeline_shared_state<cuda::thread_scope_block, STAGES>
      state;
  auto block = cooperative_groups::this_thread_block();
  auto pipe = cuda::make_pipeline(block, &state);
  run_stages(pipe, stages, sums,
             [&](int4 *stage, int first) { cuda::memcpy_async(block, stage, &input[first], sizeof stages[0], pipe); });
}

int main() {
  int4 *input = zeroed<int4>(BATCHES * THREADS);
  for (int i = 0; i < BATCHES * THREADS; i++) input[i] = make_int4(1, 2, i * i, 1000);
  for (auto kernel : {by_primitives, by_class, by_thread, by_block}) {
    int *sums = zeroed<int>(THREADS);
    kernel<<<1, THREADS>>>(sums, input);
    finish();
    for (int thread = 0; thread < THREADS; thread++) {
      int want = 0;
      for (int batch = 0; batch < BATCHES; batch++) want += input[batch * THREADS + THREADS - 1 - thread].z;
      EQ(sums[thread], want);
    }
  }
  return verdict();
}
