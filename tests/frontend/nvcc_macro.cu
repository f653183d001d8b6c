// With -D__NVCC__, user code sees nvcc and CCCL still sees clang.
// RUN: %cuda --offload-arch=gfx942 -D__NVCC__ -Werror --cuda-device-only -fsyntax-only %s
#include <cuda/std/limits>

#if defined(__CUDACC__) && defined(__NVCC__)
static_assert(!_CCCL_CUDA_COMPILER(NVCC) && _CCCL_CUDA_COMPILER(CLANG));
#elif !defined(__clang_analyzer__)
#error "the macro is gone"
#endif
