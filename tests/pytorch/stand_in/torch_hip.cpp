// Stands in for libtorch_hip. Tensors live in HIP's memory, and PyTorch's own operators compute on copies on the CPU.
// Needs PyTorch.
#include <ATen/EmptyTensor.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <ATen/native/CPUFallback.h>
#include <ATen/ops/_reshape_alias_native.h>
#include <ATen/ops/as_strided_native.h>
#include <ATen/ops/view_native.h>
#include <c10/hip/HIPStream.h>
#include <hipblas/hipblas.h>

namespace at::cuda {

hipDeviceProp_t *getDeviceProperties(DeviceIndex device) {
  static hipDeviceProp_t properties;
  C10_CUDA_CHECK(hipGetDeviceProperties(&properties, device));
  return &properties;
}

hipDeviceProp_t *getCurrentDeviceProperties() { return getDeviceProperties(c10::cuda::current_device()); }
int warp_size() { return getCurrentDeviceProperties()->warpSize; }

hipblasHandle_t getCurrentCUDABlasHandle(bool) {
  static hipblasHandle_t handle;
  TORCH_CHECK(handle || hipblasCreate(&handle) == HIPBLAS_STATUS_SUCCESS);
  TORCH_CHECK(hipblasSetStream(handle, c10::cuda::getCurrentCUDAStream()) == HIPBLAS_STATUS_SUCCESS);
  return handle;
}

} // namespace at::cuda

namespace at {
namespace {

struct CUDAHooks final : CUDAHooksInterface {
  CUDAHooks(CUDAHooksArgs) {}
  void init() const override {}
  bool hasCUDA() const override { return true; }
  DeviceIndex deviceCount() const override { return c10::cuda::device_count(); }
  void deviceSynchronize(DeviceIndex) const override { c10::cuda::device_synchronize(); }
};
REGISTER_CUDA_HOOKS(CUDAHooks)

constexpr DispatchKeySet KEYS(DispatchKey::CUDA);

Tensor allocate(IntArrayRef sizes, std::optional<ScalarType> type, std::optional<Layout>, std::optional<Device>,
                std::optional<bool>, std::optional<MemoryFormat> format) {
  return detail::empty_generic(sizes, GetAllocator(kCUDA), KEYS, dtype_or_default(type), format);
}

Tensor allocate_strided(IntArrayRef sizes, IntArrayRef strides, std::optional<ScalarType> type, std::optional<Layout>,
                        std::optional<Device>, std::optional<bool>) {
  return detail::empty_strided_generic(sizes, strides, GetAllocator(kCUDA), KEYS, dtype_or_default(type));
}

void copy_storage(const Tensor &to, const Tensor &from) {
  c10::cuda::memcpy_and_sync(to.storage().mutable_data(), from.storage().data(), (int64_t)to.storage().nbytes(),
                             hipMemcpyDefault, c10::cuda::getCurrentCUDAStream());
}

// The same view of a copy of the whole storage.
Tensor on_host(const Tensor &tensor) {
  if (tensor.is_cpu()) return tensor;
  const Tensor whole =
      detail::empty_cpu({int64_t(tensor.storage().nbytes() / tensor.itemsize())}, tensor.scalar_type());
  copy_storage(whole, tensor);
  return whole.as_strided(tensor.sizes(), tensor.strides(), tensor.storage_offset());
}

Tensor &copy_into(Tensor &to, const Tensor &from, bool) {
  const Tensor result = on_host(to).copy_(on_host(from));
  if (!to.is_cpu()) copy_storage(to, result);
  return to;
}

// What it held is lost, which is all that an output or a scratch buffer needs.
const Tensor &reallocate(const Tensor &tensor, IntArrayRef sizes, std::optional<MemoryFormat> format) {
  if (tensor.sizes() == sizes) return tensor;
  TORCH_CHECK(tensor.numel() == 0, "the stand-in resizes only empty tensors");
  tensor.unsafeGetTensorImpl()->set_storage_keep_dtype(
      allocate(sizes, tensor.scalar_type(), {}, {}, {}, format).storage());
  tensor.unsafeGetTensorImpl()->set_sizes_contiguous(sizes);
  return tensor;
}

Tensor copy_back(const Tensor &from, const Tensor &to) { return reallocate(to, from.sizes(), {}).copy_(from); }
void on_cpu(const c10::OperatorHandle &operation, torch::jit::Stack *stack) { native::cpu_fallback(operation, stack); }

} // namespace

TORCH_LIBRARY_IMPL(aten, CUDA, library) {
  library.impl("empty.memory_format", allocate).impl("empty_strided", allocate_strided).impl("resize_", reallocate);
  library.impl("copy_", copy_into).impl("_copy_from_and_resize", copy_back);
  library.impl("as_strided", native::as_strided_tensorimpl).impl("view", native::view);
  library.impl("_reshape_alias", native::_reshape_alias);
}

TORCH_LIBRARY_IMPL(_, CUDA, library) { library.fallback(torch::CppFunction::makeFromBoxedFunction<&on_cpu>()); }

} // namespace at

// For devices.py.
extern "C" int stand_in_device_count() { return c10::cuda::device_count(); }
extern "C" const hipDeviceProp_t *stand_in_properties(int device) { return at::cuda::getDeviceProperties(device); }
extern "C" const char *stand_in_gpu(int device) { return stand_in_properties(device)->gcnArchName; }
extern "C" int stand_in_version(int device) {
  return stand_in_properties(device)->major * 10 + stand_in_properties(device)->minor;
}
