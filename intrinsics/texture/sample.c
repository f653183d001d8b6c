// Texture addressing and filtering, as "Texture Fetching" in the CUDA C++ Programming Guide defines them.
#include "intrinsics/texture/texel.h"

enum { WRAP, CLAMP, MIRROR, BORDER };

// Where a coordinate falls along one axis: two neighbouring texels, -1 for the border, and the weight of the second.
typedef struct {
  int first, second;
  float weight;
} Span;

// Weights have eight fractional bits.
INLINE float quantize(float fraction) { return __builtin_floorf(fraction * 256 + 0.5F) / 256; }

// `index` is at most two texels outside the image.
INLINE int place(int index, int size, unsigned mode) {
  if ((unsigned)index < (unsigned)size) return index;
  if (mode == BORDER) return -1;
  return clamp(mode == WRAP ? index + (index < 0 ? size : -size) : index, size - 1);
}

INLINE Span locate(Texture *texture, float coordinate, int size, int axis, int normalized, int linear) {
  const unsigned mode = texture->address_modes[axis];
  const int repeats = mode == WRAP || mode == MIRROR;
  if (repeats) {
    const float whole = __builtin_floorf(coordinate), fraction = coordinate - whole;
    const int reversed = mode == MIRROR && __builtin_floorf(whole / 2) * 2 != whole;
    coordinate = reversed ? 1 - fraction : fraction;
  }
  if (__builtin_isnan(coordinate)) coordinate = 0;
  if (normalized) coordinate *= (float)size;
  coordinate = __builtin_fminf(__builtin_fmaxf(coordinate, -1), (float)size + 1) - (linear ? 0.5F : 0);
  const float whole = __builtin_floorf(coordinate);
  // A tiny negative coordinate wraps to a fraction that rounds up to 1, but it is still in the last texel.
  if (!linear) return (Span){place((int)whole, size, repeats ? CLAMP : mode), 0, 0};
  return (Span){place((int)whole, size, mode), place((int)whole + 1, size, mode), quantize(coordinate - whole)};
}

INLINE Texel load_or_border(Texture *texture, unsigned format, Image *image, int x, int y, int z) {
  if ((x | y | z) < 0) return (Texel){texture->border[0], texture->border[1], texture->border[2], texture->border[3]};
  return load_texel(texture, format, row_address(image, y, z), x);
}

INLINE Texel sample_level(Texture *texture, unsigned format, Image *image, int dimensions, Point at, int normalized,
                          int layer) {
  const int linear = (int)texture->linear;
  Span spans[3] = {{0, 0, 0}, {0, 0, 0}, {clamp(layer, image->size[2] - 1), 0, 0}};
#pragma unroll
  for (int axis = 0; axis < 3; axis++)
    if (axis < dimensions) spans[axis] = locate(texture, at[axis], image->size[axis], axis, normalized, linear);
  Point sum = {-0.0F, -0.0F, -0.0F, -0.0F};
#pragma nounroll
  for (int corner = 0; corner < 1 << dimensions; corner++) {
    int index[3];
    float weight = 1;
#pragma unroll
    for (int axis = 0; axis < 3; axis++) {
      const int far = axis < dimensions && corner >> axis & 1;
      index[axis] = far ? spans[axis].second : spans[axis].first;
      weight *= far ? spans[axis].weight : 1 - spans[axis].weight;
    }
    if (weight == 0) continue; // The texel may be infinite.
    const Texel texel = load_or_border(texture, format, image, index[0], index[1], index[2]);
    if (!linear) return texel;
    sum = __builtin_elementwise_fma((Point){weight, weight, weight, weight}, (Point)texel, sum);
  }
  return (Texel)sum;
}

// Out of line, because few textures are mipmapped and every read would carry it.
static __attribute__((noinline)) Texel sample_levels(Texture *texture, int dimensions, Point at, int layer,
                                                     float level) {
  level = __builtin_fminf(__builtin_fmaxf(level + texture->level_bias, texture->min_level), texture->max_level);
  level = __builtin_fminf(__builtin_fmaxf(level, 0), (float)(texture->level_count - 1));
  const float finer = __builtin_floorf(texture->linear_between_levels ? level : level + 0.5F);
  const float weight = texture->linear_between_levels ? quantize(level - finer) : 0;
  Point blend = {0, 0, 0, 0};
#pragma nounroll
  for (int step = 0; step < 2; step++) {
    const Texel texel = sample_level(texture, 0, &texture->levels[(int)finer + step], dimensions, at, 1, layer);
    if (weight == 0) return texel;
    blend += (Point)texel * (step ? weight : 1 - weight);
  }
  return (Texel)blend;
}

// Gives the face of the cube that a direction points to, and the place on it in [0, 1].
INLINE int project(Point *at) {
  const float x = (*at)[0], y = (*at)[1], z = (*at)[2];
  const Point size = __builtin_elementwise_abs(*at);
  int face = 4 + (z < 0);
  float s = z < 0 ? -x : x, t = -y, major = size[2];
  if (size[0] > size[1] && size[0] > size[2]) {
    face = x < 0, s = x < 0 ? z : -z, major = size[0];
  } else if (size[1] > size[2]) {
    face = 2 + (y < 0), s = x, t = y < 0 ? -z : z, major = size[1];
  }
  *at = (Point){(s / major + 1) / 2, (t / major + 1) / 2, 0, 0};
  return face;
}

__attribute__((always_inline)) Texel __crosswarp_texture_sample(unsigned long long object, unsigned format, int shape,
                                                                float x, float y, float z, int layer, float level) {
  Texture *texture = texture_of(object);
  const int cube = shape == __CROSSWARP_CUBE, dimensions = cube ? 2 : shape;
  const int normalized = cube || texture->normalized_coordinates;
  Point at = {x, y, z, 0};
  if (cube) layer = clamp(layer, texture->levels[0].size[2] / 6 - 1) * 6 + project(&at);
  // Most textures have one level, whose description all lanes then share.
  if (texture->level_count == 1)
    return sample_level(texture, format, texture->levels, dimensions, at, normalized, layer);
  return sample_levels(texture, dimensions, at, layer, level);
}

// The level at which the longer of two steps covers one texel.
float __crosswarp_texture_level(unsigned long long object, int shape, Point at, Point dx, Point dy) {
  Image *image = texture_of(object)->levels;
  Point scale = {(float)image->size[0], (float)image->size[1], (float)image->size[2], 0};
  if (shape == __CROSSWARP_CUBE) {
    // On a face, a step counts for what it moves the projection: the derivative of `at / major`.
    const Point size = __builtin_elementwise_abs(at);
    int axis = size[1] > size[2] ? 1 : 2;
    if (size[0] > size[1] && size[0] > size[2]) axis = 0;
    dx -= at * (dx[axis] / at[axis]);
    dy -= at * (dy[axis] / at[axis]);
    scale = (Point){1, 1, 1, 0} * (scale[0] / (2 * size[axis]));
  }
  dx *= scale, dy *= scale;
  dx *= dx, dy *= dy;
  return __builtin_amdgcn_logf(__builtin_fmaxf(dx[0] + dx[1] + dx[2], dy[0] + dy[1] + dy[2])) / 2;
}

// One channel of the four texels that linear filtering would blend, anticlockwise from the one at the next row.
Texel __crosswarp_texture_gather(unsigned long long object, float x, float y, int channel) {
  Texture *texture = texture_of(object);
  Image *image = texture->levels;
  const int normalized = (int)texture->normalized_coordinates;
  const Span across = locate(texture, x, image->size[0], 0, normalized, 1);
  const Span down = locate(texture, y, image->size[1], 1, normalized, 1);
  Texel gathered = {0, 0, 0, 0};
#pragma nounroll
  for (int i = 0; i < 4; i++) {
    const int column = i == 1 || i == 2 ? across.second : across.first, row = i < 2 ? down.second : down.first;
    gathered[i] = load_or_border(texture, 0, image, column, row, 0)[channel & 3];
  }
  return gathered;
}

__attribute__((always_inline)) Texel __crosswarp_texture_fetch(unsigned long long object, unsigned format, int index) {
  Texture *texture = texture_of(object);
  if ((unsigned)index >= (unsigned)texture->levels[0].size[0]) return (Texel){0, 0, 0, 0};
  return load_texel(texture, format, texture->levels[0].address, index);
}

// PTX does not name a texel's format, so a read holds the code of them all. A module may have thousands of reads.
__attribute__((noinline)) Texel __crosswarp_texture_sample_any(unsigned long long object, int shape, float x, float y,
                                                               float z, int layer, float level) {
  return __crosswarp_texture_sample(object, 0, shape, x, y, z, layer, level);
}

__attribute__((noinline)) Texel __crosswarp_texture_fetch_any(unsigned long long object, int index) {
  return __crosswarp_texture_fetch(object, 0, index);
}
