// An old name for CUDA's math, which every .cu file has without asking.
#pragma once

#include "cuda_runtime.h"
#include <math.h>
