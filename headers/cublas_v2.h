// cuBLAS. cublas_api.h gives each function both of its names, such as cublasSgemm and cublasSgemm_v2.
#ifndef CUBLAS_V2_H_
#define CUBLAS_V2_H_
#include <cublas_api.h>
#endif
