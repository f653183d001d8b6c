// Reading one texel of a texture, in any format.
#pragma once
#include "headers/crosswarp/runtime/layouts/texture_layout.h"

#define INLINE static inline __attribute__((always_inline))
#define GLOBAL __attribute__((address_space(1)))
// No kernel changes a description, so scalar loads can fetch it when all lanes use one texture.
#define CONSTANT __attribute__((address_space(4)))

typedef const CONSTANT struct __crosswarp_texture Texture;
typedef const CONSTANT struct __crosswarp_image Image;
typedef __crosswarp_texel Texel;
typedef __crosswarp_point Point;

INLINE Texture *texture_of(unsigned long long object) { return (Texture *)object; }

INLINE unsigned long long row_address(Image *image, int y, int z) {
  return image->address + ((unsigned)z * (unsigned)image->size[1] + (unsigned)y) * image->pitch;
}

INLINE int clamp(int value, int last) { return __builtin_elementwise_max(__builtin_elementwise_min(value, last), 0); }

INLINE Texel load_channels(unsigned long long row, int x, unsigned channels, unsigned size, int is_signed) {
  const GLOBAL unsigned char *at =
      (const GLOBAL unsigned char *)row + (unsigned long long)(unsigned)x * channels * size;
  Texel texel = {0, 0, 0, 0};
#pragma unroll
  for (unsigned i = 0; i < 4; i++) {
    if (i >= channels) break;
    unsigned bits = at[i];
    if (size == 2) bits = ((const GLOBAL unsigned short *)at)[i];
    if (size == 4) bits = ((const GLOBAL unsigned *)at)[i];
    texel[i] = is_signed ? (unsigned)((int)(bits << (32 - 8 * size)) >> (32 - 8 * size)) : bits;
  }
  return texel;
}

Texel __crosswarp_texture_convert(Texture *texture, unsigned long long row, int x);

// `format` is a constant, that of the type being read. Most textures have it, and then this is one load.
INLINE Texel load_texel(Texture *texture, unsigned format, unsigned long long row, int x) {
  if (format && texture->plain_format == format) return load_channels(row, x, format & 15, format >> 4 & 15, 0);
  return __crosswarp_texture_convert(texture, row, x);
}
