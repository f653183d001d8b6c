// NVTX's names for the objects of the driver API, which no tool hears.
#pragma once
#include <cuda.h>
#include <nvtx3/nvToolsExt.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
__CROSSWARP_UNHEARD_TEXT(void, NameCuDevice, , CUdevice device, )
__CROSSWARP_UNHEARD_TEXT(void, NameCuContext, , CUcontext context, )
__CROSSWARP_UNHEARD_TEXT(void, NameCuStream, , CUstream stream, )
__CROSSWARP_UNHEARD_TEXT(void, NameCuEvent, , CUevent event, )
#pragma GCC diagnostic pop
