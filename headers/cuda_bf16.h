// CUDA's bfloat16 types, __nv_bfloat16 and __nv_bfloat162, for the device and for any host compiler.
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

typedef struct __attribute__((__aligned__(2))) {
  unsigned short x;
} __nv_bfloat16_raw;

typedef struct __attribute__((__aligned__(4))) {
  unsigned short x, y;
} __nv_bfloat162_raw;

#define CUDART_INF_BF16 __ushort_as_bfloat16((unsigned short)0x7f80U)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16((unsigned short)0x7f7fU)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16((unsigned short)0x0001U)
#define CUDART_NAN_BF16 __ushort_as_bfloat16((unsigned short)0x7fffU)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16((unsigned short)0x8000U)
#define CUDART_ONE_BF16 __ushort_as_bfloat16((unsigned short)0x3f80U)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16((unsigned short)0x0000U)

#ifdef __cplusplus
extern "C++" {
#define __Scalar __nv_bfloat16
#define __Pair __nv_bfloat162
#define __ScalarRaw __nv_bfloat16_raw
#define __PairRaw __nv_bfloat162_raw
#define __Sibling __half
#define __CROSSWARP_NAMED(before, after) before##bfloat16##after
#define __CROSSWARP_CODED(before, after) __crosswarp_##before##bf16##after
#define __CROSSWARP_ONE 0x3f80
#define __CROSSWARP_INFINITY 0x7f80
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __CROSSWARP_CONVERSIONS
#ifndef __CUDA_BF16_DISABLE_IMPLICIT_INTEGER_CONVERTS_FOR_HOST_COMPILERS__
#define __CROSSWARP_HOST_INTEGER_CONVERSIONS
#endif
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __CROSSWARP_SCALAR_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __CROSSWARP_PAIR_OPERATORS
#endif
#include "crosswarp/math/float16.inc"

__CROSSWARP_FORMAT_INLINE __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 __a) { return __crosswarp_twice(__a); }

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#ifndef __CUDA_NO_HALF_CONVERSIONS__
__CROSSWARP_FORMAT_INLINE __half::__half(__nv_bfloat16 __value) : __x(__float2half(__bfloat162float(__value)).__x) {}
#endif
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
__CROSSWARP_FORMAT_INLINE __nv_bfloat16::__nv_bfloat16(__half __value)
    : __x(__float2bfloat16(__half2float(__value)).__x) {}
#endif
}
#endif

#endif
