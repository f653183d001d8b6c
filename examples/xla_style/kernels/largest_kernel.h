#pragma once
#include "third_party/gpus/cuda/include/cuda_runtime_api.h"

cudaError_t launch_largest(const float *values, int count, float *largest);
