#pragma once
#include "third_party/gpus/cuda/include/cuda_runtime_api.h"

cudaError_t launch_softmax(float *values, int count, const float *largest);
