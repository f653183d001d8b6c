// Runs kernels on the simulated machine directly, without HIP or HSA.
#pragma once
#include "sim/exec/resident.h"

// These end the run if they fail.
CodeObject *load_file(const char *path);
const Kernel *kernel_named(const CodeObject *code, const char *name);

// Zeros that kernels can reach.
void *device_memory(size_t size);
// Runs one block. The kernel's arguments are two pointers.
void run_block(const Kernel *kernel, unsigned threads, const void *first, void *second);

// One wave, ready to run whatever is put in `text`. It has 1 KB of LDS, and 64 bytes of scratch for each lane.
typedef struct {
  _Alignas(4) U8 text[256];
  CodeObject code;
  Kernel kernel;
  Launch launch;
  Resident *resident;
} Bench;

Bench *bench_create(const Gpu *gpu);
void bench_destroy(Bench *bench);
