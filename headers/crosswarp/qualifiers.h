// CUDA's qualifiers. In plain C and C++ those that place code on the device mean nothing, as with NVIDIA's headers.
#pragma once

#ifndef CROSSWARP_CUDA_ARCH
#define CROSSWARP_CUDA_ARCH 800
#endif
#if !defined(CROSSWARP_CUDA_VERSION) && __has_include(<crosswarp_toolkit.h>)
#include <crosswarp_toolkit.h> // A toolkit folder's release.
#endif
#ifndef CROSSWARP_CUDA_VERSION
#define CROSSWARP_CUDA_VERSION 12060
#endif

// The CCCL here is later than those of these releases, and would warn of names that were current in them.
#if CROSSWARP_CUDA_VERSION < 12090 && !defined(CCCL_IGNORE_DEPRECATED_API)
#define CCCL_IGNORE_DEPRECATED_API
#endif

#define __HOST_DEFINES_H__

#ifdef __CUDACC__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
// Promises that a parameter is never written, so that it need not be copied. AMD code reads it in place anyway.
#define __grid_constant__
#define __location__(space) __attribute__((space))
// __noinline__ is a keyword of clang's.
#else
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#ifndef __global__
#define __global__
#endif
#ifndef __shared__
#define __shared__
#endif
#ifndef __constant__
#define __constant__
#endif
#define __location__(space)
#define __managed__
#define __grid_constant__
#endif

#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__
#define __no_return__ __attribute__((noreturn))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __device_builtin__
#define __cudart_builtin__
#define __nv_pure__ __attribute__((pure))

#ifdef __CUDA_ARCH__
// The plugin turns blocks per SM into waves per SIMD, which depends on the GPU.
// The compiler parts the arguments, since they may hold templates with commas of their own.
constexpr unsigned __crosswarp_max_threads(long long threads, long long = 0, long long = 0) {
  return threads > 0 && threads < 1024 ? (unsigned)threads : 1024;
}
constexpr unsigned __crosswarp_min_blocks(long long, long long blocks = 0, long long = 0) { return (unsigned)blocks; }
#define __launch_bounds__(...)                                                                                         \
  __attribute__((amdgpu_flat_work_group_size(1, __crosswarp_max_threads(__VA_ARGS__)),                                 \
                 annotate("crosswarp.min_blocks", __crosswarp_min_blocks(__VA_ARGS__))))
#define __maxnreg__(registers) __attribute__((annotate("crosswarp.max_registers", (unsigned)(registers))))
#else
#define __launch_bounds__(...)
#define __maxnreg__(registers)
#endif

#define __CROSSWARP_NO_CLUSTERS                                                                                        \
  "thread block clusters have no AMD equivalent; exchange the data through global memory with a cooperative "          \
  "launch, or keep this code under #if __CUDA_ARCH__ >= 900"
#define __crosswarp_pragma(text) _Pragma(#text)
#define __crosswarp_refuse(message) __crosswarp_pragma(GCC error message)
#define __cluster_dims__(...) __crosswarp_refuse(__CROSSWARP_NO_CLUSTERS)

// Device functions of our headers: gone from the code and from the debugger's steps, at -O0 too.
#define __CROSSWARP_DEVICE static __device__ __inline__ __attribute__((always_inline, nodebug))
