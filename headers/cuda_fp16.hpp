// Some programs name this half of NVIDIA's cuda_fp16.h.
#pragma once

#include "cuda_fp16.h"
