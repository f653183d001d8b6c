// CUDA's 4-bit float types, two to a byte, for the device and for any host compiler.
#ifndef __CUDA_FP4_H__
#define __CUDA_FP4_H__
#define __CUDA_FP4_TYPES_EXIST__

#include "cuda_fp6.h"

typedef __nv_fp8_storage_t __nv_fp4_storage_t;
typedef __nv_fp8_storage_t __nv_fp4x2_storage_t;
typedef __nv_fp8x2_storage_t __nv_fp4x4_storage_t;

typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;

#ifdef __cplusplus
extern "C++" {
struct __crosswarp_e2m1 : __crosswarp_finite_format<2, 1> {
  typedef __nv_fp4x2_storage_t __Two;
  typedef __nv_fp4x4_storage_t __Four;
};

__CROSSWARP_FINITE_CONVERSIONS(fp4, __NV_E2M1, __crosswarp_e2m1, __crosswarp_e2m1)
__CROSSWARP_TINY_CLASSES(fp4, e2m1, __crosswarp_e2m1)
}
#endif

#endif
