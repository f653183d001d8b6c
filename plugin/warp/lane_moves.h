// AMD's instructions that move a value between lanes in a fixed pattern, and which lane each lane then reads.
#pragma once
#include "plugin/analysis/lanes.h"

enum { ROW = 16 };
enum { DPP_IDENTITY = 0xe4, ROW_SHIFT_RIGHT = 0x110 };

typedef enum { MOVE_DPP, MOVE_PERMLANE, MOVE_PERMLANE_ACROSS, MOVE_SWIZZLE, MOVE_READLANE, MOVE_KINDS } MoveKind;

typedef struct {
  MoveKind kind;
  uint64_t control;
  uint32_t right_lanes; // Where it reads what `wanted` says.
} Move;

typedef struct {
  const char *name;
  unsigned cost; // Roughly in cycles. ds_swizzle touches no memory, but waits its turn at the LDS crossbar.
} MoveInfo;
extern const MoveInfo MOVES[MOVE_KINDS];

// The move of this kind that is right for most of `lanes`. Its right_lanes is 0 if the GPU has none.
Move best_move(const Gpu *gpu, MoveKind kind, const Pattern *wanted, uint32_t lanes);

// A lane that is switched off reads as 0, as with ds_bpermute. Only readlane gives whatever its register holds.
Value build_move(Unit *unit, Move move, Value value);
// DPP can leave `old` in whole rows (16 lanes) or banks (4 lanes of each row). This says whether `lanes` is such a set.
bool is_dpp_write_mask(uint32_t lanes);
Value build_masked_dpp(Unit *unit, Move move, Value value, Value old, uint32_t lanes);
