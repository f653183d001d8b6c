// NCCL for C and C++, inline over AMD's RCCL, which is loaded at the first call that needs it.
#ifndef NCCL_H_
#define NCCL_H_
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cuda_runtime.h>

// A program may include this header inside extern "C".
#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/libraries/nccl/functions.h>
#ifdef __cplusplus
}
#endif

#endif
