// NVTX's names for the objects of the driver API, which no tool hears.
#pragma once
#include <cuda.h>
#include <nvtx3/nvToolsExt.h>

#define NVTX_RESOURCE_CLASS_CUDA 4

typedef enum nvtxResourceCUDAType_t {
  NVTX_RESOURCE_TYPE_CUDA_DEVICE = NVTX_RESOURCE_MAKE_TYPE(CUDA, 1),
  NVTX_RESOURCE_TYPE_CUDA_CONTEXT,
  NVTX_RESOURCE_TYPE_CUDA_STREAM,
  NVTX_RESOURCE_TYPE_CUDA_EVENT
} nvtxResourceCUDAType_t;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
__CROSSWARP_UNHEARD_TEXT(void, NameCuDevice, , CUdevice device, )
__CROSSWARP_UNHEARD_TEXT(void, NameCuContext, , CUcontext context, )
__CROSSWARP_UNHEARD_TEXT(void, NameCuStream, , CUstream stream, )
__CROSSWARP_UNHEARD_TEXT(void, NameCuEvent, , CUevent event, )
#pragma GCC diagnostic pop

#define nvtxNameCuDevice __CROSSWARP_NVTX_TEXT(nvtxNameCuDevice)
#define nvtxNameCuContext __CROSSWARP_NVTX_TEXT(nvtxNameCuContext)
#define nvtxNameCuStream __CROSSWARP_NVTX_TEXT(nvtxNameCuStream)
#define nvtxNameCuEvent __CROSSWARP_NVTX_TEXT(nvtxNameCuEvent)
