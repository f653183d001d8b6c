// A dispatch holds under 2^32 threads along each axis, and a CUDA grid may be longer along x. So such a grid is
// dispatched in another shape, from which the kernel works out its own: see plugin/lower/lower_grid.c.
#pragma once
#include <crosswarp/runtime/core/process.h>
#include <crosswarp/runtime/layouts/launch_layout.h>

enum { __CROSSWARP_MAX_GRID_YZ = 65535 };

__CROSSWARP_API int __crosswarp_is_long(dim3 grid, dim3 block) { return (size_t)grid.x * block.x >> 32 != 0; }

__CROSSWARP_API void __crosswarp_swap_x_and_z(dim3 *grid) {
  unsigned x = grid->x;
  grid->x = grid->z;
  grid->z = x;
}

__CROSSWARP_COLD cudaError_t __crosswarp_refuse_grid(dim3 grid, dim3 block) {
  __crosswarp_dprintf(2,
                      "crosswarp: this GPU can't dispatch %u x %u x %u blocks of %u x %u x %u; launch them in parts\n",
                      grid.x, grid.y, grid.z, block.x, block.y, block.z);
  return cudaErrorInvalidConfiguration;
}

// With x and z swapped the grid is deeper than any of CUDA's, so the kernel can tell.
__CROSSWARP_COLD cudaError_t __crosswarp_turn_grid(dim3 *grid, dim3 block) {
  if ((size_t)grid->x * block.z >> 32) return __crosswarp_refuse_grid(*grid, block);
  __crosswarp_swap_x_and_z(grid);
  return cudaSuccess;
}

__CROSSWARP_COLD cudaError_t __crosswarp_fold_grid(dim3 *grid, dim3 block, struct __crosswarp_last_argument *last) {
  unsigned parts = 2;
  while ((size_t)((grid->x - 1) / parts + 1) * block.x >> 32) parts *= 2;
  if (grid->z * parts > __CROSSWARP_MAX_GRID_YZ) return __crosswarp_refuse_grid(*grid, block);
  last->part_mask = parts - 1;
  last->part_blocks = grid->x = (grid->x - 1) / parts + 1;
  grid->z *= parts;
  return cudaSuccess;
}

// Undoes either. `last` is null for a kernel without that argument.
__CROSSWARP_API void __crosswarp_restore_grid(dim3 *grid, const struct __crosswarp_last_argument *last) {
  if (grid->z > __CROSSWARP_MAX_GRID_YZ) __crosswarp_swap_x_and_z(grid);
  if (last) grid->x = last->grid_x, grid->z /= last->part_mask + 1;
}
