// The registers that a wave starts with: "Initial Kernel Execution State" in LLVM's AMDGPU guide.
#include "sim/exec/wave_start.h"

enum {
  SCRATCH_DESCRIPTOR = 1,
  PACKET = 2,
  QUEUE = 4,
  ARGUMENTS = 8,
  LAUNCH_NUMBER = 16,
  FLAT_SCRATCH = 32,
  SCRATCH_SIZE = 64
};
enum { PRELOAD_PROLOGUE_BYTES = 256 }; // For firmware that can't preload arguments; other firmware skips it.

static unsigned put_pair(Wave *wave, unsigned next, U64 value) {
  write_pair(wave, next, value);
  return next + 2;
}

static void set_user_registers(Wave *wave, const Launch *launch) {
  const KernelDescriptor *descriptor = &launch->kernel->descriptor;
  unsigned wanted = descriptor->properties, next = 0;
  // Scratch starts at 0 for every wave. The descriptor says: swizzled, unlimited, with the lane added to the index.
  if (wanted & SCRATCH_DESCRIPTOR) next = put_pair(wave, put_pair(wave, next, 1ULL << 63), 1ULL << 55 | UINT32_MAX);
  if (wanted & PACKET) next = put_pair(wave, next, launch->packet);
  if (wanted & QUEUE) next = put_pair(wave, next, launch->queue);
  if (wanted & ARGUMENTS) next = put_pair(wave, next, launch->arguments);
  if (wanted & LAUNCH_NUMBER) next = put_pair(wave, next, launch->number);
  if (wanted & FLAT_SCRATCH) next = put_pair(wave, next, 0);
  if (wanted & SCRATCH_SIZE) wave->sgpr[next++] = wave->block->scratch_bytes;

  unsigned words = descriptor->kernarg_preload & 0x7f, first = descriptor->kernarg_preload >> 7;
  U64 source = launch->arguments + first * sizeof(U32);
  const Region *region = words ? region_cached(&wave->block->regions, source) : NULL;
  if (!region || next + words > REG_VCC || region->base + region->size - source < words * sizeof(U32)) return;
  memcpy(&wave->sgpr[next], (const void *)(uintptr_t)source, words * sizeof(U32));
  wave->pc += PRELOAD_PROLOGUE_BYTES;
}

static void set_system_registers(Wave *wave, const Kernel *kernel) {
  const Block *block = wave->block;
  U32 wanted = kernel->descriptor.resources2, next = wanted >> 1 & 31;
  GpuFamily family = kernel->code->gpu->family;
  if (family == GPU_RDNA4) {
    wave->sgpr[REG_TTMP + 9] = block->id[0];
    wave->sgpr[REG_TTMP + 8] = wave->index << 25;
    wave->sgpr[REG_TTMP + 7] = (block->id[1] & 0xffff) | block->id[2] << 16;
  }
  for (unsigned axis = 0; axis < 3; axis++)
    if (wanted >> (7 + axis) & 1) wave->sgpr[next++] = block->id[axis];
  if (wanted >> 10 & 1) wave->sgpr[next++] = (U32)(wave->index == 0) << 31 | wave->index << 20 | block->wave_count;
  if (wanted & 1 && gpu_has_stack_buffer(kernel->code->gpu)) wave->sgpr[next] = 0; // The wave's offset in scratch.
}

static void set_thread_ids(Wave *wave, const Kernel *kernel, unsigned threads) {
  const U32 *size = wave->block->size;
  unsigned axes = 1 + (kernel->descriptor.resources2 >> 11 & 3);
  bool packed = gpu_has_unified_registers(kernel->code->gpu) || kernel->code->gpu->family >= GPU_RDNA3;
  U32 id[3];
  thread_of_lane(wave, 0, id);
  for (unsigned lane = 0; lane < threads; id[0] = 0) {
    unsigned run = clamp_integer(size[0] - id[0], 0, threads - lane);
    U32 first = id[0] | (packed && axes > 1 ? id[1] << 10 : 0) | (packed && axes > 2 ? id[2] << 20 : 0);
    for (unsigned i = 0; i < run; i++) wave->vgpr[0][lane + i] = first + i;
    for (unsigned axis = 1; !packed && axis < axes && axis < 3; axis++)
      for (unsigned i = 0; i < run; i++) wave->vgpr[axis][lane + i] = id[axis];
    lane += run;
    if (++id[1] == size[1]) id[1] = 0, id[2]++;
  }
}

void wave_start(Wave *wave) {
  const Block *block = wave->block;
  const Kernel *kernel = block->launch->kernel;
  unsigned lanes = kernel->wave_size;
  unsigned threads = clamp_integer(block->size[0] * block->size[1] * block->size[2] - wave->index * lanes, 0, lanes);
  wave->lanes = lanes;
  wave->all_lanes = low_bits(lanes);
  wave->pc = wave->last_pc = kernel->entry;
  wave->state = WAVE_RUNNING;
  wave->awaits_host = false;
  wave->budget = TURN_BUDGET;
  wave->call_depth = wave->grid_phase = wave->recent_loads[0] = wave->recent_loads[1] = 0;
  wave->barrier_phase = block->barrier_phase;
  write_pair(wave, REG_EXEC, low_bits(threads));
  write_pair(wave, REG_SCC, 0);

  U32 resources = kernel->descriptor.resources1;
  bool rdna4 = kernel->code->gpu->family == GPU_RDNA4; // It has neither bit, and always clamps NaN to 0.
  set_mode(wave, (resources >> 12 & 0xff) | (rdna4 || resources >> 21 & 1) << MODE_DX10_CLAMP |
                     (!rdna4 && resources >> 23 & 1) << MODE_IEEE | (resources >> 26 & 1) << MODE_HALF_OVERFLOW);
  set_user_registers(wave, block->launch);
  set_system_registers(wave, kernel);
  set_thread_ids(wave, kernel, threads);
}
