// Orders the waves of a block with vector clocks, which barriers and atomics advance. The lanes of one wave run in
// step, so only different waves race, or two lanes of one store.
#include "sim/observers/races.h"
#include "sim/state/block.h"
#include "sim/state/findings.h"
#include "sim/support/options.h"
#include "sim/support/support.h"
#include <stdlib.h>

typedef struct {
  U32 time; // On the wave's own clock; 0 if there was no access.
  I32 pc;   // From the kernel's entry.
  U8 wave, lane;
  bool atomic;
} Use;

// Two readers from different waves are enough to catch a write by any wave.
typedef struct {
  Use write, reads[2];
} History;

typedef struct {
  U32 of[MAX_BLOCK_WAVES];
} Clock;

// Atomics on addresses that share a slot seem to synchronise, which can hide a race but not invent one.
enum { ATOMIC_SLOTS = 61 };

static const char UNWRITTEN[] = "read of unwritten shared memory";

typedef struct {
  Clock barrier, waves[MAX_BLOCK_WAVES], atomics[ATOMIC_SLOTS];
  U32 size;
  History bytes[];
} Shadow;

static void reset(void *state) {
  Shadow *shadow = state;
  U32 size = shadow->size;
  memset(shadow, 0, sizeof *shadow + size * sizeof(History));
  shadow->size = size;
  for (unsigned i = 0; i < MAX_BLOCK_WAVES; i++) shadow->waves[i].of[i] = 1;
}

static void pass_barrier(void *state) {
  Shadow *shadow = state;
  for (unsigned i = 0; i < MAX_BLOCK_WAVES; i++) shadow->barrier.of[i] = shadow->waves[i].of[i];
  for (unsigned i = 0; i < MAX_BLOCK_WAVES; i++) shadow->waves[i] = shadow->barrier, shadow->waves[i].of[i]++;
}

static void join(Clock *to, const Clock *from) {
  for (unsigned i = 0; i < MAX_BLOCK_WAVES; i++)
    if (from->of[i] > to->of[i]) to->of[i] = from->of[i];
}

static Clock *slot_of(Shadow *shadow, U64 address) { return &shadow->atomics[address / 4 % ATOMIC_SLOTS]; }

static bool unordered(Shadow *shadow, const Wave *wave, const Use *earlier) {
  return earlier->time > shadow->waves[wave->index].of[earlier->wave];
}

// In machine code an atomic load or store of LDS is a plain one. So a word that an atomic has written since the last
// barrier is taken for a lock or a flag: a plain load of it acquires, and a plain store releases.
static bool synchronises(const Shadow *shadow, const History *history) {
  return history->write.atomic && history->write.time > shadow->barrier.of[history->write.wave];
}

static void release(Shadow *shadow, const Wave *wave, U64 address) {
  Clock *own = &shadow->waves[wave->index];
  join(slot_of(shadow, address), own);
  own->of[wave->index]++;
}

static _Noreturn void race(const Wave *wave, unsigned lane, AccessKind kind, U32 offset, const char *verb,
                           const Use *earlier) {
  const Block *block = wave->block;
  report_race(wave, lane, ACCESS_NAMES[kind], offset,
              (Rival){verb, block->waves[earlier->wave], earlier->lane, block->launch->kernel->entry + earlier->pc});
}

static Use use_by(Shadow *shadow, const Wave *wave, unsigned lane, AccessKind kind) {
  return (Use){.time = shadow->waves[wave->index].of[wave->index],
               .pc = (I32)(wave->last_pc - wave->block->launch->kernel->entry),
               .wave = wave->index,
               .lane = lane,
               .atomic = kind == ACCESS_ATOMIC};
}

// The compiler may merge loads across padding, so a read is reported only if none of its bytes was written.
static void check_read(Shadow *shadow, const Wave *wave, unsigned lane, U32 offset, unsigned bytes) {
  bool written = false;
  for (U32 at = offset; at < offset + bytes; at++) {
    History *history = &shadow->bytes[at];
    written |= history->write.time != 0;
    if (synchronises(shadow, history)) {
      if (at == offset || at % 4 == 0)
        join(&shadow->waves[wave->index], slot_of(shadow, (uintptr_t)wave->block->lds + at));
      continue;
    }
    if (unordered(shadow, wave, &history->write)) race(wave, lane, ACCESS_READ, at, "write", &history->write);
    if (history->reads[0].wave != wave->index) history->reads[1] = history->reads[0];
    history->reads[0] = use_by(shadow, wave, lane, ACCESS_READ);
  }
  if (!written) finding(wave, lane, UNWRITTEN, "%u-byte read at LDS offset %u", bytes, offset);
}

static void check_write(Shadow *shadow, const Wave *wave, unsigned lane, U32 offset, bool changes) {
  History *history = &shadow->bytes[offset];
  Use use = use_by(shadow, wave, lane, ACCESS_WRITE);
  use.atomic = synchronises(shadow, history);
  if (use.atomic) {
    release(shadow, wave, (uintptr_t)wave->block->lds + offset);
  } else if (changes) {
    if (unordered(shadow, wave, &history->write)) race(wave, lane, ACCESS_WRITE, offset, "write", &history->write);
    for (unsigned i = 0; i < 2; i++)
      if (unordered(shadow, wave, &history->reads[i]))
        race(wave, lane, ACCESS_WRITE, offset, "read", &history->reads[i]);
  }
  history->write = use;
}

static U8 stored_byte(const U32 *data, unsigned shift, unsigned lane, unsigned byte) {
  return data[byte / 4 * MAX_LANES + lane] >> shift >> byte % 4 * 8;
}

// Writes of the value that is there already are harmless, as when every thread sets one flag.
static void check_shared_store(Shadow *shadow, const Wave *wave, const Places *places, unsigned bytes, const U32 *data,
                               unsigned shift) {
  const Block *block = wave->block;
  FOR_EACH_LANE(lane, places->in_lds) {
    U32 offset = places->host[lane] - (uintptr_t)block->lds;
    for (unsigned i = 0; i < bytes; i++) {
      const Use *last = &shadow->bytes[offset + i].write;
      U8 value = stored_byte(data, shift, lane, i);
      U64 within = offset + i - (places->host[last->lane] - (uintptr_t)block->lds);
      bool same_store = last->time && last->wave == wave->index && last->lane < lane &&
                        places->in_lds >> last->lane & 1 && within < bytes;
      if (same_store && stored_byte(data, shift, last->lane, within) != value)
        race(wave, lane, ACCESS_WRITE, offset + i, "write", last);
      check_write(shadow, wave, lane, offset + i, !last->time || value != block->lds[offset + i]);
    }
  }
}

// Atomics on global memory count too, since they can order waves.
static void check_shared_atomic(Shadow *shadow, const Wave *wave, const Places *places, unsigned bytes,
                                bool uses_old_value) {
  FOR_EACH_LANE(lane, places->lanes) {
    join(&shadow->waves[wave->index], slot_of(shadow, places->host[lane]));
    U32 offset = places->host[lane] - (uintptr_t)wave->block->lds;
    for (U32 at = offset; places->in_lds >> lane & 1 && at < offset + bytes; at++) {
      Use *write = &shadow->bytes[at].write;
      if (!write->time && uses_old_value)
        finding(wave, lane, UNWRITTEN, "%u-byte atomic at LDS offset %u", bytes, offset);
      if (!write->atomic && unordered(shadow, wave, write)) race(wave, lane, ACCESS_ATOMIC, at, "write", write);
      *write = use_by(shadow, wave, lane, ACCESS_ATOMIC);
    }
    release(shadow, wave, places->host[lane]);
  }
}

static void check_access(void *shadow, const Wave *wave, const Access *access) {
  const Places *places = access->places;
  if (access->kind == ACCESS_ATOMIC)
    return check_shared_atomic(shadow, wave, places, access->bytes, access->uses_old_value);
  if (access->kind == ACCESS_WRITE)
    return check_shared_store(shadow, wave, places, access->bytes, access->data, access->shift);
  FOR_EACH_LANE(lane, places->in_lds)
  check_read(shadow, wave, lane, places->host[lane] - (uintptr_t)wave->block->lds, access->bytes);
}

static void *begin_launch(const Launch *launch) { return options()->check ? (void *)launch : NULL; }

static void *add_shadow(void *launch) {
  const U32 size = ((const Launch *)launch)->lds_bytes + LDS_PADDING;
  Shadow *shadow = allocate(sizeof *shadow + size * sizeof(History));
  shadow->size = size;
  return shadow;
}

static void remove_shadow(void *launch, void *shadow) { (void)launch, free(shadow); }

const Observer RACE_OBSERVER = {.begin_launch = begin_launch,
                                .add_block = add_shadow,
                                .remove_block = remove_shadow,
                                .start_block = reset,
                                .access = check_access,
                                .open_barrier = pass_barrier};
