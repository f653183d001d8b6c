// ROCm's PyTorch describes a device in HIP's terms: another structure, waves for warps, and AMD's version for the
// compute capability. These definitions come before its declarations, and their tag gives them symbols of their own.
#pragma once
#pragma GCC system_header

#include <c10/cuda/CUDAFunctions.h>
#include <mutex>
#include <vector>

#define CROSSWARP_TORCH_BRIDGE __attribute__((abi_tag("crosswarp"), visibility("default"))) inline

namespace crosswarp_torch {
// Hidden, since each extension may have its own release of CUDA, and so of the structure.
__attribute__((visibility("hidden"))) inline cudaDeviceProp *properties_of(int device) {
  struct Known {
    std::once_flag once;
    cudaDeviceProp properties;
  };
  static std::vector<Known> devices(c10::cuda::device_count());
  TORCH_CHECK(device >= 0 && device < (int)devices.size(), "there is no device ", device, " among ", devices.size());
  Known &known = devices[device];
  std::call_once(known.once, [&] { C10_CUDA_CHECK(cudaGetDeviceProperties(&known.properties, device)); });
  return &known.properties;
}
} // namespace crosswarp_torch

namespace at::cuda {
CROSSWARP_TORCH_BRIDGE cudaDeviceProp *getDeviceProperties(c10::DeviceIndex device) {
  return crosswarp_torch::properties_of(device == -1 ? c10::cuda::current_device() : device);
}
CROSSWARP_TORCH_BRIDGE cudaDeviceProp *getCurrentDeviceProperties() { return getDeviceProperties(-1); }
CROSSWARP_TORCH_BRIDGE int warp_size() { return getCurrentDeviceProperties()->warpSize; }
} // namespace at::cuda

#undef CROSSWARP_TORCH_BRIDGE

#include_next <ATen/cuda/CUDAContextLight.h>
