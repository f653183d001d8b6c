// Shared memory beyond the LDS, which blocks borrow from a pool in global memory: see launch_layout.h.
#pragma once
#include <crosswarp/runtime/cudart/modules.h>
#include <crosswarp/runtime/cudart/residency.h>
#include <crosswarp/runtime/layouts/launch_layout.h>

// What an NVIDIA GPU of the compute capability that we report lets a block opt in to.
__CROSSWARP_COLD int __crosswarp_promised_shared(void) {
  const int capability = __crosswarp_cuda_arch() / 10;
  if (capability < 80) return (capability == 70 || capability == 72 ? 96 : 64) << 10;
  if (capability == 80 || capability == 87) return 163 << 10;
  return capability >= 90 && capability < 120 ? __CROSSWARP_LARGE_AREA : 99 << 10;
}

// A block that waited for an area could keep it from one that holds an area and waits for that block. So each block
// takes so much of the LDS that no more fit on the GPU than there are areas. A multiprocessor of RDNA has two LDSs.
__CROSSWARP_API int __crosswarp_lds_to_limit_blocks(const struct __crosswarp_residency *limits, int areas) {
  const int lds = limits->wave_size == 32 ? 2 * limits->lds : limits->lds;
  return areas ? __crosswarp_least(lds / (areas / limits->multiprocessors + 1) + 1, limits->lds) : 0;
}

__CROSSWARP_COLD cudaError_t __crosswarp_make_pool(void **pool) {
  const char free_areas[__CROSSWARP_POOL_LOCK_BYTES] = {0};
  void *made = NULL;
  cudaError_t error =
      __crosswarp_allocate(&made, sizeof free_areas + (size_t)__CROSSWARP_POOL_AREAS * __CROSSWARP_LARGE_AREA);
  if (!error) error = __crosswarp_transfer(made, free_areas, sizeof free_areas);
  if (!error) *pool = made;
  return error;
}

// Gives a module's large copies the pool that they all share, which is made when the first of them is wanted.
__CROSSWARP_COLD cudaError_t __crosswarp_link_pool(cudaLibrary_t module) {
  struct __crosswarp_settings *settings = NULL;
  void *link = NULL;
  size_t size = 0;
  cudaError_t error = __crosswarp_current_settings(&settings);
  if (!error) error = __CROSSWARP_HIP(ModuleGetGlobal, &link, &size, module, __CROSSWARP_POOL_LINK);
  if (error) return error;
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  __crosswarp_lock(&settings->pool_lock);
  if (!settings->shared_pool) error = __crosswarp_make_pool(&settings->shared_pool);
  __crosswarp_unlock(&settings->pool_lock);
  if (!error) error = __crosswarp_transfer(link, (const void *)&settings->shared_pool, sizeof(void *));
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  return error;
}
