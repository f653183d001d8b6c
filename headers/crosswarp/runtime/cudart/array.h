// CUDA arrays. Each is plain device memory, row after row with no padding, because textures are sampled in software.
#pragma once
#include <crosswarp/runtime/cudart/memory.h>
#include <crosswarp/runtime/cudart/properties.h>
#include <crosswarp/runtime/layouts/texture_layout.h>
#include <crosswarp/runtime/types/resource.h>

struct cudaArray {
  void *data;
  struct cudaChannelFormatDesc format;
  struct cudaExtent extent; // As given: a height or depth of 0 stands for a dimension that the array lacks.
  size_t element_size, rows, slices;
  unsigned flags;
  int is_level; // A level of a mipmap is freed with the mipmap.
};

struct cudaMipmappedArray {
  unsigned level_count;
  cudaArray_t levels[__CROSSWARP_MAX_LEVELS];
};

__CROSSWARP_API struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                                   enum cudaChannelFormatKind kind) {
  const struct cudaChannelFormatDesc format = {x, y, z, w, kind};
  return format;
}

__CROSSWARP_API struct cudaChannelFormatDesc __crosswarp_uniform_format(int bits, int channels,
                                                                        enum cudaChannelFormatKind kind) {
  return cudaCreateChannelDesc(bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0, kind);
}

// A texel has one, two or four channels of one width. Planar and block-compressed formats are not supported.
__CROSSWARP_API cudaError_t __crosswarp_read_format(struct __crosswarp_texel_format *texel,
                                                    const struct cudaChannelFormatDesc *format) {
  const int bits = format->x, channels = format->w ? 4 : 1 + (format->y != 0);
  const int normalized = (int)format->f - cudaChannelFormatKindUnsignedNormalized8X1;
  const struct cudaChannelFormatDesc uniform = __crosswarp_uniform_format(bits, channels, format->f);
  if (format->f == cudaChannelFormatKindNV12 || format->f > cudaChannelFormatKindSignedNormalized16X4)
    return cudaErrorNotSupported;
  if ((bits != 8 && bits != 16 && bits != 32) || __builtin_memcmp(format, &uniform, sizeof uniform) != 0 ||
      format->f == cudaChannelFormatKindNone || (format->f == cudaChannelFormatKindFloat && bits == 8))
    return cudaErrorInvalidChannelDescriptor;
  // The normalized kinds count through channels, then widths, then signs.
  if (normalized >= 0 && (channels != 1 << normalized % 3 || bits != 8 << normalized / 3 % 2))
    return cudaErrorInvalidChannelDescriptor;
  texel->channels = (unsigned char)channels;
  texel->channel_size = (unsigned char)(bits / 8);
  texel->is_float = format->f == cudaChannelFormatKindFloat;
  texel->is_signed = format->f == cudaChannelFormatKindSigned || normalized >= 6;
  texel->is_normalized = normalized >= 0;
  return cudaSuccess;
}

__CROSSWARP_API int __crosswarp_is_array_shape(struct cudaExtent extent, unsigned flags) {
  const unsigned known = cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap | cudaArrayTextureGather;
  const size_t side = extent.width > extent.height ? extent.width : extent.height;
  if (!extent.width || flags & ~known) return 0;
  if (flags & cudaArrayTextureGather && (!extent.height || extent.depth)) return 0;
  if (flags & cudaArrayCubemap &&
      (extent.width != extent.height || (flags & cudaArrayLayered ? extent.depth % 6 : extent.depth - 6)))
    return 0;
  if (flags & (cudaArrayLayered | cudaArrayCubemap))
    return side <= __CROSSWARP_MAX_LAYERED && extent.depth - 1 < __CROSSWARP_MAX_LAYERS;
  if (extent.depth) return extent.height && side <= __CROSSWARP_MAX_3D && extent.depth <= __CROSSWARP_MAX_3D;
  return extent.width <= __CROSSWARP_MAX_1D && extent.height <= __CROSSWARP_MAX_2D;
}

__CROSSWARP_API cudaError_t __crosswarp_make_array(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                                                   struct cudaExtent extent, unsigned flags) {
  struct __crosswarp_texel_format texel;
  cudaError_t error = array && format ? __crosswarp_read_format(&texel, format) : cudaErrorInvalidValue;
  if (!error && flags & (cudaArraySparse | cudaArrayDeferredMapping)) error = cudaErrorNotSupported;
  if (!error && !__crosswarp_is_array_shape(extent, flags)) error = cudaErrorInvalidValue;
  if (error) return error;
  struct cudaArray made = {NULL,
                           *format,
                           extent,
                           (size_t)texel.channels * texel.channel_size,
                           extent.height ? extent.height : 1,
                           extent.depth ? extent.depth : 1,
                           flags,
                           0};
  error = __crosswarp_allocate(&made.data, made.element_size * extent.width * made.rows * made.slices);
  if (error) return error;
  *array = (cudaArray_t)__crosswarp_remember(__CROSSWARP_ARRAY, NULL, __crosswarp_current_owner(), &made, sizeof made);
  if (!*array) __crosswarp_release(__CROSSWARP_ALLOCATION, made.data);
  return *array ? cudaSuccess : cudaErrorMemoryAllocation;
}

__CROSSWARP_API cudaError_t __crosswarp_free_array(cudaArray_t array) {
  cudaError_t error = __crosswarp_release(__CROSSWARP_ALLOCATION, array->data);
  if (!error) __crosswarp_forget(__CROSSWARP_ARRAY, array);
  return error;
}

__CROSSWARP_API cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                                              struct cudaExtent extent, unsigned int flags __CROSSWARP_DEFAULT(0)) {
  return __crosswarp_result(__crosswarp_make_array(array, format, extent, flags));
}

__CROSSWARP_API cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                                            size_t width, size_t height __CROSSWARP_DEFAULT(0),
                                            unsigned int flags __CROSSWARP_DEFAULT(0)) {
  const struct cudaExtent extent = {width, height, 0};
  return cudaMalloc3DArray(array, format, extent, flags);
}

__CROSSWARP_API cudaError_t cudaFreeArray(cudaArray_t array) {
  if (!array) return cudaSuccess;
  cudaError_t error = __crosswarp_check_handle(__CROSSWARP_ARRAY, array);
  if (!error) error = array->is_level ? cudaErrorInvalidValue : __crosswarp_free_array(array);
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                                             unsigned int *flags, cudaArray_t array) {
  cudaError_t error = __crosswarp_check_handle(__CROSSWARP_ARRAY, array);
  if (error) return __crosswarp_fail(error);
  if (format) *format = array->format;
  if (extent) *extent = array->extent;
  if (flags) *flags = array->flags;
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array) {
  return format ? cudaArrayGetInfo(format, NULL, NULL, (cudaArray_t)(size_t)array) : __crosswarp_invalid();
}

// The number of levels is clamped to those that the extent has. Layers and faces do not shrink.
__CROSSWARP_API cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap,
                                                     const struct cudaChannelFormatDesc *format,
                                                     struct cudaExtent extent, unsigned int levels,
                                                     unsigned int flags __CROSSWARP_DEFAULT(0)) {
  struct cudaMipmappedArray made;
  const int has_layers = (flags & (cudaArrayLayered | cudaArrayCubemap)) != 0;
  cudaError_t error = mipmap ? cudaSuccess : cudaErrorInvalidValue;
  __CROSSWARP_CLEAR(made);
  while (!error && !(error = __crosswarp_make_array(&made.levels[made.level_count], format, extent, flags))) {
    made.levels[made.level_count++]->is_level = 1;
    if (made.level_count >= levels || (extent.width | extent.height | (has_layers ? 0 : extent.depth)) == 1) break;
    if (extent.width > 1) extent.width /= 2;
    if (extent.height > 1) extent.height /= 2;
    if (extent.depth > 1 && !has_layers) extent.depth /= 2;
  }
  if (!error) {
    *mipmap = (cudaMipmappedArray_t)__crosswarp_remember(__CROSSWARP_MIPMAP, NULL, __crosswarp_current_owner(), &made,
                                                         sizeof made);
    if (!*mipmap) error = cudaErrorMemoryAllocation;
  }
  while (error && made.level_count) __crosswarp_free_array(made.levels[--made.level_count]);
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                                                       unsigned int level) {
  cudaError_t error = __crosswarp_check_handle(__CROSSWARP_MIPMAP, mipmap);
  if (error) return __crosswarp_fail(error);
  if (!array || level >= mipmap->level_count) return __crosswarp_invalid();
  *array = mipmap->levels[level];
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
  if (!mipmap) return cudaSuccess;
  cudaError_t error = __crosswarp_check_handle(__CROSSWARP_MIPMAP, mipmap);
  while (!error && mipmap->level_count && !(error = __crosswarp_free_array(mipmap->levels[mipmap->level_count - 1])))
    mipmap->level_count--;
  if (!error) __crosswarp_forget(__CROSSWARP_MIPMAP, mipmap);
  return __crosswarp_result(error);
}
