// NVTX's names for the objects of the runtime API, which no tool hears.
#pragma once
#include <driver_types.h>
#include <nvtx3/nvToolsExt.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
__CROSSWARP_UNHEARD_TEXT(void, NameCudaDevice, , int device, )
__CROSSWARP_UNHEARD_TEXT(void, NameCudaStream, , cudaStream_t stream, )
__CROSSWARP_UNHEARD_TEXT(void, NameCudaEvent, , cudaEvent_t event, )
#pragma GCC diagnostic pop
