// What a texture or surface object points to. The host writes it to device memory, and intrinsics/texture reads it.
#pragma once

enum { __CROSSWARP_MAX_LEVELS = 18 };

struct __crosswarp_texel_format {
  unsigned char channels, channel_size, is_float, is_signed;
  unsigned char is_normalized; // Integers are read as floats in [0, 1] or [-1, 1].
  unsigned char is_srgb;
};

// One level of a mipmap, or the whole of any other resource. Layers and the faces of cubes count along z.
struct __crosswarp_image {
  unsigned long long address, pitch;
  int size[3];
};

struct __crosswarp_texture {
  unsigned plain_format; // __CROSSWARP_PLAIN_FORMAT if texels are read with no conversion, else 0.
  unsigned normalized_coordinates, linear, linear_between_levels, level_count;
  unsigned address_modes[3]; // cudaTextureAddressMode
  unsigned border[4];        // The bits of each channel.
  float level_bias, min_level, max_level;
  struct __crosswarp_texel_format format;
  struct __crosswarp_image levels[__CROSSWARP_MAX_LEVELS];
};

#define __CROSSWARP_PLAIN_FORMAT(channels, channel_size, is_signed)                                                    \
  ((unsigned)(channels) | (unsigned)(channel_size) << 4 | (unsigned)((is_signed) && (channel_size) < 4) << 8)

// The bits of four channels, each an integer widened to 32 bits or a float, and four coordinates.
typedef unsigned __crosswarp_texel __attribute__((vector_size(16)));
typedef float __crosswarp_point __attribute__((vector_size(16)));

// A texture's shape is its number of dimensions, or this.
enum { __CROSSWARP_CUBE = 4 };
