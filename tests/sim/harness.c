// The least that stands between a code object on disk and a finished launch.
#include "tests/sim/harness.h"
#include "sim/exec/run_wave.h"
#include "sim/exec/scheduler.h"
#include "sim/support/support.h"
#include <stdio.h>
#include <stdlib.h>

enum { ARGUMENT_BYTES = 512, DYNAMIC_STACK_BYTES = 1024 };

CodeObject *load_file(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file || fseek(file, 0, SEEK_END) != 0) fail("can't read %s", path);
  size_t size = ftell(file);
  char *bytes = allocate(size), error[MAX_LOAD_ERROR];
  if (fseek(file, 0, SEEK_SET) != 0 || fread(bytes, 1, size, file) != size) fail("can't read %s", path);
  fclose(file);
  CodeObject *code = code_object_load(bytes, size, NULL, NULL, error);
  free(bytes);
  if (!code) fail("can't load %s: %s", path, error);
  region_add((Region){.base = (uintptr_t)code->image,
                      .size = code->image_size,
                      .kind = REGION_CODE,
                      .devices = ALL_DEVICES,
                      .detail = code});
  return code;
}

const Kernel *kernel_named(const CodeObject *code, const char *name) {
  for (size_t i = 0; i < code->symbol_count; i++)
    if (code->symbols[i].kernel && strcmp(code->symbols[i].kernel->name, name) == 0) return code->symbols[i].kernel;
  fail("there is no kernel %s", name);
}

void *device_memory(size_t size) {
  void *memory = map_pages(size);
  if (!memory) fail("out of memory");
  region_add((Region){.base = (uintptr_t)memory, .size = size, .kind = REGION_POOL, .devices = ALL_DEVICES});
  return memory;
}

void run_block(const Kernel *kernel, unsigned threads, const void *first, void *second) {
  static const void **arguments;
  if (!arguments) arguments = device_memory(ARGUMENT_BYTES);
  arguments[0] = first;
  arguments[1] = second;
  // The hidden arguments that follow: blocks along each axis, then the size of a block.
  memcpy(&arguments[2], (U16[]){1, 0, 1, 0, 1, 0, threads, 1, 1}, 9 * sizeof(U16));
  static U16 *packet;
  if (!packet) packet = device_memory(64);
  memcpy(packet, (U16[]){0, 1, threads, 1, 1, 0, threads, 0, 1, 0, 1, 0}, 12 * sizeof(U16));
  const KernelDescriptor *descriptor = &kernel->descriptor;
  Launch launch = {.kernel = kernel,
                   .gpu = kernel->code->gpu,
                   .grid = {threads, 1, 1},
                   .block = {threads, 1, 1},
                   .lds_bytes = descriptor->lds_bytes,
                   .scratch_bytes = descriptor->scratch_bytes +
                                    (descriptor->properties & PROPERTY_DYNAMIC_STACK ? DYNAMIC_STACK_BYTES : 0),
                   .arguments = (uintptr_t)arguments,
                   .packet = (uintptr_t)packet};
  if (!launch_run(&launch)) fail("%s trapped", kernel->name);
}

Bench *bench_create(const Gpu *gpu) {
  enum { KEEP_DENORMALS = 0xf << 16, DX10_CLAMP = 1 << 21, IEEE = 1 << 23 };
  Bench *bench = allocate(sizeof *bench);
  bench->code = (CodeObject){
      .gpu = gpu, .text = (uintptr_t)bench->text, .instructions = allocate(sizeof bench->text / 4 * sizeof(void *))};
  bench->kernel = (Kernel){.code = &bench->code,
                           .name = "bench",
                           .descriptor.resources1 = KEEP_DENORMALS | DX10_CLAMP | IEEE,
                           .descriptor.resources3 = 7,
                           .entry = bench->code.text,
                           .wave_size = gpu->wave_size,
                           .allocated_vgprs = 32};
  bench->launch = (Launch){.kernel = &bench->kernel,
                           .gpu = gpu,
                           .grid = {gpu->wave_size, 1, 1},
                           .block = {gpu->wave_size, 1, 1},
                           .lds_bytes = 1024,
                           .scratch_bytes = 64};
  static const Audience NO_ONE;
  bench->resident = resident_create(&bench->launch, &NO_ONE, NULL);
  resident_start(bench->resident, 0);
  return bench;
}

void bench_destroy(Bench *bench) {
  resident_destroy(bench->resident);
  forget_instructions(&bench->code);
  free(bench->code.instructions);
  free(bench);
}
