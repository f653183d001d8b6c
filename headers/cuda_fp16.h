// CUDA's half-precision types, __half and __half2, for the device and for any host compiler.
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include "crosswarp/math/encodings.h"
#include "vector_functions.h"
#ifndef __CUDACC_RTC__
#include <string.h> // Programs rely on the toolkit's header including it.
#endif

typedef struct __attribute__((__aligned__(2))) {
  unsigned short x;
} __half_raw;

typedef struct __attribute__((__aligned__(4))) {
  unsigned short x, y;
} __half2_raw;

typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_INF_FP16 __ushort_as_half((unsigned short)0x7c00U)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half((unsigned short)0x7bffU)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half((unsigned short)0x0001U)
#define CUDART_NAN_FP16 __ushort_as_half((unsigned short)0x7fffU)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half((unsigned short)0x8000U)
#define CUDART_ONE_FP16 __ushort_as_half((unsigned short)0x3c00U)
#define CUDART_ZERO_FP16 __ushort_as_half((unsigned short)0x0000U)

#ifdef __cplusplus
extern "C++" {
struct __nv_bfloat16;

#define __Scalar __half
#define __Pair __half2
#define __ScalarRaw __half_raw
#define __PairRaw __half2_raw
#define __Sibling __nv_bfloat16
#define __CROSSWARP_NAMED(before, after) before##half##after
#define __CROSSWARP_CODED(before, after) __crosswarp_##before##f16##after
#define __CROSSWARP_ONE 0x3c00
#define __CROSSWARP_INFINITY 0x7c00
#ifdef __CUDA_ARCH__
#define __CROSSWARP_NATIVE_ARITHMETIC
#endif
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define __CROSSWARP_CONVERSIONS
#ifndef __CUDA_FP16_DISABLE_IMPLICIT_INTEGER_CONVERTS_FOR_HOST_COMPILERS__
#define __CROSSWARP_HOST_INTEGER_CONVERSIONS
#endif
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define __CROSSWARP_SCALAR_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define __CROSSWARP_PAIR_OPERATORS
#endif
#include "crosswarp/math/float16.inc"

__CROSSWARP_FORMAT_INLINE __half2 __half2half2(__half __a) { return __crosswarp_twice(__a); }

typedef __half half;
typedef __half nv_half;
typedef __half __nv_half;
typedef __half2 half2;
typedef __half2 nv_half2;
typedef __half2 __nv_half2;
}
#endif

#endif
