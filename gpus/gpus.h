// The table of GPUs as C data.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef enum { GPU_CDNA2, GPU_CDNA3, GPU_CDNA4, GPU_RDNA2, GPU_RDNA3, GPU_RDNA4 } GpuFamily;
typedef enum { MATRIX_NONE, MATRIX_MFMA, MATRIX_WMMA } GpuMatrixUnit;

typedef struct {
  const char *name;
  unsigned isa_version; // As ROCm's device libraries number it.
  GpuFamily family;
  unsigned wave_size, lds_bytes, vgprs, vgpr_granule, waves_per_simd;
  GpuMatrixUnit matrix_unit;
  bool has_images;
} Gpu;

static const Gpu GPUS[] = {
#define GPU(name, isa, family, wave, lds, vgprs, granule, waves, matrix, images)                                       \
  {#name, isa, GPU_##family, wave, lds, vgprs, granule, waves, MATRIX_##matrix, images},
#include "gpus/gpus.def"
#undef GPU
};
enum { GPU_COUNT = sizeof GPUS / sizeof *GPUS };

static inline const Gpu *gpu_named(const char *name) {
  for (size_t i = 0; i < GPU_COUNT; i++)
    if (strcmp(GPUS[i].name, name) == 0) return &GPUS[i];
  return NULL;
}

static inline bool gpu_is_cdna(const Gpu *gpu) { return gpu->family <= GPU_CDNA4; }
