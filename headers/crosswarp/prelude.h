// Included before every CUDA source file. It makes clang's HIP mode look like nvcc, and declares what nvcc declares
// without being asked.
#pragma once
#pragma clang system_header

// Link steps and plain C or C++ files may get the same flags.
#ifdef __HIP__

#define __CUDACC__ 1
#define __CUDA__ 1
#ifndef CROSSWARP_CUDA_ARCH
#define CROSSWARP_CUDA_ARCH 800
#endif
#define __CUDA_ARCH_LIST__ CROSSWARP_CUDA_ARCH
#ifdef __HIP_DEVICE_COMPILE__
#define __CUDA_ARCH__ CROSSWARP_CUDA_ARCH
#endif
// What stands in for PTX is always relocatable, but its source sees that only if the user asks for it.
#if defined(__CLANG_RDC__) && !defined(__CROSSWARP_FOR_PTX)
#define __CUDACC_RDC__ 1
#endif
#ifdef __CUDACC_RDC__
// CUB and Thrust would take that to mean that kernels can launch kernels.
#ifndef CUB_DISABLE_CDP
#define CUB_DISABLE_CDP
#endif
#endif

#include <crosswarp/qualifiers.h>

#define __CUDACC_VER_MAJOR__ (CROSSWARP_CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CROSSWARP_CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
// Clang always allows both.
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
// For code that wants to know.
#define __CROSSWARP__ 1

// Code that has a HIP branch too must take its CUDA branch.
#undef __HIP__
#undef __HIPCC__
#undef __HIP_DEVICE_COMPILE__

#include <crosswarp/settings.h>

#ifdef __CUDACC_RTC__
#include <crosswarp/rtc.h>
#endif

// Before any header of the standard library, whose templates must find the device's overloads.
#include <crosswarp/device/libc.h>

#include <crosswarp/math/math.h>
#include <cuda_runtime.h>

#include <crosswarp/device/atomics.h>
#include <crosswarp/device/memory.h>
#include <crosswarp/device/threads.h>
#include <crosswarp/device/warp.h>
#include <crosswarp/dialect.h>
#include <crosswarp/lambda_traits.h>
#include <crosswarp/nvvm.h>

#if defined(__CROSSWARP_GCC_OMP_H) && !defined(__CUDA_ARCH__)
#include <crosswarp/openmp/loops.h>
#include <crosswarp/openmp/teams.h>
#endif

// A user may define __NVCC__ for code that insists on it. CCCL must still learn that the compiler is clang.
#if defined(__NVCC__) && __has_include(<cuda/std/__cccl/compiler.h>)
#pragma push_macro("__NVCC__")
#undef __NVCC__
#include <cuda/std/__cccl/compiler.h>
#include <nv/target>
#pragma pop_macro("__NVCC__")
#endif

// NVRTC names no host and no host compiler. Libraries take one for a sign that they may include its headers.
#ifdef __CUDACC_RTC__
#undef __clang__
#undef __linux__
#undef __unix__
#undef __x86_64__
#endif

// NVRTC's --device-as-default-execution-space. The compiler puts the macro after the source. Its first
// declaration is where clang recovers from an error.
#ifdef __CROSSWARP_DEVICE_BY_DEFAULT
#pragma clang force_cuda_host_device begin
#pragma clang attribute crosswarp_device.push(__attribute__((device)), apply_to = variable(is_global))
#define __CROSSWARP_END_OF_SOURCE                                                                                      \
  static_assert(true, "");                                                                                             \
  _Pragma("clang attribute crosswarp_device.pop")
#endif

// Shows the plugin each declaration, so that it can take what nvcc takes. The plugin also ends the pragma.
#if __has_attribute(crosswarp_dialect)
#pragma clang attribute crosswarp_dialect.push(__attribute__((crosswarp_dialect)), apply_to = any(function, variable))
extern "C" {} // Clang looks one token past a pragma before it obeys, and that must not be the end of an empty file.
#endif

#endif
