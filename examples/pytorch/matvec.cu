// The product of an int8 matrix and an int8 vector, as an operator of PyTorch. One warp sums each row.
// Needs PyTorch.
#include <ATen/core/Tensor.h>
#include <ATen/cuda/CUDAContext.h>
#include <ATen/ops/empty.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>

namespace {

__global__ void sum_rows(const int *matrix, const int *vector, int *result, int64_t rows, int64_t words) {
  int lane, sum = 0;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  for (int64_t row = (blockIdx.x * blockDim.x + threadIdx.x) / 32; row < rows; row += gridDim.x * blockDim.x / 32) {
    for (int64_t i = lane; i < words; i += 32)
      asm("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(matrix[row * words + i]), "r"(vector[i]));
    asm volatile("redux.sync.add.s32 %0, %0, 0xffffffff;" : "+r"(sum));
    if (lane == 0) result[row] = sum;
    sum = 0;
  }
}

const int *words_of(const at::Tensor &tensor) {
  TORCH_CHECK(tensor.is_contiguous() && tensor.storage_offset() % 4 == 0, "matvec needs contiguous, aligned tensors");
  return reinterpret_cast<const int *>(tensor.const_data_ptr<int8_t>());
}

at::Tensor matvec(const at::Tensor &matrix, const at::Tensor &vector) {
  TORCH_CHECK(matrix.device() == vector.device(), "matvec needs both tensors on one GPU");
  TORCH_CHECK(matrix.dim() == 2 && vector.dim() == 1 && matrix.size(1) == vector.size(0) && vector.size(0) % 4 == 0,
              "matvec needs sizes of [m, n] and [n], where n is a multiple of 4");
  const c10::cuda::CUDAGuard guard(matrix.device());
  at::Tensor result = at::empty({matrix.size(0)}, matrix.options().dtype(at::kInt));
  const int blocks = at::cuda::getCurrentDeviceProperties()->multiProcessorCount, threads = 4 * at::cuda::warp_size();
  sum_rows<<<blocks, threads, 0, at::cuda::getCurrentCUDAStream()>>>(
      words_of(matrix), words_of(vector), result.mutable_data_ptr<int>(), matrix.size(0), matrix.size(1) / 4);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return result;
}

} // namespace

TORCH_LIBRARY(int8_matvec, library) { library.def("matvec(Tensor matrix, Tensor vector) -> Tensor"); }
TORCH_LIBRARY_IMPL(int8_matvec, CUDA, library) { library.impl("matvec", matvec); }
