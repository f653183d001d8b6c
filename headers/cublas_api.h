// cuBLAS for C and C++, inline over AMD's hipBLAS, which is loaded when a handle is made.
#ifndef CUBLAS_API_H_
#define CUBLAS_API_H_
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime_api.h>

#define CUBLASAPI
#define CUBLASWINAPI

// A program may include this header inside extern "C".
#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/libraries/blas/handle.h>
#include <crosswarp/libraries/blas/routines.h>
#include <crosswarp/libraries/blas/transfers.h>
#include <crosswarp/libraries/blas/unsupported.h>
#ifndef CUBLAS_H_
#include <crosswarp/libraries/blas/composed.h>
#include <crosswarp/libraries/blas/mixed_gemm.h>
#endif
#ifdef __cplusplus
}
#endif

#endif
