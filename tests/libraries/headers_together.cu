// libcu++ and the libraries' headers all reach the dynamic loader, and a file may include them in either order.
// RUN: %cuda --offload-arch=gfx942 --cuda-host-only -fsyntax-only -DCCCL_FIRST %s
// RUN: %cuda --offload-arch=gfx942 --cuda-host-only -fsyntax-only %s
#ifdef __clang_analyzer__
#include "tests/libraries/cccl/for_tidy.h"
#endif

#ifdef CCCL_FIRST
#include <cuda/stream_ref>
#endif

#include <cublasLt.h>
#include <cublas_v2.h>

#include <cuda/stream_ref>

cublasStatus_t use_stream(cublasHandle_t handle, cuda::stream_ref stream) {
  stream.sync();
  return cublasSetStream(handle, stream.get());
}
