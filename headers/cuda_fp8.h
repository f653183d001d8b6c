// CUDA's 8-bit float types, for the device and for any host compiler. The encodings are NVIDIA's on every GPU.
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include "cuda_bf16.h"
#include "device_types.h"
#ifndef __CUDACC_RTC__
#include <assert.h> // Programs rely on the toolkit's header including it.
#endif

// NVIDIA's header leaves this defined, and TensorRT-LLM's code uses it.
#ifndef __CUDA_ALIGN__
#define __CUDA_ALIGN__(bytes) __attribute__((aligned(bytes)))
#endif

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned int __nv_fp8x4_storage_t;

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus
extern "C++" {
#include "crosswarp/math/fp8_conversions.h"
#include "crosswarp/math/tiny_types.h"
}
#endif

#endif
