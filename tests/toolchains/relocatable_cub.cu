// With relocatable code, what CUB marks as a function of its runtime is for both sides, though no kernel can launch
// one.
// Parses only with the plugin.
#include <cub/device/device_scan.cuh>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/sort.h>

struct Least {
  CUB_RUNTIME_FUNCTION float operator()(float one, float other) const { return other < one ? other : one; }
};

#ifdef AS_USERS_THRUST
// As Thrust names its parallel path in device code, where its headers do not count as the system's.
namespace thrust {
CUB_RUNTIME_FUNCTION inline void in_parallel() { cudaPeekAtLastError(); }
__host__ __device__ inline void dispatch() {
  if (false) in_parallel(); // NOLINT(readability-simplify-boolean-expr)
}
} // namespace thrust
__global__ void call_thrust() { thrust::dispatch(); }
#endif

__global__ void sort_in_thread(float *values) {
  thrust::sort(thrust::device, values, values + 3);
  values[2] = *thrust::minmax_element(thrust::device, values, values + 2).first;
}

int main() {
  float *values;
  void *work;
  size_t bytes = 0;
  if (cudaMallocManaged(&values, 6 * sizeof(float))) return 1;
  values[0] = FLT_MAX, values[1] = 2, values[2] = 5; // Only CUB's header has brought that name.
  if (cub::DeviceScan::InclusiveScan(nullptr, bytes, values, values + 3, Least(), 3) || cudaMalloc(&work, bytes) ||
      cub::DeviceScan::InclusiveScan(work, bytes, values, values + 3, Least(), 3))
    return 1;
  sort_in_thread<<<1, 1>>>(values);
  if (cudaDeviceSynchronize()) return 1;
  printf("sorted %g %g, least %g %g %g\n", values[0], values[1], values[2], values[4], values[5]);
}
