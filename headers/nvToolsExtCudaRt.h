// The place of this header before NVTX 3.
#pragma once
#include <nvtx3/nvToolsExtCudaRt.h>
