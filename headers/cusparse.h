// cuSPARSE for C and C++, inline over AMD's hipSPARSE and rocSPARSE, which are loaded when a handle is made.
#ifndef CUSPARSE_H_
#define CUSPARSE_H_
#include <cuComplex.h>
#include <cuda_fp16.h>
#include <cuda_runtime_api.h>
#include <stdio.h>

#define CUSPARSEAPI

// A program may include this header inside extern "C".
#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/libraries/sparse/conversions.h>
#include <crosswarp/libraries/sparse/products.h>
#include <crosswarp/libraries/sparse/routines.h>
#include <crosswarp/libraries/sparse/sparse_products.h>
#include <crosswarp/libraries/sparse/triangular.h>
#include <crosswarp/libraries/sparse/unsupported.h>
#ifdef __cplusplus
}
#endif

#endif
