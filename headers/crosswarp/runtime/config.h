// The spellings that let one set of headers serve C, C++ and CUDA.
#pragma once
#include <crosswarp/qualifiers.h>
#include <stddef.h>

#ifdef __cplusplus
#define __CROSSWARP_DEFAULT(value) = value
#define __CROSSWARP_EXTERN extern "C"
#else
#define __CROSSWARP_DEFAULT(value)
#define __CROSSWARP_EXTERN extern
#endif

// Each file has its own copy of a function, because files may differ in their default stream and CUDA version.
#define __CROSSWARP_API static __inline__ __attribute__((unused))
#define __CROSSWARP_COLD static __attribute__((unused, cold, noinline))

#define __CROSSWARP_CUDA_13 (CROSSWARP_CUDA_VERSION >= 13000)
#if __CROSSWARP_CUDA_13
#define __CROSSWARP_SINCE_13(fields) fields;
#else
#define __CROSSWARP_SINCE_13(fields)
#endif

#define __CROSSWARP_CLEAR(object) __builtin_memset((void *)&(object), 0, sizeof(object))

// Takes the parentheses off a list in a row of a table.
#define __CROSSWARP_LIST(...) __VA_ARGS__
