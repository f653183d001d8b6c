// Stands in for libc10_hip: devices, streams and memory over the real HIP, under PyTorch's hipified declarations.
// Needs PyTorch.
#include <c10/core/Allocator.h>
#include <c10/hip/impl/HIPGuardImpl.h>
#include <map>

namespace c10::cuda {

CUDAErrorLogCapture::CUDAErrorLogCapture() noexcept = default;

void c10_cuda_check_implementation(int32_t error, const char *file, const char *, uint32_t line, bool,
                                   CUDAErrorLogCapture *) {
  if (error) (void)hipGetLastError();
  TORCH_CHECK(!error, "HIP error: ", hipGetErrorString((hipError_t)error), " at ", file, ":", line);
}

hipError_t GetDevice(DeviceIndex *device) {
  int index = 0;
  const hipError_t error = hipGetDevice(&index);
  *device = (DeviceIndex)index;
  return error;
}

hipError_t SetDevice(DeviceIndex device, bool) { return hipSetDevice(device); }
hipError_t MaybeSetDevice(DeviceIndex device) { return hipSetDevice(device); }
void set_device(DeviceIndex device, bool) { C10_CUDA_CHECK(hipSetDevice(device)); }
void device_synchronize() { C10_CUDA_CHECK(hipDeviceSynchronize()); }
void warn_or_error_on_sync() { TORCH_WARN("a call waits for the device"); }

DeviceIndex device_count() noexcept {
  int count = 0;
  return hipGetDeviceCount(&count) == hipSuccess ? (DeviceIndex)count : 0;
}

DeviceIndex current_device() {
  DeviceIndex device = 0;
  C10_CUDA_CHECK(GetDevice(&device));
  return device;
}

DeviceIndex ExchangeDevice(DeviceIndex device) {
  const DeviceIndex before = current_device();
  set_device(device);
  return before;
}

// A stream's id is its address.
static thread_local std::map<DeviceIndex, StreamId> current_streams;

hipStream_t CUDAStream::stream() const { return (hipStream_t)id(); }
bool CUDAStream::query() const { return hipStreamQuery(stream()) == hipSuccess; }
void CUDAStream::synchronize() const { C10_CUDA_CHECK(hipStreamSynchronize(stream())); }

CUDAStream getStreamFromExternal(hipStream_t stream, DeviceIndex device) {
  return CUDAStream::unpack3((StreamId)stream, device == -1 ? current_device() : device, DeviceType::CUDA);
}

CUDAStream getStreamFromPool(int priority, DeviceIndex device) {
  hipStream_t stream = nullptr;
  C10_CUDA_CHECK(hipStreamCreateWithPriority(&stream, hipStreamNonBlocking, priority));
  return getStreamFromExternal(stream, device);
}

CUDAStream getStreamFromPool(bool is_urgent, DeviceIndex device) { return getStreamFromPool(-(int)is_urgent, device); }
CUDAStream getDefaultCUDAStream(DeviceIndex device) { return getStreamFromExternal(nullptr, device); }
void setCurrentCUDAStream(CUDAStream stream) { current_streams[stream.device_index()] = stream.id(); }

CUDAStream getCurrentCUDAStream(DeviceIndex device) {
  return getStreamFromExternal((hipStream_t)current_streams[device == -1 ? current_device() : device], device);
}

// There is no caching allocator: each tensor has an allocation of its own, so the simulator sees overruns.
std::atomic<CUDACachingAllocator::CUDAAllocator *> CUDACachingAllocator::allocator;

static struct PlainAllocator final : Allocator {
  DataPtr allocate(size_t bytes) override {
    void *memory = nullptr;
    C10_CUDA_CHECK(hipMalloc(&memory, bytes));
    return {memory, memory, [](void *unused) { (void)hipFree(unused); }, Device(kCUDA, current_device())};
  }
  void copy_data(void *to, const void *from, size_t bytes) const override {
    C10_CUDA_CHECK(hipMemcpy(to, from, bytes, hipMemcpyDefault));
  }
} plain_allocator;

REGISTER_ALLOCATOR(kCUDA, &plain_allocator)
C10_REGISTER_GUARD_IMPL(CUDA, impl::CUDAGuardImpl)

} // namespace c10::cuda
