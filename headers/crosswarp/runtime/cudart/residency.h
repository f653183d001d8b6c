// How many blocks of a kernel a multiprocessor holds at once. Programs size cooperative grids by this, so it must
// exceed neither what the hardware holds nor what HIP will launch.
#pragma once
#include <crosswarp/runtime/core/images.h>
#include <crosswarp/runtime/cudart/properties.h>

__CROSSWARP_IMPORT(ModuleOccupancyMaxPotentialBlockSize, int *, int *, cudaFunction_t, size_t, int);

// The limits that HIP overlooks, for one kernel on one device.
struct __crosswarp_residency {
  int multiprocessors, wave_size, waves, lds, lds_granule;
};

__CROSSWARP_API int __crosswarp_least(int one, int other) { return one < other ? one : other; }

__CROSSWARP_API int __crosswarp_granules(int amount, int granule) { return (amount + granule - 1) / granule; }

// A SIMD of RDNA holds 16 waves. HIP 7 takes some GPUs' granules for smaller.
__CROSSWARP_COLD int __crosswarp_rdna_waves(const char *architecture, int vector_registers) {
  const int granules = __crosswarp_granules(vector_registers, __crosswarp_rdna_granule(architecture));
  return granules > 4 ? 64 / granules : 16;
}

// A multiprocessor has four SIMDs. Before RDNA, each has 50 granules of 16 scalar registers,
// of which a wave takes at most 7, and one more for the trap handler. `image` may be null.
__CROSSWARP_COLD struct __crosswarp_residency __crosswarp_find_residency(const struct __crosswarp_gpu *gpu,
                                                                         const char *image, const char *name,
                                                                         int vector_registers) {
  struct __crosswarp_residency found = {gpu->multiProcessorCount, gpu->wave_size,
                                        4 * __crosswarp_rdna_waves(gpu->architecture, vector_registers),
                                        (int)gpu->sharedMemPerBlockOptin, 512};
  if (gpu->wave_size == 32) return found;
  const int registers = image ? __crosswarp_scalar_registers(image, gpu->architecture, name) : 0;
  found.waves = 4 * (50 / ((registers ? __crosswarp_granules(registers, 16) : 7) + 1));
  if (!__builtin_strncmp(gpu->architecture, "gfx95", 5)) found.lds_granule = 1280;
  return found;
}

// For a block that can be launched, so at least one fits.
//
// The grid that HIP suggests for a block is the largest that it launches cooperatively, and allows for the vector
// registers. Its count for each multiprocessor would be that of half of one, on RDNA.
__CROSSWARP_API cudaError_t __crosswarp_resident_blocks(int *blocks, const struct __crosswarp_residency *limits,
                                                        cudaFunction_t handle, int threads, int fixed, int dynamic) {
  const int granules = __crosswarp_granules(fixed + dynamic, limits->lds_granule);
  int grid = 0, fitting_threads = 0, most = limits->waves / __crosswarp_granules(threads, limits->wave_size);
  const cudaError_t error =
      __CROSSWARP_HIP(ModuleOccupancyMaxPotentialBlockSize, &grid, &fitting_threads, handle, (size_t)dynamic, threads);
  if (granules) most = __crosswarp_least(most, limits->lds / limits->lds_granule / granules);
  most = __crosswarp_least(most, grid / limits->multiprocessors);
  if (!error) *blocks = most && fitting_threads >= threads ? most : 1;
  return error;
}
