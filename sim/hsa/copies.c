// The copy engines. A copy runs at once if nothing holds it back, and else on the engine's thread.
#include "sim/hsa/runtime.h"
#include "sim/hsa/signals.h"
#include <stdlib.h>

typedef struct {
  U8 *to;
  const U8 *from;
  size_t width, height, depth, to_pitch, to_slice, from_pitch, from_slice;
  hsa_signal_t done, *after;
  U32 after_count;
} Copy;

static void perform(const Copy *copy) {
  U64 start = nanoseconds();
  for (size_t z = 0; z < copy->depth; z++)
    for (size_t y = 0; y < copy->height; y++)
      memmove(copy->to + z * copy->to_slice + y * copy->to_pitch,
              copy->from + z * copy->from_slice + y * copy->from_pitch, copy->width);
  signal_complete(copy->done, start);
}

// Waits for the signals one after the other, each in a call of its own.
static bool advance(hsa_signal_value_t value, void *argument) {
  (void)value;
  Copy *copy = argument;
  while (copy->after_count) {
    hsa_signal_t signal = copy->after[--copy->after_count];
    if (hsa_signal_load_relaxed(signal) != 0) return signal_call_at_zero(signal, advance, copy), false;
  }
  perform(copy);
  free(copy->after);
  free(copy);
  return false;
}

static hsa_status_t submit(Copy copy, U32 count, const hsa_signal_t *after, hsa_signal_t done) {
  if (!copy.to || !copy.from || (count && !after)) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  copy.done = done;
  copy.after = count ? duplicate(after, count * sizeof *after) : NULL;
  copy.after_count = count;
  advance(0, duplicate(&copy, sizeof copy));
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_async_copy(void *to, hsa_agent_t to_agent, const void *from, hsa_agent_t from_agent,
                                       size_t size, U32 count, const hsa_signal_t *after, hsa_signal_t done) {
  (void)to_agent, (void)from_agent;
  return submit((Copy){.to = to, .from = from, .width = size, .height = 1, .depth = 1}, count, after, done);
}

hsa_status_t hsa_amd_memory_async_copy_on_engine(void *to, hsa_agent_t to_agent, const void *from,
                                                 hsa_agent_t from_agent, size_t size, U32 count,
                                                 const hsa_signal_t *after, hsa_signal_t done,
                                                 hsa_amd_sdma_engine_id_t engine, bool force) {
  (void)engine, (void)force;
  return hsa_amd_memory_async_copy(to, to_agent, from, from_agent, size, count, after, done);
}

static U8 *corner(const hsa_pitched_ptr_t *memory, const hsa_dim3_t *offset) {
  return (U8 *)memory->base + offset->z * memory->slice + offset->y * memory->pitch + offset->x;
}

hsa_status_t hsa_amd_memory_async_copy_rect(const hsa_pitched_ptr_t *to, const hsa_dim3_t *to_offset,
                                            const hsa_pitched_ptr_t *from, const hsa_dim3_t *from_offset,
                                            const hsa_dim3_t *range, hsa_agent_t agent,
                                            hsa_amd_copy_direction_t direction, U32 count, const hsa_signal_t *after,
                                            hsa_signal_t done) {
  (void)agent, (void)direction;
  Copy copy = {.to = corner(to, to_offset),
               .from = corner(from, from_offset),
               .width = range->x,
               .height = range->y,
               .depth = range->z,
               .to_pitch = to->pitch,
               .to_slice = to->slice,
               .from_pitch = from->pitch,
               .from_slice = from->slice};
  return submit(copy, count, after, done);
}

hsa_status_t hsa_amd_memory_copy_engine_status(hsa_agent_t to, hsa_agent_t from, U32 *idle) {
  return (void)to, (void)from, ANSWER(idle, U32, HSA_AMD_SDMA_ENGINE_0 | HSA_AMD_SDMA_ENGINE_1);
}

// The engines are alike.
hsa_status_t hsa_amd_memory_get_preferred_copy_engine(hsa_agent_t to, hsa_agent_t from, U32 *engines) {
  return (void)to, (void)from, ANSWER(engines, U32, 0);
}

hsa_status_t hsa_memory_copy(void *to, const void *from, size_t size) {
  return hsa_amd_memory_async_copy(to, (hsa_agent_t){0}, from, (hsa_agent_t){0}, size, 0, NULL, (hsa_signal_t){0});
}
