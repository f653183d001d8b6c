// cuBLAS. cublas_api.h gives each function both of its names, such as cublasSgemm and cublasSgemm_v2.
#ifndef CUBLAS_V2_H_
#define CUBLAS_V2_H_
#ifdef CUBLAS_H_
#error "cublas.h and cublas_v2.h give the same names to other functions; include only one of them"
#endif
#include <cublas_api.h>
#endif
