// The barriers of a block and of a grid.
#include "sim/state/block.h"
#include "sim/support/options.h"
#include <pthread.h>

void thread_of_lane(const Wave *wave, unsigned lane, U32 thread[3]) {
  const U32 *size = wave->block->size;
  unsigned index = wave->index * wave->lanes + lane;
  thread[0] = index % size[0];
  thread[1] = index / size[0] % size[1];
  thread[2] = index / size[0] / size[1];
}

static void open_barrier_if_full(Block *block) {
  if (!block->arrived || block->arrived < block->live) return;
  block->arrived = 0;
  block->barrier_phase++;
  NOTIFY(block->audience, open_barrier);
}

void block_arrive(Wave *wave) {
  wave->barrier_phase = wave->block->barrier_phase;
  wave->block->arrived++;
  open_barrier_if_full(wave->block);
}

// As on hardware, a barrier does not wait for waves that have ended.
void block_leave(Wave *wave) {
  wave->state = WAVE_ENDED;
  wave->block->live--;
  wave->block->progressed = true;
  open_barrier_if_full(wave->block);
}

bool grid_barrier_passed(Wave *wave, unsigned expected) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static U64 phases[MAX_DEVICES], arrivals[MAX_DEVICES];
  unsigned device = wave->block->launch->device;
  pthread_mutex_lock(&lock);
  if (!wave->grid_phase) {
    wave->grid_phase = phases[device] + 1;
    if (++arrivals[device] >= expected) arrivals[device] = 0, phases[device]++;
  }
  bool passed = phases[device] >= wave->grid_phase;
  pthread_mutex_unlock(&lock);
  if (passed) wave->grid_phase = 0, wave->block->progressed = true;
  return passed;
}
