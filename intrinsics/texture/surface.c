// Surface addressing and its three boundary modes.
#include "intrinsics/texture/texel.h"

enum { ZERO, CLAMP, TRAP };

// Gives the address of `size` bytes, or null if the access is to read zero or write nothing.
__attribute__((always_inline)) void *__crosswarp_surface_address(unsigned long long object, int x, int y, int z,
                                                                 int size, int mode) {
  Image *image = texture_of(object)->levels;
  const int last_x = ((int)image->pitch / size - 1) * size;
  const int inside =
      x >= 0 && x <= last_x && (unsigned)y < (unsigned)image->size[1] && (unsigned)z < (unsigned)image->size[2];
  if (x % size || (!inside && mode == TRAP)) __builtin_trap();
  if (!inside && (mode == ZERO || last_x < 0)) return 0;
  return (void *)((GLOBAL char *)row_address(image, clamp(y, image->size[1] - 1), clamp(z, image->size[2] - 1)) +
                  clamp(x, last_x));
}
