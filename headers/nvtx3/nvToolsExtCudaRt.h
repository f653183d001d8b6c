// NVTX's names for the objects of the runtime API, which no tool hears.
#pragma once
#include <driver_types.h>
#include <nvtx3/nvToolsExt.h>

#define NVTX_RESOURCE_CLASS_CUDART 5

typedef enum nvtxResourceCUDARTType_t {
  NVTX_RESOURCE_TYPE_CUDART_DEVICE = NVTX_RESOURCE_MAKE_TYPE(CUDART, 0),
  NVTX_RESOURCE_TYPE_CUDART_STREAM,
  NVTX_RESOURCE_TYPE_CUDART_EVENT
} nvtxResourceCUDARTType_t;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
__CROSSWARP_UNHEARD_TEXT(void, NameCudaDevice, , int device, )
__CROSSWARP_UNHEARD_TEXT(void, NameCudaStream, , cudaStream_t stream, )
__CROSSWARP_UNHEARD_TEXT(void, NameCudaEvent, , cudaEvent_t event, )
#pragma GCC diagnostic pop

#define nvtxNameCudaDevice __CROSSWARP_NVTX_TEXT(nvtxNameCudaDevice)
#define nvtxNameCudaStream __CROSSWARP_NVTX_TEXT(nvtxNameCudaStream)
#define nvtxNameCudaEvent __CROSSWARP_NVTX_TEXT(nvtxNameCudaEvent)
