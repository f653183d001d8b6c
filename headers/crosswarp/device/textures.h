// Reading textures and surfaces in a kernel. intrinsics/texture does the work.
#pragma once
#include <channel_descriptor.h>
#include <crosswarp/runtime/layouts/texture_layout.h>

extern "C" {
__device__ __attribute__((pure)) __crosswarp_texel __crosswarp_texture_fetch(cudaTextureObject_t, unsigned format,
                                                                             int index);
__device__ __attribute__((pure)) __crosswarp_texel __crosswarp_texture_sample(cudaTextureObject_t, unsigned format,
                                                                              int shape, float x, float y, float z,
                                                                              int layer, float level);
__device__ __attribute__((pure)) __crosswarp_texel __crosswarp_texture_gather(cudaTextureObject_t, float x, float y,
                                                                              int channel);
__device__ __attribute__((pure)) float __crosswarp_texture_level(cudaTextureObject_t, int shape, __crosswarp_point at,
                                                                 __crosswarp_point dx, __crosswarp_point dy);
__device__ void *__crosswarp_surface_address(cudaSurfaceObject_t, int x, int y, int z, int size, int mode);
}

// How a type holds the channels of a texel.
template <class T> struct __crosswarp_texel_of {
  typedef typename __crosswarp_channel<T>::type Channel;
  static const cudaChannelFormatKind kind = __crosswarp_channel_kind<Channel>::kind;
  static const int channels = sizeof(T) / sizeof(Channel); // NOLINT(bugprone-sizeof-expression)
  static const unsigned format =
      __CROSSWARP_PLAIN_FORMAT(channels, sizeof(Channel), kind == cudaChannelFormatKindSigned);
  static_assert(kind != cudaChannelFormatKindNone && channels != 3,
                "a texture is read as char, short, int or float, or as a vector of two or four of them");

  __CROSSWARP_DEVICE T from(__crosswarp_texel bits) {
    Channel values[channels];
    for (int i = 0; i < channels; i++) {
      const unsigned channel = bits[i];
      __builtin_memcpy(&values[i], &channel, sizeof(Channel));
    }
    return __builtin_bit_cast(T, values);
  }
};

// Every read has two forms: one returns its value, and one stores it through a pointer.
#define __CROSSWARP_TEXTURE_READ(name, parameters, arguments, texel)                                                   \
  template <class T> __CROSSWARP_DEVICE T name(cudaTextureObject_t texture, __CROSSWARP_LIST parameters) {             \
    return __crosswarp_texel_of<T>::from(texel);                                                                       \
  }                                                                                                                    \
  template <class T> __CROSSWARP_DEVICE void name(T *out, cudaTextureObject_t texture, __CROSSWARP_LIST parameters) {  \
    *out = name<T>(texture, __CROSSWARP_LIST arguments);                                                               \
  }

#define __CROSSWARP_SAMPLE(shape, x, y, z, layer, level)                                                               \
  __crosswarp_texture_sample(texture, __crosswarp_texel_of<T>::format, shape, x, y, z, layer, level)

// A row gives a read of the finest level, of a given level (Lod), and of the level that two gradients select (Grad).
#define __CROSSWARP_TEXTURE_READS(name, shape, Gradient, parameters, arguments, x, y, z, layer)                        \
  __CROSSWARP_TEXTURE_READ(name, parameters, arguments, __CROSSWARP_SAMPLE(shape, x, y, z, layer, 0))                  \
  __CROSSWARP_TEXTURE_READ(name##Lod, (__CROSSWARP_LIST parameters, float level), (__CROSSWARP_LIST arguments, level), \
                           __CROSSWARP_SAMPLE(shape, x, y, z, layer, level))                                           \
  __CROSSWARP_TEXTURE_READ(                                                                                            \
      name##Grad, (__CROSSWARP_LIST parameters, Gradient dx, Gradient dy), (__CROSSWARP_LIST arguments, dx, dy),       \
      __CROSSWARP_SAMPLE(shape, x, y, z, layer,                                                                        \
                         __crosswarp_texture_level(texture, shape, (__crosswarp_point{x, y, z, 0}),                    \
                                                   __crosswarp_gradient(dx), __crosswarp_gradient(dy))))

__CROSSWARP_DEVICE __crosswarp_point __crosswarp_gradient(float d) { return __crosswarp_point{d, 0, 0, 0}; }
__CROSSWARP_DEVICE __crosswarp_point __crosswarp_gradient(float2 d) { return __crosswarp_point{d.x, d.y, 0, 0}; }
__CROSSWARP_DEVICE __crosswarp_point __crosswarp_gradient(float4 d) { return __crosswarp_point{d.x, d.y, d.z, 0}; }

// clang-format off
__CROSSWARP_TEXTURE_READ(tex1Dfetch, (int x), (x), __crosswarp_texture_fetch(texture, __crosswarp_texel_of<T>::format, x))
__CROSSWARP_TEXTURE_READ(tex2Dgather, (float x, float y, int channel = 0), (x, y, channel),
                         __crosswarp_texture_gather(texture, x, y, channel))
__CROSSWARP_TEXTURE_READS(tex1D, 1, float, (float x), (x), x, 0, 0, 0)
__CROSSWARP_TEXTURE_READS(tex2D, 2, float2, (float x, float y), (x, y), x, y, 0, 0)
__CROSSWARP_TEXTURE_READS(tex3D, 3, float4, (float x, float y, float z), (x, y, z), x, y, z, 0)
__CROSSWARP_TEXTURE_READS(tex1DLayered, 1, float, (float x, int layer), (x, layer), x, 0, 0, layer)
__CROSSWARP_TEXTURE_READS(tex2DLayered, 2, float2, (float x, float y, int layer), (x, y, layer), x, y, 0, layer)
__CROSSWARP_TEXTURE_READS(texCubemap, __CROSSWARP_CUBE, float4, (float x, float y, float z), (x, y, z), x, y, z, 0)
__CROSSWARP_TEXTURE_READS(texCubemapLayered, __CROSSWARP_CUBE, float4, (float x, float y, float z, int layer),
                          (x, y, z, layer), x, y, z, layer)
// clang-format on

// A row gives the reads and the write of one shape of surface. x counts bytes.
#define __CROSSWARP_SURFACE_ACCESS(name, parameters, arguments, y, z)                                                  \
  template <class T>                                                                                                   \
  __CROSSWARP_DEVICE T name##read(cudaSurfaceObject_t surface, __CROSSWARP_LIST parameters,                            \
                                  cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                               \
    const T *address = (const T *)__crosswarp_surface_address(surface, x, y, z, sizeof(T), mode);                      \
    return address ? *address : T();                                                                                   \
  }                                                                                                                    \
  template <class T>                                                                                                   \
  __CROSSWARP_DEVICE void name##read(T *out, cudaSurfaceObject_t surface, __CROSSWARP_LIST parameters,                 \
                                     cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                            \
    *out = name##read<T>(surface, __CROSSWARP_LIST arguments, mode);                                                   \
  }                                                                                                                    \
  template <class T>                                                                                                   \
  __CROSSWARP_DEVICE void name##write(T value, cudaSurfaceObject_t surface, __CROSSWARP_LIST parameters,               \
                                      cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                           \
    T *address = (T *)__crosswarp_surface_address(surface, x, y, z, sizeof(T), mode);                                  \
    if (address) *address = value;                                                                                     \
  }

__CROSSWARP_SURFACE_ACCESS(surf1D, (int x), (x), 0, 0)
__CROSSWARP_SURFACE_ACCESS(surf2D, (int x, int y), (x, y), y, 0)
__CROSSWARP_SURFACE_ACCESS(surf3D, (int x, int y, int z), (x, y, z), y, z)
__CROSSWARP_SURFACE_ACCESS(surf1DLayered, (int x, int layer), (x, layer), 0, layer)
__CROSSWARP_SURFACE_ACCESS(surf2DLayered, (int x, int y, int layer), (x, y, layer), y, layer)
__CROSSWARP_SURFACE_ACCESS(surfCubemap, (int x, int y, int face), (x, y, face), y, face)
__CROSSWARP_SURFACE_ACCESS(surfCubemapLayered, (int x, int y, int face), (x, y, face), y, face)

#undef __CROSSWARP_TEXTURE_READ
#undef __CROSSWARP_TEXTURE_READS
#undef __CROSSWARP_SAMPLE
#undef __CROSSWARP_SURFACE_ACCESS
