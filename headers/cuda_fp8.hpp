// Some programs name this half of NVIDIA's cuda_fp8.h.
#pragma once

#include "cuda_fp8.h"
