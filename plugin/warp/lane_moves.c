// Encodings and meanings are from AMD's ISA manuals: "Data Parallel Processing", V_PERMLANE16_B32 and DS_SWIZZLE_B32.
#include "plugin/warp/lane_moves.h"
#include "plugin/ir/builder.h"

enum { QUAD = 4, OCTET = 8 };
enum {
  ROW_SHIFT_LEFT = 0x100,
  ROW_ROTATE_RIGHT = 0x120,
  WAVE_SHIFT_LEFT = 0x130,
  WAVE_SHIFT_RIGHT = 0x138,
  ROW_MIRROR = 0x140,
  ROW_HALF_MIRROR = 0x141,
  ROW_BROADCAST_15 = 0x142,
  ROW_SHARE = 0x150,
  ROW_XOR = 0x160,
  DPP_END = 0x170,
};
enum { SWIZZLE_ROTATE = 0xc000, SWIZZLE_OR_SHIFT = 5, SWIZZLE_XOR_SHIFT = 10 };

const MoveInfo MOVES[MOVE_KINDS] = {
    [MOVE_DPP] = {"DPP", 1},
    [MOVE_PERMLANE] = {"permlane16", 2},
    [MOVE_PERMLANE_ACROSS] = {"permlanex16", 2},
    [MOVE_SWIZZLE] = {"ds_swizzle", 6},
    [MOVE_READLANE] = {"readlane", 1},
};

static bool has_dpp(const Gpu *gpu, unsigned control) {
  if (control < WAVE_SHIFT_LEFT) return control % ROW != 0;
  if (control == WAVE_SHIFT_LEFT || control == WAVE_SHIFT_RIGHT || control == ROW_BROADCAST_15) return gpu_is_cdna(gpu);
  if (control >= ROW_XOR) return !gpu_is_cdna(gpu);
  return control == ROW_MIRROR || control == ROW_HALF_MIRROR || (control >= ROW_SHARE && gpu->family >= GPU_CDNA2);
}

static int in_row(int lane, int column) {
  return column >= 0 && column < ROW ? lane / ROW * ROW + column : OUTSIDE_WARP;
}

static int dpp_source(int control, int lane) {
  int amount = control % ROW, column = lane % ROW;
  if (control < ROW_SHIFT_LEFT) return lane / QUAD * QUAD + (control >> lane % QUAD * 2) % QUAD;
  switch (control < WAVE_SHIFT_LEFT || control >= ROW_SHARE ? control - amount : control) {
  case ROW_SHIFT_LEFT: return in_row(lane, column + amount);
  case ROW_SHIFT_RIGHT: return in_row(lane, column - amount);
  case ROW_ROTATE_RIGHT: return in_row(lane, (column + ROW - amount) % ROW);
  case WAVE_SHIFT_LEFT: return lane + 1 < WARP_SIZE ? lane + 1 : OUTSIDE_WARP;
  case WAVE_SHIFT_RIGHT: return lane - 1;
  case ROW_MIRROR: return lane ^ (ROW - 1);
  case ROW_HALF_MIRROR: return lane ^ (OCTET - 1);
  case ROW_BROADCAST_15: return lane >= ROW ? ROW - 1 : OUTSIDE_WARP;
  case ROW_SHARE: return in_row(lane, amount);
  default: return lane ^ amount;
  }
}

static int swizzle_source(int control, int lane) {
  if (control >= SWIZZLE_ROTATE) return (lane + (control >> SWIZZLE_OR_SHIFT)) % WARP_SIZE;
  return (((lane & control) | control >> SWIZZLE_OR_SHIFT) ^ control >> SWIZZLE_XOR_SHIFT) % WARP_SIZE;
}

static int source_of(MoveKind kind, uint64_t control, int lane) {
  switch (kind) {
  case MOVE_DPP: return dpp_source((int)control, lane);
  case MOVE_PERMLANE: return in_row(lane, (int)((control >> lane % ROW * 4) % ROW));
  case MOVE_PERMLANE_ACROSS: return in_row(lane ^ ROW, (int)((control >> lane % ROW * 4) % ROW));
  case MOVE_SWIZZLE: return swizzle_source((int)control, lane);
  default: return (int)control;
  }
}

// The selectors of an instruction by which every group of `size` lanes picks alike, from itself or (`across`) the
// other.
static uint64_t selectors(const Pattern *wanted, uint32_t lanes, int size, bool across) {
  int bits = __builtin_ctz(size);
  uint64_t control = 0;
  for (int lane = WARP_SIZE; lane-- > 0;) {
    if (!(lanes >> lane & 1) || wanted->source[lane] / size != (lane / size ^ across)) continue;
    control &= ~((uint64_t)(size - 1) << lane % size * bits);
    control |= (uint64_t)(wanted->source[lane] % size) << lane % size * bits;
  }
  return control;
}

// Each bit of the source is a copy of the lane's, its opposite, or a constant.
static uint64_t swizzle_masks(const Pattern *wanted, uint32_t lanes) {
  int first = __builtin_ctz(lanes), varying = 0;
  for (int lane = 0; lane < WARP_SIZE; lane++)
    if (lanes >> lane & 1) varying |= wanted->source[lane] ^ wanted->source[first];
  return varying | ((first & varying) ^ wanted->source[first]) << SWIZZLE_XOR_SHIFT;
}

static void consider(Move *best, uint64_t control, const Pattern *wanted, uint32_t lanes) {
  uint32_t right = 0;
  for (int lane = 0; lane < WARP_SIZE; lane++)
    right |=
        (uint32_t)(wanted->source[lane] == ANY_LANE || source_of(best->kind, control, lane) == wanted->source[lane])
        << lane;
  if (__builtin_popcount(right & lanes) > __builtin_popcount(best->right_lanes & lanes))
    *best = (Move){best->kind, control, right};
}

Move best_move(const Gpu *gpu, MoveKind kind, const Pattern *wanted, uint32_t lanes) {
  Move best = {.kind = kind};
  int first = __builtin_ctz(lanes);
  if (kind == MOVE_DPP) {
    consider(&best, selectors(wanted, lanes, QUAD, false), wanted, lanes);
    for (unsigned control = ROW_SHIFT_LEFT; control < DPP_END; control++)
      if (has_dpp(gpu, control)) consider(&best, control, wanted, lanes);
  } else if (kind == MOVE_SWIZZLE) {
    consider(&best, swizzle_masks(wanted, lanes), wanted, lanes);
    consider(&best, SWIZZLE_ROTATE | (wanted->source[first] - first + WARP_SIZE) % WARP_SIZE << SWIZZLE_OR_SHIFT,
             wanted, lanes);
  } else if (kind == MOVE_READLANE) {
    if (gpu->wave_size == WARP_SIZE) consider(&best, wanted->source[first], wanted, lanes);
    // Only for a broadcast. As part of a shift it would read past the end of a partial warp.
    if (best.right_lanes != UINT32_MAX) best.right_lanes = 0;
  } else if (!gpu_is_cdna(gpu)) {
    consider(&best, selectors(wanted, lanes, ROW, kind == MOVE_PERMLANE_ACROSS), wanted, lanes);
  }
  return best;
}

static unsigned bank_mask(uint32_t lanes) {
  unsigned banks = 0;
  for (int bank = 0; bank < ROW / QUAD; bank++) banks |= ((lanes | lanes >> ROW) >> bank * QUAD & 1) << bank;
  return banks;
}

static unsigned row_mask(uint32_t lanes) { return (lanes << ROW != 0) | (lanes >> ROW != 0) << 1; }

bool is_dpp_write_mask(uint32_t lanes) {
  for (int lane = 0; lane < WARP_SIZE; lane++)
    if ((lanes >> lane & 1) != (row_mask(lanes) >> lane / ROW & bank_mask(lanes) >> lane % ROW / QUAD & 1))
      return false;
  return true;
}

Value build_masked_dpp(Unit *unit, Move move, Value value, Value old, uint32_t lanes) {
  Value rows = const_i32(unit, row_mask(lanes) | row_mask(lanes) << 2), zero_if_off = LLVMConstAllOnes(unit->i1);
  return build_intrinsic(
      unit, "llvm.amdgcn.update.dpp", unit->i32,
      VALUES(old, value, const_i32(unit, move.control), rows, const_i32(unit, bank_mask(lanes)), zero_if_off));
}

Value build_move(Unit *unit, Move move, Value value) {
  Value low = const_i32(unit, (uint32_t)move.control), high = const_i32(unit, move.control >> 32);
  Value unused = LLVMGetPoison(unit->i32);
  switch (move.kind) {
  case MOVE_DPP: return build_masked_dpp(unit, move, value, unused, UINT32_MAX);
  case MOVE_SWIZZLE: return build_intrinsic(unit, "llvm.amdgcn.ds.swizzle", NULL, VALUES(value, low));
  case MOVE_READLANE: return build_intrinsic(unit, "llvm.amdgcn.readlane", unit->i32, VALUES(value, low));
  default: {
    Value read_if_off = LLVMConstNull(unit->i1), zero_if_off = LLVMConstAllOnes(unit->i1);
    return build_intrinsic(unit, move.kind == MOVE_PERMLANE ? "llvm.amdgcn.permlane16" : "llvm.amdgcn.permlanex16",
                           unit->i32, VALUES(unused, value, low, high, read_if_off, zero_if_off));
  }
  }
}
