// CUDA's 6-bit float types, each in a byte, for the device and for any host compiler.
#ifndef __CUDA_FP6_H__
#define __CUDA_FP6_H__
#define __CUDA_FP6_TYPES_EXIST__

#include "cuda_fp8.h"

typedef __nv_fp8_storage_t __nv_fp6_storage_t;
typedef __nv_fp8x2_storage_t __nv_fp6x2_storage_t;
typedef __nv_fp8x4_storage_t __nv_fp6x4_storage_t;

typedef enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 } __nv_fp6_interpretation_t;

#ifdef __cplusplus
extern "C++" {
#include "crosswarp/math/finite_formats.h"

typedef __crosswarp_finite_format<2, 3> __crosswarp_e2m3;
typedef __crosswarp_finite_format<3, 2> __crosswarp_e3m2;

__CROSSWARP_FINITE_CONVERSIONS(fp6, __NV_E2M3, __crosswarp_e2m3, __crosswarp_e3m2)
__CROSSWARP_TINY_CLASSES(fp6, e2m3, __crosswarp_e2m3)
__CROSSWARP_TINY_CLASSES(fp6, e3m2, __crosswarp_e3m2)
}
#endif

#endif
