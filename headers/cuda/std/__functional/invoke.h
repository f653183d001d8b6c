// CCCL 2 tests __NVCC__ here, and would then ask about limits of nvcc's lambdas that clang's don't have.
#pragma GCC system_header
#pragma push_macro("__NVCC__")
#undef __NVCC__
#include_next <cuda/std/__functional/invoke.h>
#pragma pop_macro("__NVCC__")
