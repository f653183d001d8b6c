// The state of one wave, and the ways that instructions reach it.
#pragma once
#include "sim/support/numbers.h"

typedef struct Block Block;
typedef struct Wave Wave;

enum { MAX_LANES = 64, KERNEL_LANES = 32 };

// Scalar registers, in one numbering for all families.
enum {
  REG_FLAT_SCRATCH = 130,
  REG_VCC = 106,
  REG_TTMP = 108,
  REG_M0 = 124,
  REG_EXEC = 126,
  REG_SCC = 128,
  REG_NULL = 132, // Takes writes; the decoder turns a read into a constant.
  SCALAR_REGISTERS = 160,
};

// Accumulation registers follow the 256 ordinary ones. The rest is slack, so that no operand can leave the file.
enum { REG_ACCUMULATORS = 256, VECTOR_REGISTERS = 512 + 32 };

// Where LDS and scratch appear among flat addresses.
static const U64 SHARED_APERTURE = 1ULL << 48, PRIVATE_APERTURE = 2ULL << 48;

typedef enum { WAVE_RUNNING, WAVE_YIELDED, WAVE_AT_BARRIER, WAVE_ENDED, WAVE_TRAPPED } WaveState;

// Fields of the MODE register. Halves share the fields of doubles.
enum {
  MODE_ROUND_SINGLE = 0,
  MODE_ROUND_DOUBLE = 2,
  MODE_DENORMALS_SINGLE = 4,
  MODE_DENORMALS_DOUBLE = 6,
  MODE_DX10_CLAMP = 8,
  MODE_IEEE = 9,
  MODE_HALF_OVERFLOW = 23,
  MODE_INDEXING = 27,
};
enum { KEEP_INPUT_DENORMALS = 1, KEEP_OUTPUT_DENORMALS = 2 };

// A wave yields at a backward branch once it has spent its budget. Signs that it waits for another spend it faster.
enum { TURN_BUDGET = 4096, POLL_COST = 128 };
enum { MAX_CALL_DEPTH = 32 };

// What registers, LDS and scratch hold at first: a NaN, a wild index and an unmapped address.
static const U32 POISON = 0x7fbadbad;

struct Wave {
  _Alignas(64) U32 vgpr[VECTOR_REGISTERS][MAX_LANES];
  U32 sgpr[SCALAR_REGISTERS];
  U64 pc;      // Of the next instruction.
  U64 last_pc; // Of the one that is running.
  U64 all_lanes;
  unsigned lanes, index;
  U32 mode;
  bool default_mode;
  WaveState state;
  int budget;
  U64 recent_loads[2];
  U64 barrier_phase; // That of the barrier when the wave last arrived.
  U64 grid_phase;    // One more than that of the grid's barrier, while the wave waits there.
  bool awaits_host;  // From a hostcall until the atomic that gives its packet back.
  Block *block;
  U8 *scratch; // Lane after lane.
  size_t scratch_capacity;
  U64 return_addresses[MAX_CALL_DEPTH]; // For reports only.
  unsigned call_depth;
  Wave *next;
};

INLINE U64 read_pair(const Wave *wave, unsigned reg) { return wave->sgpr[reg] | (U64)wave->sgpr[reg + 1] << 32; }
INLINE void write_pair(Wave *wave, unsigned reg, U64 value) {
  wave->sgpr[reg] = (U32)value;
  wave->sgpr[reg + 1] = (U32)(value >> 32);
}

INLINE U64 active_lanes(const Wave *wave) { return read_pair(wave, REG_EXEC) & wave->all_lanes; }

INLINE void write_mask(Wave *wave, unsigned reg, U64 mask) {
  if (wave->lanes == MAX_LANES)
    write_pair(wave, reg, mask);
  else
    wave->sgpr[reg] = (U32)mask;
}

INLINE void write_lanes(U32 *restrict to, const U32 *restrict from, U64 lanes) {
  for (; lanes; lanes >>= KERNEL_LANES, to += KERNEL_LANES, from += KERNEL_LANES)
    for (unsigned i = 0; i < KERNEL_LANES; i++) {
      U32 keep = (U32)lanes & 1U << i ? 0 : ~0U;
      to[i] = (to[i] & keep) | (from[i] & ~keep);
    }
}

INLINE void set_mode(Wave *wave, U32 mode) {
  wave->mode = mode;
  wave->default_mode = (mode & (0xff | 1U << MODE_INDEXING)) == 0xf0;
}

#define FOR_EACH_LANE(lane, mask)                                                                                      \
  for (U64 lane##_rest = (mask), lane = 0; lane##_rest && (lane = __builtin_ctzll(lane##_rest), true);                 \
       lane##_rest &= lane##_rest - 1)
