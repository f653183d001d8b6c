// What HIP does for <<<>>>. This is a file of its own because a CUDA file's hipLaunchKernel is ours.
#include <cuda_runtime_api.h>

int __hipPushCallConfiguration(dim3, dim3, size_t, cudaStream_t);
int __hipPopCallConfiguration(dim3 *, dim3 *, size_t *, cudaStream_t *);
int hipLaunchKernel(const void *, dim3, dim3, void **, size_t, cudaStream_t);

int launch_with_hip(const void *kernel, size_t shared, cudaStream_t stream, void *argument) {
  dim3 grid = {1, 1, 1}, block = {1, 1, 1};
  if (__hipPushCallConfiguration(grid, block, shared, stream)) return 1;
  __hipPopCallConfiguration(&grid, &block, &shared, &stream);
  return hipLaunchKernel(kernel, grid, block, (void *[]){(void *)&argument}, shared, stream);
}
