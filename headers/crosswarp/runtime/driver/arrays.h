// The driver's forms of arrays, textures and surfaces.
#pragma once
#include <crosswarp/runtime/driver/memory.h>

// A format that is not a plain integer or float comes out as one that no array accepts.
__CROSSWARP_API struct cudaChannelFormatDesc __crosswarp_runtime_format(CUarray_format format, unsigned channels) {
  const int width = (int)format % 8, is_signed = format >= CU_AD_FORMAT_SIGNED_INT8;
  if (channels > 4 || !channels) return __crosswarp_uniform_format(0, 0, cudaChannelFormatKindNone);
  if (format == CU_AD_FORMAT_HALF || format == CU_AD_FORMAT_FLOAT)
    return __crosswarp_uniform_format((int)format, (int)channels, cudaChannelFormatKindFloat);
  if (format > CU_AD_FORMAT_SIGNED_INT32) return __crosswarp_uniform_format(0, 0, cudaChannelFormatKindNV12);
  return __crosswarp_uniform_format((is_signed ? 8 : 4) << width, (int)channels,
                                    is_signed ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned);
}

__CROSSWARP_API cudaError_t __crosswarp_create_array(CUarray *array, CUmipmappedArray *mipmap,
                                                     const CUDA_ARRAY3D_DESCRIPTOR *shape, unsigned levels) {
  if (!shape) return __crosswarp_invalid();
  const struct cudaChannelFormatDesc format = __crosswarp_runtime_format(shape->Format, shape->NumChannels);
  const struct cudaExtent extent = {shape->Width, shape->Height, shape->Depth};
  return mipmap ? cudaMallocMipmappedArray((cudaMipmappedArray_t *)mipmap, &format, extent, levels, shape->Flags)
                : cudaMalloc3DArray((cudaArray_t *)array, &format, extent, shape->Flags);
}

__CROSSWARP_API cudaError_t __crosswarp_create_flat_array(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *flat) {
  if (!flat) return __crosswarp_invalid();
  const CUDA_ARRAY3D_DESCRIPTOR shape = {flat->Width, flat->Height, 0, flat->Format, flat->NumChannels, 0};
  return __crosswarp_create_array(array, NULL, &shape, 0);
}

__CROSSWARP_API cudaError_t __crosswarp_array_shape(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray handle) {
  struct __crosswarp_texel_format texel;
  cudaArray_const_t array = (cudaArray_t)handle;
  cudaError_t error = __crosswarp_check_handle(__CROSSWARP_ARRAY, array);
  if (!error) error = __crosswarp_read_format(&texel, &array->format);
  if (error) return __crosswarp_fail(error);
  const int integer =
      (texel.is_signed ? CU_AD_FORMAT_SIGNED_INT8 : CU_AD_FORMAT_UNSIGNED_INT8) + texel.channel_size / 2;
  const CUDA_ARRAY3D_DESCRIPTOR found = {
      array->extent.width, array->extent.height,
      array->extent.depth, (CUarray_format)(texel.is_float ? array->format.x : integer),
      texel.channels,      array->flags};
  return __crosswarp_give(shape, &found, sizeof found);
}

__CROSSWARP_API cudaError_t __crosswarp_flat_array_shape(CUDA_ARRAY_DESCRIPTOR *flat, CUarray array) {
  CUDA_ARRAY3D_DESCRIPTOR shape;
  cudaError_t error = __crosswarp_array_shape(&shape, array);
  if (error) return error;
  const CUDA_ARRAY_DESCRIPTOR found = {shape.Width, shape.Height, shape.Format, shape.NumChannels};
  return __crosswarp_give(flat, &found, sizeof found);
}

__CROSSWARP_API struct cudaResourceDesc __crosswarp_runtime_resource(const CUDA_RESOURCE_DESC *resource) {
  struct cudaResourceDesc same;
  __CROSSWARP_CLEAR(same);
  same.resType = (enum cudaResourceType)resource->resType;
  if (resource->resType == CU_RESOURCE_TYPE_LINEAR) {
    same.res.linear.devPtr = __crosswarp_at(resource->res.linear.devPtr);
    same.res.linear.desc = __crosswarp_runtime_format(resource->res.linear.format, resource->res.linear.numChannels);
    same.res.linear.sizeInBytes = resource->res.linear.sizeInBytes;
  } else if (resource->resType == CU_RESOURCE_TYPE_PITCH2D) {
    same.res.pitch2D.devPtr = __crosswarp_at(resource->res.pitch2D.devPtr);
    same.res.pitch2D.desc = __crosswarp_runtime_format(resource->res.pitch2D.format, resource->res.pitch2D.numChannels);
    same.res.pitch2D.width = resource->res.pitch2D.width;
    same.res.pitch2D.height = resource->res.pitch2D.height;
    same.res.pitch2D.pitchInBytes = resource->res.pitch2D.pitchInBytes;
  } else {
    __builtin_memcpy(&same.res, &resource->res, sizeof(CUarray));
  }
  return same;
}

// The driver reads integers as normalized floats unless told otherwise, or unless they have 32 bits.
__CROSSWARP_API cudaError_t __crosswarp_create_texture(CUtexObject *object, const CUDA_RESOURCE_DESC *resource,
                                                       const CUDA_TEXTURE_DESC *sampling,
                                                       const CUDA_RESOURCE_VIEW_DESC *view) {
  struct __crosswarp_texture texture;
  struct cudaTextureDesc same;
  cudaArray_const_t array = NULL;
  if (!resource || !sampling) return __crosswarp_invalid();
  const struct cudaResourceDesc memory = __crosswarp_runtime_resource(resource);
  cudaError_t error = __crosswarp_read_resource(&texture, &array, &memory);
  if (!error && view) error = __crosswarp_apply_view(&texture, array, (const struct cudaResourceViewDesc *)view);
  if (error) return __crosswarp_fail(error);
  __CROSSWARP_CLEAR(same);
  __builtin_memcpy(same.addressMode, sampling->addressMode, sizeof same.addressMode);
  __builtin_memcpy(same.borderColor, sampling->borderColor, sizeof same.borderColor);
  same.filterMode = (enum cudaTextureFilterMode)sampling->filterMode;
  if (!(sampling->flags & CU_TRSF_READ_AS_INTEGER) && texture.format.channel_size < 4)
    same.readMode = cudaReadModeNormalizedFloat;
  same.normalizedCoords = (sampling->flags & CU_TRSF_NORMALIZED_COORDINATES) != 0;
  same.sRGB = (sampling->flags & CU_TRSF_SRGB) != 0;
  same.seamlessCubemap = (sampling->flags & CU_TRSF_SEAMLESS_CUBEMAP) != 0;
  same.maxAnisotropy = sampling->maxAnisotropy;
  same.mipmapFilterMode = (enum cudaTextureFilterMode)sampling->mipmapFilterMode;
  same.mipmapLevelBias = sampling->mipmapLevelBias;
  same.minMipmapLevelClamp = sampling->minMipmapLevelClamp;
  same.maxMipmapLevelClamp = sampling->maxMipmapLevelClamp;
  return cudaCreateTextureObject(object, &memory, &same, (const struct cudaResourceViewDesc *)view);
}

__CROSSWARP_API cudaError_t __crosswarp_create_surface(CUsurfObject *object, const CUDA_RESOURCE_DESC *resource) {
  if (!resource) return __crosswarp_invalid();
  const struct cudaResourceDesc memory = __crosswarp_runtime_resource(resource);
  return cudaCreateSurfaceObject(object, &memory);
}
