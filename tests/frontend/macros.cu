// Code sees the macros of nvcc, and none of HIP's.
// RUN: %cuda --offload-arch=gfx942 -fsyntax-only -DARCH=800 -DMINOR=6 %s
// RUN: %cuda --offload-arch=gfx1100 -fsyntax-only -DCROSSWARP_CUDA_ARCH=750 -DCROSSWARP_CUDA_VERSION=12020 -DARCH=750 -DMINOR=2 %s
#if !defined(__CUDACC__) || defined(__HIP__) || defined(__HIPCC__) || defined(__HIP_DEVICE_COMPILE__)
#error "this does not look like CUDA"
#endif

#ifdef ARCH
static_assert(__CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ == MINOR && CUDART_VERSION == 12000 + MINOR * 10, "");
static_assert(__CUDA_ARCH_LIST__ == ARCH, "");
#ifdef __CUDA_ARCH__
static_assert(__CUDA_ARCH__ == ARCH, "");
#endif
#endif
