// Some programs name this half of NVIDIA's cuda_bf16.h.
#pragma once

#include "cuda_bf16.h"
