// Parses only with the plugin and with the flags of its target.
#include "cuda/include/cuda_fp16.h"
#include "third_party/gpus/cuda/cuda_config.h"
#include <cstdio>
#include <cstring>

#if !defined CONFIGURED || !defined RECENT || defined FUTURE
#error "a macro of build_defs.bzl chose the wrong side"
#endif

extern "C" const int is_built_by_gcc;
static __managed__ int architecture;
static __managed__ float tiny = 1e-38F;

static __global__ void look() {
  int unused; // -Wall -Werror is for the host's compiler.
#ifdef __CUDA_ARCH__
  architecture = __CUDA_ARCH__;
#endif
  tiny *= 0.5F;
}

int main() {
  look<<<1, 1>>>();
  cudaDeviceSynchronize();
  std::printf("%d %g [%s] %s %d\n", architecture, tiny, TEXT, TF_CUDA_VERSION, is_built_by_gcc);
  return architecture != 860 || tiny != 0 || std::strcmp(TEXT, "a, b $c;\\") != 0 || !is_built_by_gcc;
}
