// The table of GPUs as C data.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef enum {
  GPU_GCN5,
  GPU_CDNA1,
  GPU_CDNA2,
  GPU_CDNA3,
  GPU_CDNA4,
  GPU_RDNA1,
  GPU_RDNA2,
  GPU_RDNA3,
  GPU_RDNA4
} GpuFamily;
typedef enum { MATRIX_NONE, MATRIX_MFMA, MATRIX_WMMA } GpuMatrixUnit;

typedef struct {
  const char *name;
  unsigned isa_version; // As ROCm's device libraries number it.
  GpuFamily family;
  unsigned wave_size, lds_bytes, vgprs, vgpr_granule, waves_per_simd;
  GpuMatrixUnit matrix_unit;
  bool has_images;
  unsigned elf_machine, oldest_hip;
  const char *generic;
} Gpu;

static const Gpu GPUS[] = {
#define GPU(name, isa, family, wave, lds, vgprs, granule, waves, matrix, images, elf, hip, generic)                    \
  {#name, isa, GPU_##family, wave, lds, vgprs, granule, waves, MATRIX_##matrix, images, elf, hip, #generic},
#include "gpus/gpus.def"
#undef GPU
};
enum { GPU_COUNT = sizeof GPUS / sizeof *GPUS };

static inline const Gpu *gpu_named(const char *name) {
  for (size_t i = 0; i < GPU_COUNT; i++)
    if (strcmp(GPUS[i].name, name) == 0) return &GPUS[i];
  return NULL;
}

static inline bool gpu_is_generic(const Gpu *gpu) { return strstr(gpu->name, "-generic") != NULL; }

static inline bool gpu_runs(const Gpu *gpu, const Gpu *target) {
  return strcmp(gpu->name, target->name) == 0 || strcmp(gpu->generic, target->name) == 0;
}

// GCN 5 counts: CDNA grew from it, and keeps its waves of 64 and its encodings.
static inline bool gpu_is_cdna(const Gpu *gpu) { return gpu->family <= GPU_CDNA4; }

// Whether one file holds the ordinary and the accumulation registers.
static inline bool gpu_has_unified_registers(const Gpu *gpu) { return gpu_is_cdna(gpu) && gpu->family >= GPU_CDNA2; }

// Whether a vector operation on doubles issues as fast as one on floats.
static inline bool gpu_has_fast_doubles(const Gpu *gpu) { return gpu_is_cdna(gpu) && gpu->family >= GPU_CDNA2; }

// Whether the stack lies in a buffer, whose offsets count the bytes of a whole wave.
static inline bool gpu_has_stack_buffer(const Gpu *gpu) {
  return gpu->family <= GPU_CDNA2 || gpu->family == GPU_RDNA1 || gpu->family == GPU_RDNA2;
}

// Whether a block's place along z has only 16 bits.
static inline bool gpu_has_short_grid_z(const Gpu *gpu) { return gpu->family == GPU_RDNA4; }
