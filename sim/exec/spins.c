// A spinning wave may yet be released by another block, another kernel or the host. So it is reported only when no
// block anywhere is working, and the host has had --spin-limit seconds to step in.
#include "sim/exec/spins.h"
#include "sim/state/findings.h"
#include "sim/support/options.h"
#include "sim/support/support.h"
#include <pthread.h>

enum { TURNS_BETWEEN_LOOKS = 16 };
// A loop that polls and counts might be computing, so it gets this many times as long.
enum { POLLING_PATIENCE = 12 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned blocks_by_activity[ACTIVITY_COUNT];
static U64 last_seen[ACTIVITY_COUNT];

static void count(Activity activity, int change) {
  U64 now = nanoseconds();
  pthread_mutex_lock(&lock);
  blocks_by_activity[activity] += change;
  last_seen[activity] = now;
  pthread_mutex_unlock(&lock);
}

void spin_watch_begin(SpinWatch *watch) { count(watch->activity = ACTIVITY_WORKING, 1); }
void spin_watch_end(SpinWatch *watch) { count(watch->activity, -1); }

static void set_activity(SpinWatch *watch, Activity activity) {
  if (activity == watch->activity) return;
  count(activity, 1);
  count(watch->activity, -1);
  watch->activity = activity;
}

static U64 hash(U64 state, const void *memory, size_t bytes) {
  for (size_t i = 0; i + sizeof(U64) <= bytes; i += sizeof(U64)) {
    U64 word;
    memcpy(&word, (const U8 *)memory + i, sizeof word);
    state = ((state << 23 | state >> 41) ^ word) * 0x9e3779b97f4a7c15;
  }
  return state;
}

static U64 fingerprint(const Block *block) {
  const Kernel *kernel = block->launch->kernel;
  size_t register_bytes = clamp_integer(kernel->allocated_vgprs, 0, REG_ACCUMULATORS) * sizeof(U32[MAX_LANES]);
  U64 state = hash(block->number, block->lds, round_up(block->launch->lds_bytes, sizeof(U64)));
  for (unsigned i = 0; i < block->wave_count; i++) {
    const Wave *wave = block->waves[i];
    if (wave->state == WAVE_ENDED) continue;
    state = hash(state ^ wave->pc, wave->sgpr, sizeof wave->sgpr);
    state = hash(state, wave->vgpr, register_bytes);
    if (gpu_is_cdna(kernel->code->gpu)) state = hash(state, wave->vgpr[REG_ACCUMULATORS], register_bytes);
    state = hash(state, wave->scratch, (size_t)block->scratch_stride * wave->lanes);
  }
  return state;
}

static Activity look(const Block *block, SpinWatch *watch) {
  for (unsigned i = 0; i < block->wave_count; i++) // printf may wait on a full pipe for any time.
    if (block->waves[i]->awaits_host && block->waves[i]->state != WAVE_ENDED) return ACTIVITY_WORKING;
  U64 state = fingerprint(block), looks = watch->quiet_turns / TURNS_BETWEEN_LOOKS - 1;
  bool seen = false;
  for (U64 i = 0; i < looks && i < REMEMBERED_STATES; i++) seen |= watch->states[i] == state;
  watch->states[looks % REMEMBERED_STATES] = state;
  return seen ? ACTIVITY_REPEATING : watch->polled && !watch->explored ? ACTIVITY_POLLING : ACTIVITY_WORKING;
}

static bool all_stuck(void) {
  U64 limit = options()->spin_limit * 1000000000, quiet[ACTIVITY_COUNT];
  pthread_mutex_lock(&lock);
  for (unsigned i = 0; i < ACTIVITY_COUNT; i++) quiet[i] = blocks_by_activity[i] ? 0 : nanoseconds() - last_seen[i];
  pthread_mutex_unlock(&lock);
  return limit && quiet[ACTIVITY_WORKING] > (quiet[ACTIVITY_POLLING] > limit / 2 ? limit : limit * POLLING_PATIENCE);
}

void spin_watch_turn(SpinWatch *watch, const Block *block) {
  if (block->progressed) {
    watch->quiet_turns = 0;
    set_activity(watch, ACTIVITY_WORKING);
    return;
  }
  watch->polled |= block->polled;
  watch->explored |= block->explored;
  if (++watch->quiet_turns % TURNS_BETWEEN_LOOKS) return;
  set_activity(watch, look(block, watch));
  watch->polled = watch->explored = false;
  if (watch->activity != ACTIVITY_WORKING && all_stuck()) report_stuck_block(block);
}
