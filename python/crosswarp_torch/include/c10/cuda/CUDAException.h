// PyTorch fetches the last error before it throws, so that the next check starts afresh. ROCm's fetches only HIP's.
#pragma once
#pragma GCC system_header

#include_next <c10/cuda/CUDAException.h>

namespace crosswarp_torch {
__attribute__((visibility("hidden"))) inline int32_t fetched(int32_t error) {
  if (error) (void)cudaGetLastError();
  return error;
}
} // namespace crosswarp_torch

#define c10_cuda_check_implementation(error, ...)                                                                      \
  c10_cuda_check_implementation(::crosswarp_torch::fetched(error), __VA_ARGS__)
