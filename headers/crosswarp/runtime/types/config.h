// The spellings that let one set of headers serve C, C++ and CUDA.
#pragma once
#include <crosswarp/qualifiers.h>
#ifndef __CUDACC_RTC__
#include <stddef.h>
#endif

#ifdef __cplusplus
#define __CROSSWARP_DEFAULT(value) = value
#define __CROSSWARP_EXTERN extern "C"
#else
#define __CROSSWARP_DEFAULT(value)
#define __CROSSWARP_EXTERN extern
#endif

// Every file pays for compiling the runtime. So the plugin keeps a device pass from parsing these functions' bodies,
// and clang does not optimise those that seldom run.
#if defined(__CROSSWARP__) && defined(__CUDA_ARCH__)
#define __CROSSWARP_HOST_ONLY unused, annotate("crosswarp.host_only")
#else
#define __CROSSWARP_HOST_ONLY unused
#endif
#ifdef __clang__
#define __CROSSWARP_SELDOM cold, noinline, optnone
#else
#define __CROSSWARP_SELDOM cold, noinline
#endif

// Each file has its own copy of a function, because files may differ in their default stream and CUDA version.
// A library of loadable/ is one file, whose version script picks the functions that it exports.
#ifdef __CROSSWARP_LOADABLE
#define __CROSSWARP_LINKAGE
#define __CROSSWARP_INLINE
#else
#define __CROSSWARP_LINKAGE static
#define __CROSSWARP_INLINE static __inline__
#endif
#define __CROSSWARP_API __CROSSWARP_INLINE __attribute__((__CROSSWARP_HOST_ONLY))
#define __CROSSWARP_COLD static __attribute__((__CROSSWARP_HOST_ONLY, __CROSSWARP_SELDOM))

#define __CROSSWARP_CUDA_13 (CROSSWARP_CUDA_VERSION >= 13000)
#if __CROSSWARP_CUDA_13
#define __CROSSWARP_SINCE_13(fields) fields;
#else
#define __CROSSWARP_SINCE_13(fields)
#endif

#define __CROSSWARP_CLEAR(object) __builtin_memset((void *)&(object), 0, sizeof(object))

// Takes the parentheses off a list in a row of a table.
#define __CROSSWARP_LIST(...) __VA_ARGS__
