// Finds the host memory behind each lane of a memory instruction, and checks that the lane may use it.
#pragma once
#include "sim/isa/instruction.h"
#include "sim/state/block.h"

// The sources of a memory instruction.
enum { ADDRESS, BASE, DATA, SECOND_DATA };

// Flags of the rows of memory instructions.
enum {
  STORES = 1,
  SIGNED = 2,
  LOW_HALF = 4,
  HIGH_HALF = 8,
  TWO_ADDRESSES = 16,
  STRIDE_64 = 32,
  FLOATING = 64,
  ATOMIC = 128,
};

Decode decode_memory;

// `part` picks the first or second address of the LDS instructions that have two.
void find_places(Wave *wave, const Instruction *in, AccessKind kind, unsigned part, Places *places);
// The active lanes whose first `bytes` lie within the range of the instruction's buffer.
U64 lanes_in_buffer(const Wave *wave, const Instruction *in, unsigned bytes);
// The region that holds `address`. Ends the run with a finding unless `bytes` from there may be used.
const Region *find_region(Wave *wave, unsigned lane, U64 address, unsigned bytes, AccessKind kind);
// Whether these bytes leave an allocation by so little that hardware would still read them.
bool is_just_past_allocation(Block *block, U64 address, unsigned bytes);
U8 *find_in_lds(const Wave *wave, unsigned lane, U32 offset, unsigned bytes, AccessKind kind);
// Lets the scheduler see a wave that reads one place over and over.
void note_load(Wave *wave, U64 address);

INLINE void *place_of(const Places *places, unsigned lane) { return (void *)(uintptr_t)places->host[lane]; }

// Tells the observers of an access that is about to happen.
INLINE void announce(const Wave *wave, Access told) { NOTIFY(wave->block->audience, access, wave, &told); }
