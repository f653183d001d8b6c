// Turns a stored texel into the integers or floats that a read returns.
#include "intrinsics/texture/texel.h"

float __ocml_powr_f32(float base, float exponent);

static float from_srgb(float value) {
  return value <= 0.04045F ? value / 12.92F : __ocml_powr_f32((value + 0.055F) / 1.055F, 2.4F);
}

Texel __crosswarp_texture_convert(Texture *texture, unsigned long long row, int x) {
  const struct __crosswarp_texel_format format = texture->format;
  Texel texel = load_channels(row, x, format.channels, format.channel_size, format.is_signed);
  if (format.is_float && format.channel_size == 2) {
    Point values;
    for (int i = 0; i < 4; i++) values[i] = (float)__builtin_bit_cast(_Float16, (unsigned short)texel[i]);
    return (Texel)values;
  }
  if (!format.is_normalized) return texel;
  // The most negative integer is -1 too.
  const float largest = (float)((1 << (8 * format.channel_size - format.is_signed)) - 1);
  Point values;
  for (int i = 0; i < 4; i++) values[i] = __builtin_fmaxf((float)(int)texel[i] / largest, -1);
#pragma nounroll
  for (int i = 0; format.is_srgb && i < 3; i++) values[i] = from_srgb(values[i]);
  return (Texel)values;
}
