// Shared variables that only nvcc's dialect allows. Their constructors and destructors never run.
// Parses only with the plugin.
#include "tests/support/check.h"

__device__ int special_member_calls;

template <class T> struct Counted {
  __device__ Counted() : value(-1) { atomicAdd(&special_member_calls, 1); }
  __device__ ~Counted() { atomicAdd(&special_member_calls, 1); }
  T value;
};

// Gives each thread its neighbour's index, which shows that the memory is shared.
template <class T> __device__ int exchange(T *cells) {
  cells[threadIdx.x] = threadIdx.x;
  __syncthreads();
  return (int)cells[threadIdx.x ^ 33];
}

__device__ int in_function() {
  __shared__ Counted<int> lone, cells[64];
  if (threadIdx.x == 0) lone.value = 100;
  int neighbour = exchange(&cells[0].value);
  return neighbour + lone.value;
}

template <class T> struct NeverCompletedElsewhere {
  T cells[64] = {};
};

template <class T> __device__ int in_template() {
  __shared__ NeverCompletedElsewhere<T> storage;
  __shared__ Counted<int> independent;
  if (threadIdx.x == 0) independent.value = 200;
  int neighbour = exchange((T *)&storage);
  return neighbour + independent.value;
}

struct Holder {
  __device__ int in_member() {
    static __shared__ Counted<float> cells[64];
    return exchange(&cells[0].value);
  }
};

__device__ int with_device_qualifier() {
  __device__ __shared__ int before[64];
  __shared__ __device__ int after[64];
  return exchange(before) + exchange(after);
}

// With a size it is static, so it does not overlap the dynamic memory.
__device__ int with_size() {
  extern __shared__ int sized[64];
  extern __shared__ int dynamic[];
  int neighbour = exchange(sized);
  dynamic[threadIdx.x] = -1;
  __syncthreads();
  return neighbour + sized[threadIdx.x ^ 33];
}

__global__ void use_all(int (*out)[64]) {
  out[0][threadIdx.x] = in_function() - 100;
  out[1][threadIdx.x] = in_template<double>() - 200;
  out[2][threadIdx.x] = Holder().in_member();
  out[3][threadIdx.x] = with_device_qualifier() / 2;
  out[4][threadIdx.x] = with_size() / 2;
}

int main() {
  int (*out)[64] = zeroed<int[64]>(5);
  use_all<<<1, 64, 64 * sizeof(int)>>>(out);
  finish();
  for (int row = 0; row < 5; row++)
    for (int i = 0; i < 64; i++) EQ(out[row][i], i ^ 33);
  int calls = -1;
  OK(cudaMemcpyFromSymbol(&calls, special_member_calls, sizeof calls));
  EQ(calls, 0);
  return verdict();
}
