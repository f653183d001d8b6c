// The handle of cuSOLVER's dense solvers, which PyTorch's headers name in every CUDA file. It has no function.
#ifndef CUSOLVERDN_H_
#define CUSOLVERDN_H_
#include <cublas_v2.h>
#include <cusolver_common.h>

typedef struct cusolverDnContext *cusolverDnHandle_t;

#endif
