// cuBLASLt for C and C++, inline over AMD's hipBLASLt and hipBLAS, which are loaded when a handle is made.
#pragma once
#include <cublas_api.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/libraries/blas/lt_descriptors.h>
#include <crosswarp/libraries/blas/lt_matmul.h>
#include <crosswarp/libraries/blas/lt_unsupported.h>
#ifdef __cplusplus
}
#endif
