// Orders the waves of a block with vector clocks, which barriers and atomics advance. The lanes of one wave run in
// step, so only different waves race, or two lanes of one store.
#include "sim/machine/races.h"
#include "sim/machine/block.h"
#include "sim/machine/findings.h"
#include "sim/support.h"

typedef struct {
  U32 time; // On the wave's own clock; 0 if there was no access.
  I32 pc;   // From the kernel's entry.
  U8 wave, lane;
  bool atomic;
} Access;

// Two readers from different waves are enough to catch a write by any wave.
typedef struct {
  Access write, reads[2];
} History;

typedef struct {
  U32 of[MAX_BLOCK_WAVES];
} Clock;

// Atomics on addresses that share a slot seem to synchronise, which can hide a race but not invent one.
enum { ATOMIC_SLOTS = 61 };

static const char UNWRITTEN[] = "read of unwritten shared memory";

struct Shadow {
  Clock barrier, waves[MAX_BLOCK_WAVES], atomics[ATOMIC_SLOTS];
  U32 size;
  History bytes[];
};

Shadow *shadow_create(U32 lds_bytes) {
  Shadow *shadow = allocate(sizeof *shadow + lds_bytes * sizeof(History));
  shadow->size = lds_bytes;
  return shadow;
}

void shadow_reset(Shadow *shadow) {
  U32 size = shadow->size;
  memset(shadow, 0, sizeof *shadow + size * sizeof(History));
  shadow->size = size;
  for (unsigned i = 0; i < MAX_BLOCK_WAVES; i++) shadow->waves[i].of[i] = 1;
}

void shadow_barrier(Shadow *shadow) {
  for (unsigned i = 0; i < MAX_BLOCK_WAVES; i++) shadow->barrier.of[i] = shadow->waves[i].of[i];
  for (unsigned i = 0; i < MAX_BLOCK_WAVES; i++) shadow->waves[i] = shadow->barrier, shadow->waves[i].of[i]++;
}

static void join(Clock *to, const Clock *from) {
  for (unsigned i = 0; i < MAX_BLOCK_WAVES; i++)
    if (from->of[i] > to->of[i]) to->of[i] = from->of[i];
}

static Clock *slot_of(Shadow *shadow, U64 address) { return &shadow->atomics[address / 4 % ATOMIC_SLOTS]; }

static bool unordered(const Wave *wave, const Access *earlier) {
  return earlier->time > wave->block->shadow->waves[wave->index].of[earlier->wave];
}

// In machine code an atomic load or store of LDS is a plain one. So a word that an atomic has written since the last
// barrier is taken for a lock or a flag: a plain load of it acquires, and a plain store releases.
static bool synchronises(const Shadow *shadow, const History *history) {
  return history->write.atomic && history->write.time > shadow->barrier.of[history->write.wave];
}

static void release(const Wave *wave, U64 address) {
  Clock *own = &wave->block->shadow->waves[wave->index];
  join(slot_of(wave->block->shadow, address), own);
  own->of[wave->index]++;
}

static _Noreturn void race(const Wave *wave, unsigned lane, AccessKind kind, U32 offset, const char *verb,
                           const Access *earlier) {
  const Block *block = wave->block;
  report_race(wave, lane, ACCESS_NAMES[kind], offset,
              (Rival){verb, block->waves[earlier->wave], earlier->lane, block->launch->kernel->entry + earlier->pc});
}

static Access access_by(const Wave *wave, unsigned lane, AccessKind kind) {
  return (Access){.time = wave->block->shadow->waves[wave->index].of[wave->index],
                  .pc = (I32)(wave->last_pc - wave->block->launch->kernel->entry),
                  .wave = wave->index,
                  .lane = lane,
                  .atomic = kind == ACCESS_ATOMIC};
}

// The compiler may merge loads across padding, so a read is reported only if none of its bytes was written.
static void check_read(const Wave *wave, unsigned lane, U32 offset, unsigned bytes) {
  Shadow *shadow = wave->block->shadow;
  bool written = false;
  for (U32 at = offset; at < offset + bytes; at++) {
    History *history = &shadow->bytes[at];
    written |= history->write.time != 0;
    if (synchronises(shadow, history)) {
      if (at == offset || at % 4 == 0)
        join(&shadow->waves[wave->index], slot_of(shadow, (uintptr_t)wave->block->lds + at));
      continue;
    }
    if (unordered(wave, &history->write)) race(wave, lane, ACCESS_READ, at, "write", &history->write);
    if (history->reads[0].wave != wave->index) history->reads[1] = history->reads[0];
    history->reads[0] = access_by(wave, lane, ACCESS_READ);
  }
  if (!written) finding(wave, lane, UNWRITTEN, "%u-byte read at LDS offset %u", bytes, offset);
}

static void check_write(const Wave *wave, unsigned lane, U32 offset, bool changes) {
  Shadow *shadow = wave->block->shadow;
  History *history = &shadow->bytes[offset];
  Access access = access_by(wave, lane, ACCESS_WRITE);
  access.atomic = synchronises(shadow, history);
  if (access.atomic) {
    release(wave, (uintptr_t)wave->block->lds + offset);
  } else if (changes) {
    if (unordered(wave, &history->write)) race(wave, lane, ACCESS_WRITE, offset, "write", &history->write);
    for (unsigned i = 0; i < 2; i++)
      if (unordered(wave, &history->reads[i])) race(wave, lane, ACCESS_WRITE, offset, "read", &history->reads[i]);
  }
  history->write = access;
}

static U8 stored_byte(const U32 *data, unsigned shift, unsigned lane, unsigned byte) {
  return data[byte / 4 * MAX_LANES + lane] >> shift >> byte % 4 * 8;
}

// Writes of the value that is there already are harmless, as when every thread sets one flag.
void check_shared_store(const Wave *wave, const Places *places, unsigned bytes, const U32 *data, unsigned shift) {
  const Block *block = wave->block;
  FOR_EACH_LANE(lane, places->in_lds) {
    U32 offset = places->host[lane] - (uintptr_t)block->lds;
    for (unsigned i = 0; i < bytes; i++) {
      const Access *last = &block->shadow->bytes[offset + i].write;
      U8 value = stored_byte(data, shift, lane, i);
      U64 within = offset + i - (places->host[last->lane] - (uintptr_t)block->lds);
      bool same_store = last->time && last->wave == wave->index && last->lane < lane &&
                        places->in_lds >> last->lane & 1 && within < bytes;
      if (same_store && stored_byte(data, shift, last->lane, within) != value)
        race(wave, lane, ACCESS_WRITE, offset + i, "write", last);
      check_write(wave, lane, offset + i, !last->time || value != block->lds[offset + i]);
    }
  }
}

void check_shared_atomic(const Wave *wave, const Places *places, unsigned bytes, bool uses_old_value) {
  Shadow *shadow = wave->block->shadow;
  FOR_EACH_LANE(lane, places->lanes) {
    join(&shadow->waves[wave->index], slot_of(shadow, places->host[lane]));
    U32 offset = places->host[lane] - (uintptr_t)wave->block->lds;
    for (U32 at = offset; places->in_lds >> lane & 1 && at < offset + bytes; at++) {
      Access *write = &shadow->bytes[at].write;
      if (!write->time && uses_old_value)
        finding(wave, lane, UNWRITTEN, "%u-byte atomic at LDS offset %u", bytes, offset);
      if (!write->atomic && unordered(wave, write)) race(wave, lane, ACCESS_ATOMIC, at, "write", write);
      *write = access_by(wave, lane, ACCESS_ATOMIC);
    }
    release(wave, places->host[lane]);
  }
}

void check_shared_load(const Wave *wave, const Places *places, unsigned bytes) {
  FOR_EACH_LANE(lane, places->in_lds) check_read(wave, lane, places->host[lane] - (uintptr_t)wave->block->lds, bytes);
}
