// cuBLAS's legacy API, which has no handles.
#ifndef CUBLAS_H_
#define CUBLAS_H_
#ifdef CUBLAS_API_H_
#error "cublas.h and cublas_v2.h give the same names to other functions; include only one of them"
#endif
#include <cublas_api.h>
#include <cuda_runtime.h>

#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/libraries/blas/legacy.h>
#ifdef __cplusplus
}
#endif

#endif
