// What CUDA 12's CUB and Thrust have works with the default CCCL, and a program's own stand-ins come first.
#include "tests/support/check.h"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/block/block_reduce.cuh>
#include <cub/iterator/constant_input_iterator.cuh>
#include <cub/iterator/counting_input_iterator.cuh>
#include <cub/iterator/transform_input_iterator.cuh>
#include <cuda/atomic>
#include <thrust/functional.h>

namespace cub {
struct Min {
  static constexpr int OWN = 1;
};
} // namespace cub

struct Square : thrust::unary_function<int, int> {
  __host__ __device__ int operator()(int x) const { return x * x; }
};

__global__ void reduce(int *out) {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage first, second;
  const cub::TransformInputIterator<int, Square, cub::CountingInputIterator<int>> squares(
      cub::CountingInputIterator<int>(1), {});
  const int largest = Reduce(first).Reduce(squares[threadIdx.x], cub::Max());
  const int lanes = Reduce(second).Reduce(thrust::identity<int>()((int)cub::LaneId()), cub::Sum());
  if (threadIdx.x == 0)
    out[0] = largest, out[1] = lanes, out[2] = cub::ConstantInputIterator<int>(7)[9] + cub::Min::OWN;
  namespace groups = cooperative_groups;
  groups::reduce_update_async(groups::tiled_partition<32>(groups::this_thread_block()),
                              cuda::atomic_ref<int, cuda::thread_scope_device>(out[3]), 1, groups::plus<int>());
}

int main() {
  int *out = zeroed<int>(4);
  reduce<<<1, 64>>>(out);
  finish();
  EQ(out[0], 64 * 64);
  EQ(out[1], 31 * 32);
  EQ(out[2], 8);
  EQ(out[3], 64);
  return verdict();
}
