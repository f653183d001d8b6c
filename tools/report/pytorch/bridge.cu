// Checks what an extension gets from PyTorch against what CUDA itself says. Each check is an operator, which throws.
// Needs PyTorch.
#include <ATen/core/Tensor.h>
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/CUDAEvent.h>
#include <ATen/cuda/CUDAGraph.h>
#include <ATen/ops/zeros.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>

namespace {

at::Tensor zeros(int64_t count, at::ScalarType type) { return at::zeros({count}, at::dtype(type).device(at::kCUDA)); }

void properties() {
  cudaDeviceProp ours;
  C10_CUDA_CHECK(cudaGetDeviceProperties(&ours, c10::cuda::current_device()));
  const cudaDeviceProp &theirs = *at::cuda::getCurrentDeviceProperties();
#define SAME(field) TORCH_CHECK(theirs.field == ours.field, #field " is ", theirs.field, ", not ", ours.field)
  SAME(warpSize);
  SAME(major);
  SAME(minor);
  SAME(multiProcessorCount);
  SAME(maxThreadsPerMultiProcessor);
  SAME(sharedMemPerBlock);
  SAME(sharedMemPerBlockOptin);
  SAME(maxGridSize[1]);
  TORCH_CHECK(at::cuda::warp_size() == 32 && at::cuda::getDeviceProperties(c10::cuda::current_device()) == &theirs);
}

__global__ void add_lanes(c10::Half *half, c10::BFloat16 *brain) {
  gpuAtomicAdd(half, c10::Half(__float2half(threadIdx.x)));
  gpuAtomicAdd(brain, c10::BFloat16(__float2bfloat16(threadIdx.x % 2)));
}

void numbers() {
  const at::Tensor half = zeros(2, at::kHalf), brain = zeros(2, at::kBFloat16);
  add_lanes<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(half.data_ptr<c10::Half>(),
                                                            brain.data_ptr<c10::BFloat16>());
  TORCH_CHECK(half.cpu()[0].item<float>() == 496 && brain.cpu()[0].item<float>() == 16);
}

__global__ void fill_slowly(float *values) {
  for (int i = 0; i < 2000; i++) __nanosleep(1000);
  values[threadIdx.x] = 1;
}

// PyTorch's copy must wait for a kernel on a stream of CUDA's, through an event.
void streams() {
  const at::Tensor values = zeros(4, at::kFloat);
  at::detail::getCUDAHooks().deviceSynchronize(c10::cuda::current_device());
  cudaStream_t own;
  C10_CUDA_CHECK(cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking));
  const c10::cuda::CUDAStream wrapped = c10::cuda::getStreamFromExternal(own, c10::cuda::current_device());
  TORCH_CHECK(wrapped.stream() == own);
  fill_slowly<<<1, 4, 0, wrapped>>>(values.data_ptr<float>());
  at::cuda::CUDAEvent filled;
  filled.record(wrapped);
  filled.block(at::cuda::getCurrentCUDAStream());
  TORCH_CHECK(values.cpu().sum().item<float>() == 4);
  C10_CUDA_CHECK(cudaStreamDestroy(own));
}

// A failure is thrown once.
void errors() {
  bool threw = false;
  try {
    C10_CUDA_CHECK(cudaSetDevice(1000));
  } catch (const c10::Error &) {
    threw = true;
  }
  TORCH_CHECK(threw);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

// The handle is bound to PyTorch's current stream.
void blas() {
  const at::Tensor values = zeros(4, at::kFloat);
  c10::cuda::device_synchronize();
  const c10::cuda::CUDAStreamGuard guard(c10::cuda::getStreamFromPool());
  cublasHandle_t handle = at::cuda::getCurrentCUDABlasHandle();
  cudaStream_t stream = nullptr;
  TORCH_CHECK(cublasGetStream(handle, &stream) == CUBLAS_STATUS_SUCCESS && stream == guard.current_stream().stream());
  float *data = values.data_ptr<float>(), dot = 0;
  fill_slowly<<<1, 4, 0, stream>>>(data);
  TORCH_CHECK(cublasSdot(handle, 4, data, 1, data, 1, &dot) == CUBLAS_STATUS_SUCCESS && dot == 4, "the dot is ", dot);
}

} // namespace

TORCH_LIBRARY(crosswarp_bridge, library) {
  library.def("properties", properties).def("numbers", numbers).def("streams", streams).def("errors", errors);
  library.def("blas", blas);
}
