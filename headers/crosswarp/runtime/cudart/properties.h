// A device's properties and attributes, as CUDA code must see them.
#pragma once
#include <crosswarp/runtime/core/hip.h>

// hipDeviceProp_tR0600. Two of its spare words hold facts that it would lack.
struct __crosswarp_gpu {
#define __CROSSWARP_PROPERTY(type, name, bounds) type name bounds;
#define __CROSSWARP_OLD_PROPERTY __CROSSWARP_PROPERTY
#include <crosswarp/runtime/types/device_properties.def>
#undef __CROSSWARP_PROPERTY
#undef __CROSSWARP_OLD_PROPERTY
  int virtualMemorySupported, wave_size, spare[93];
  char architecture[256];
  char unread[56];
};

__CROSSWARP_IMPORT(GetDevicePropertiesR0600, struct __crosswarp_gpu *, int);
__CROSSWARP_IMPORT(DeviceGetAttribute, int *, int, int);

enum {
  __CROSSWARP_DEFAULT_SHARED = 48 * 1024, // A kernel must ask for more.
  __CROSSWARP_PITCH_ALIGNMENT = 32,
  __CROSSWARP_TEXTURE_ALIGNMENT = 256, // What hipMalloc gives.
  __CROSSWARP_MAX_1D = 131072,
  __CROSSWARP_MAX_2D = 65536,
  __CROSSWARP_MAX_3D = 16384,
  __CROSSWARP_MAX_LAYERED = 32768,
  __CROSSWARP_MAX_LAYERS = 2048,
  __CROSSWARP_MAX_LINEAR = 1 << 28
};

__CROSSWARP_API int __crosswarp_cuda_arch(void) {
  int announced = __crosswarp_this_process()->cuda_arch;
  return announced ? announced : CROSSWARP_CUDA_ARCH;
}

__CROSSWARP_API void __crosswarp_set_limits(int *limits, int count, int side, int last) {
  for (int i = 0; i < count; i++) limits[i] = i + 1 < count ? side : last;
}

// Textures are sampled in software, so their limits are those of an NVIDIA GPU and not of AMD's image unit.
__CROSSWARP_API void __crosswarp_describe_textures(struct __crosswarp_gpu *gpu) {
  gpu->textureAlignment = gpu->surfaceAlignment = __CROSSWARP_TEXTURE_ALIGNMENT;
  gpu->texturePitchAlignment = __CROSSWARP_PITCH_ALIGNMENT;
  gpu->maxTexture1D = gpu->maxSurface1D = gpu->maxTexture1DMipmap = __CROSSWARP_MAX_1D;
  gpu->maxTexture1DLinear = __CROSSWARP_MAX_LINEAR;
  gpu->maxTextureCubemap = gpu->maxSurfaceCubemap = __CROSSWARP_MAX_LAYERED;
  __crosswarp_set_limits(gpu->maxTexture2D, 2, __CROSSWARP_MAX_1D, __CROSSWARP_MAX_2D);
  __crosswarp_set_limits(gpu->maxSurface2D, 2, __CROSSWARP_MAX_1D, __CROSSWARP_MAX_2D);
  __crosswarp_set_limits(gpu->maxTexture2DMipmap, 2, __CROSSWARP_MAX_1D, __CROSSWARP_MAX_2D);
  __crosswarp_set_limits(gpu->maxTexture2DGather, 2, __CROSSWARP_MAX_1D, __CROSSWARP_MAX_2D);
  __crosswarp_set_limits(gpu->maxTexture2DLinear, 2, __CROSSWARP_MAX_1D, __CROSSWARP_MAX_2D);
  gpu->maxTexture2DLinear[2] = 16 * __CROSSWARP_MAX_1D;
  __crosswarp_set_limits(gpu->maxTexture3D, 3, __CROSSWARP_MAX_3D, __CROSSWARP_MAX_3D);
  __crosswarp_set_limits(gpu->maxTexture3DAlt, 3, __CROSSWARP_MAX_3D, __CROSSWARP_MAX_3D);
  __crosswarp_set_limits(gpu->maxSurface3D, 3, __CROSSWARP_MAX_3D, __CROSSWARP_MAX_3D);
  __crosswarp_set_limits(gpu->maxTexture1DLayered, 2, __CROSSWARP_MAX_LAYERED, __CROSSWARP_MAX_LAYERS);
  __crosswarp_set_limits(gpu->maxSurface1DLayered, 2, __CROSSWARP_MAX_LAYERED, __CROSSWARP_MAX_LAYERS);
  __crosswarp_set_limits(gpu->maxTexture2DLayered, 3, __CROSSWARP_MAX_LAYERED, __CROSSWARP_MAX_LAYERS);
  __crosswarp_set_limits(gpu->maxSurface2DLayered, 3, __CROSSWARP_MAX_LAYERED, __CROSSWARP_MAX_LAYERS);
  __crosswarp_set_limits(gpu->maxTextureCubemapLayered, 2, __CROSSWARP_MAX_LAYERED, __CROSSWARP_MAX_LAYERS / 6 * 6);
  __crosswarp_set_limits(gpu->maxSurfaceCubemapLayered, 2, __CROSSWARP_MAX_LAYERED, __CROSSWARP_MAX_LAYERS / 6 * 6);
}

// A SIMD of RDNA has 64 granules of this many vector registers.
__CROSSWARP_COLD int __crosswarp_rdna_granule(const char *architecture) {
  static const char LARGE[][8] = {"gfx1100", "gfx1101", "gfx1151", "gfx1200", "gfx1201"};
  for (size_t i = 0; i < sizeof LARGE / sizeof *LARGE; i++)
    if (!__builtin_strncmp(architecture, LARGE[i], 7)) return 24;
  return 16;
}

// Of all the lanes of four SIMDs. HIP 6 says 65,536 for any GPU, by which some kernels' blocks would seem not to fit.
__CROSSWARP_COLD int __crosswarp_register_file(const struct __crosswarp_gpu *gpu) {
  const char *name = gpu->architecture;
  if (gpu->wave_size == 32) return 4 * 32 * 64 * __crosswarp_rdna_granule(name);
  const int is_unified = !__builtin_strncmp(name, "gfx90a", 6) || name[4] >= '4'; // With the accumulation registers
  return 4 * 64 * (is_unified ? 512 : 256);
}

__CROSSWARP_COLD void *__crosswarp_describe(int device) {
  const int virtual_memory_attribute = 89;
  struct __crosswarp_gpu gpu;
  __CROSSWARP_CLEAR(gpu);
  if (__crosswarp_try(__crosswarp_hipGetDevicePropertiesR0600(&gpu, device))) return NULL;
  __CROSSWARP_PROBE(DeviceGetAttribute, &gpu.virtualMemorySupported, virtual_memory_attribute, device);
  gpu.major = __crosswarp_cuda_arch() / 100;
  gpu.minor = __crosswarp_cuda_arch() / 10 % 10;
  gpu.maxBlocksPerMultiProcessor = gpu.maxThreadsPerMultiProcessor / gpu.warpSize;
  gpu.wave_size = gpu.warpSize;
  gpu.warpSize = 32;
  gpu.regsPerBlock = gpu.regsPerMultiprocessor = __crosswarp_register_file(&gpu);
  gpu.maxThreadsDim[2] = 64;
  gpu.maxGridSize[1] = gpu.maxGridSize[2] = 65535;
  gpu.sharedMemPerBlockOptin = gpu.sharedMemPerMultiprocessor = gpu.sharedMemPerBlock;
  gpu.sharedMemPerBlock = __CROSSWARP_DEFAULT_SHARED;
  gpu.totalConstMem = 65536;
  // Without HMM, HIP says no to these, yet serves managed memory from the host's, coherently.
  gpu.unifiedAddressing = gpu.managedMemory = gpu.concurrentManagedAccess = 1;
  gpu.singleToDoublePrecisionPerfRatio = __builtin_strncmp(gpu.architecture, "gfx9", 4) ? 32 : 2;
  gpu.persistingL2CacheMaxSize = gpu.accessPolicyMaxWindowSize = gpu.cooperativeMultiDeviceLaunch = 0;
  gpu.clusterLaunch = gpu.sparseCudaArraySupported = gpu.deferredMappingCudaArraySupported = 0;
  gpu.timelineSemaphoreInteropSupported = 0;
  __crosswarp_describe_textures(&gpu);
  return __crosswarp_remember(__CROSSWARP_PROPERTIES, __crosswarp_device_key(device), __CROSSWARP_NO_DEVICE, &gpu,
                              sizeof gpu);
}

__CROSSWARP_API cudaError_t __crosswarp_get_gpu(const struct __crosswarp_gpu **gpu, int device) {
  cudaError_t error = __crosswarp_check_device(device);
  if (error) return error;
  void *found = __crosswarp_find(__CROSSWARP_PROPERTIES, __crosswarp_device_key(device));
  *gpu = (const struct __crosswarp_gpu *)(found ? found : __crosswarp_describe(device));
  return *gpu ? cudaSuccess : cudaErrorMemoryAllocation;
}

// Declared first, since loadable/ renames it, and gcc renames only a declaration.
__CROSSWARP_API cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device);
__CROSSWARP_API cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
  const struct __crosswarp_gpu *gpu = NULL;
  cudaError_t error = __crosswarp_get_gpu(&gpu, device);
  if (error) return __crosswarp_fail(error);
  if (!properties) return __crosswarp_invalid();
  __CROSSWARP_CLEAR(*properties);
#define __CROSSWARP_PROPERTY(type, name, bounds) __builtin_memcpy(&properties->name, &gpu->name, sizeof gpu->name);
#if __CROSSWARP_CUDA_13
#define __CROSSWARP_OLD_PROPERTY(type, name, bounds)
  properties->deviceNumaId = properties->hostNumaId = -1;
#else
#define __CROSSWARP_OLD_PROPERTY __CROSSWARP_PROPERTY
#endif
#include <crosswarp/runtime/types/device_properties.def>
#undef __CROSSWARP_PROPERTY
#undef __CROSSWARP_OLD_PROPERTY
  return cudaSuccess;
}

// The runtime and the driver number their attributes alike.
__CROSSWARP_API cudaError_t __crosswarp_get_attribute(int *out, int attribute, int device) {
  const struct __crosswarp_gpu *gpu = NULL;
  cudaError_t error = __crosswarp_get_gpu(&gpu, device);
  if (error) return error;
  if (!out) return cudaErrorInvalidValue;
  switch (attribute) {
#define __CROSSWARP_DRIVER_ATTRIBUTE(number, driver_name, value)                                                       \
  case number: *out = (int)(value); return cudaSuccess;
#define __CROSSWARP_ATTRIBUTE(number, name, driver_name, value) __CROSSWARP_DRIVER_ATTRIBUTE(number, driver_name, value)
#include <crosswarp/runtime/types/device_attributes.def>
#undef __CROSSWARP_ATTRIBUTE
#undef __CROSSWARP_DRIVER_ATTRIBUTE
  default: return cudaErrorInvalidValue;
  }
}

__CROSSWARP_API cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
  return __crosswarp_result(__crosswarp_get_attribute(value, attribute, device));
}

// All devices report one compute capability, so a name, memory and multiprocessors are what can tell them apart.
__CROSSWARP_API cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted) {
  cudaError_t error = __crosswarp_present();
  if (error) return __crosswarp_fail(error);
  if (!device || !wanted) return __crosswarp_invalid();
  for (int candidate = 0, best = -1; candidate < __crosswarp_joined->device_count; candidate++) {
    const struct __crosswarp_gpu *gpu = NULL;
    error = __crosswarp_get_gpu(&gpu, candidate);
    if (error) return __crosswarp_fail(error);
    int score = !__builtin_strncmp(gpu->name, wanted->name, sizeof gpu->name) +
                (gpu->totalGlobalMem >= wanted->totalGlobalMem) +
                (gpu->multiProcessorCount >= wanted->multiProcessorCount);
    if (score > best) best = score, *device = candidate;
  }
  return cudaSuccess;
}
