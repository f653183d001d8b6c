// Instructions that move values between lanes or between indexed registers, and the patterns of DPP.
#include "sim/isa/syntax.h"
#include "sim/isa/vector.h"
#include "sim/state/block.h"
#include "sim/support/support.h"

enum { NO_LANE = -1 };

typedef enum {
  ROW_SHL,
  ROW_SHR,
  ROW_ROR,
  ROW_SHARE,
  ROW_NEWBCAST,
  ROW_XMASK,
  ROW_MIRROR,
  ROW_HALF_MIRROR,
  ROW_BCAST,
  WAVE_SHL,
  WAVE_SHR,
  WAVE_ROL,
  WAVE_ROR,
  QUAD_PERM,
  DPP8,
  CONTROL_COUNT
} Control;

static const char *const CONTROL_NAMES[CONTROL_COUNT] = {
    "row_shl",   "row_shr",  "row_ror",  "row_share", "row_newbcast", "row_xmask", "row_mirror", "row_half_mirror",
    "row_bcast", "wave_shl", "wave_shr", "wave_rol",  "wave_ror",     "quad_perm", "dpp8"};

static int source_lane(Control control, int n, const U8 *list, int lane) {
  int row = lane & ~15, column = lane & 15;
  switch (control) {
  case ROW_SHL: return column + n < 16 ? lane + n : NO_LANE;
  case ROW_SHR: return column >= n ? lane - n : NO_LANE;
  case ROW_ROR: return row | ((column - n) & 15);
  case ROW_SHARE:
  case ROW_NEWBCAST: return row | n;
  case ROW_XMASK: return lane ^ n;
  case ROW_MIRROR: return lane ^ 15;
  case ROW_HALF_MIRROR: return lane ^ 7;
  case ROW_BCAST: return n == 15 ? row - 1 : lane >= 32 ? 31 : NO_LANE;
  case WAVE_SHL: return lane < 63 ? lane + 1 : NO_LANE;
  case WAVE_SHR: return lane - 1;
  case WAVE_ROL: return (lane + 1) & 63;
  case WAVE_ROR: return (lane - 1) & 63;
  case QUAD_PERM: return (lane & ~3) | (list[lane & 3] & 3);
  default: return (lane & ~7) | (list[lane & 7] & 7);
  }
}

bool decode_lane_pattern(const Syntax *syntax, Instruction *in) {
  if (!strstr(syntax->text, "dpp") && !modifier(syntax, "row_mask")) return true;
  Control control = 0;
  while (control < CONTROL_COUNT && !modifier(syntax, CONTROL_NAMES[control])) control++;
  if (control == CONTROL_COUNT) return false;
  U8 list[8] = {0};
  modifier_list(syntax, CONTROL_NAMES[control], list);
  int n = modifier_number(syntax, CONTROL_NAMES[control], 0) & 15;
  if (control == ROW_BCAST) n = modifier_number(syntax, "row_bcast", 0);
  unsigned rows = modifier_number(syntax, "row_mask", 15), banks = modifier_number(syntax, "bank_mask", 15);

  LanePattern *pattern = in->pattern = allocate(sizeof *pattern);
  pattern->zero_if_missing = control == DPP8 || modifier(syntax, "bound_ctrl");
  pattern->read_inactive = modifier_number(syntax, "fi", 0);
  for (int lane = 0; lane < MAX_LANES; lane++) {
    pattern->source[lane] = (int8_t)source_lane(control, n, list, lane);
    pattern->writable |= (U64)(rows >> lane / 16 & banks >> lane / 4 % 4 & 1) << lane;
  }
  in->category = CATEGORY_CROSS_LANE;
  return true;
}

// The row's `detail` spells the arguments: v for a vector register, s for a scalar one, c for any scalar value, * for
// any.
static bool decode_arguments(const Syntax *syntax, Instruction *in) {
  const char *kinds = in->operation->detail;
  if (syntax->count != strlen(kinds) || modifier(syntax, "row_mask") || modifier(syntax, "dpp8") ||
      modifier(syntax, "src0_sel"))
    return false;
  for (unsigned i = 0; kinds[i]; i++) {
    const Argument *argument = &syntax->arguments[i];
    Operand *operand = i ? &in->sources[i - 1] : &in->result;
    bool valid = kinds[i] == '*' ? source_operand(argument, TYPE_U32, operand)
                 : kinds[i] == 'c'
                     ? scalar_source(argument, TYPE_U32, operand)
                     : register_operand(argument, kinds[i] == 'v' ? OPERAND_VECTOR : OPERAND_SCALAR, TYPE_U32, operand);
    if (!valid) return false;
  }
  in->immediate = (U16)syntax->word; // The offset of a DS instruction.
  in->second_immediate = (I32)modifier_bits(
      syntax, "op_sel", modifier_number(syntax, "fi", 0) | modifier_number(syntax, "bound_ctrl", 0) << 1);
  return true;
}

enum { READ_INACTIVE = 1, ZERO_IF_MISSING = 2 };

static unsigned chosen_lane(const Wave *wave, const Instruction *in) {
  return read_scalar(wave, &in->sources[1]) & (wave->lanes - 1);
}

static void read_one_lane(Wave *wave, const Instruction *in) {
  wave->sgpr[in->result.reg] = read_lane(wave, &in->sources[0], chosen_lane(wave, in));
}

static void read_first_lane(Wave *wave, const Instruction *in) {
  U64 active = active_lanes(wave);
  wave->sgpr[in->result.reg] = read_lane(wave, &in->sources[0], active ? lowest_set(active) : 0);
}

static void write_one_lane(Wave *wave, const Instruction *in) {
  wave->vgpr[in->result.reg][chosen_lane(wave, in)] = (U32)read_scalar(wave, &in->sources[0]);
}

typedef unsigned Route(const Wave *wave, const Instruction *in, unsigned lane);

// Each active lane takes `data` from the lane that `route` names. If that lane is off, it gets zero or keeps its value.
INLINE void gather(Wave *wave, const Instruction *in, const Operand *data, unsigned policy, Route *route) {
  U64 active = active_lanes(wave), readable = policy & READ_INACTIVE ? wave->all_lanes : active, writing = active;
  U32 values[MAX_LANES] = {0};
  FOR_EACH_LANE(lane, active) {
    unsigned from = route(wave, in, lane);
    if (readable >> from & 1)
      values[lane] = wave->vgpr[data->reg][from];
    else if (!(policy & ZERO_IF_MISSING))
      writing &= ~(1ULL << lane);
  }
  write_lanes(wave->vgpr[in->result.reg], values, writing);
}

static unsigned within_row(const Wave *wave, const Instruction *in, unsigned lane) {
  if (in->sources[2].kind == OPERAND_NONE) return (lane & ~15U) | (read_lane(wave, &in->sources[1], lane) & 15);
  return (lane & ~15U) | (read_lane(wave, &in->sources[lane & 8 ? 2 : 1], lane) >> lane % 8 * 4 & 15);
}

static unsigned other_row(const Wave *wave, const Instruction *in, unsigned lane) {
  return within_row(wave, in, lane) ^ 16;
}
static unsigned other_half(const Wave *wave, const Instruction *in, unsigned lane) {
  return (void)wave, (void)in, lane ^ 32;
}

static void permute_rows(Wave *wave, const Instruction *in) {
  gather(wave, in, in->sources, in->second_immediate, within_row);
}
static void cross_rows(Wave *wave, const Instruction *in) {
  gather(wave, in, in->sources, in->second_immediate, other_row);
}

static void cross_halves(Wave *wave, const Instruction *in) {
  if (wave->lanes == MAX_LANES) gather(wave, in, in->sources, READ_INACTIVE, other_half);
}

// Swaps the odd groups of the first register with the even groups of the second.
static void swap_groups(Wave *wave, const Instruction *in, unsigned group) {
  U32 *registers[] = {wave->vgpr[in->sources[0].reg], wave->vgpr[in->result.reg]}, before[2][MAX_LANES];
  for (unsigned i = 0; i < 2; i++) memcpy(before[i], registers[i], sizeof before[i]);
  U64 active = active_lanes(wave), readable = in->second_immediate & READ_INACTIVE ? wave->all_lanes : active;
  FOR_EACH_LANE(lane, active) {
    bool odd = lane & group;
    if (readable >> (lane ^ group) & 1)
      registers[odd][lane] = before[!odd][lane ^ group];
    else if (in->second_immediate & ZERO_IF_MISSING)
      registers[odd][lane] = 0;
  }
}

static void swap_rows(Wave *wave, const Instruction *in) { swap_groups(wave, in, 16); }
static void swap_halves(Wave *wave, const Instruction *in) { swap_groups(wave, in, 32); }

// RDNA 2 and 3 permute each half of a wave64 by itself.
static unsigned addressed_lane(const Wave *wave, const Instruction *in, unsigned lane) {
  GpuFamily family = wave->block->launch->kernel->code->gpu->family;
  unsigned span = family >= GPU_RDNA1 && family <= GPU_RDNA3 ? 32 : wave->lanes;
  return (lane & ~(span - 1)) | ((read_lane(wave, &in->sources[0], lane) + in->immediate) / 4 & (span - 1));
}

static void pull(Wave *wave, const Instruction *in) {
  gather(wave, in, &in->sources[1], ZERO_IF_MISSING | in->operation->flags, addressed_lane);
}

static void push(Wave *wave, const Instruction *in) {
  U32 values[MAX_LANES] = {0};
  FOR_EACH_LANE(lane, active_lanes(wave))
  values[addressed_lane(wave, in, lane)] = read_lane(wave, &in->sources[1], lane);
  write_lanes(wave->vgpr[in->result.reg], values, active_lanes(wave));
}

static unsigned swizzled_lane(const Wave *wave, const Instruction *in, unsigned lane) {
  (void)wave;
  unsigned control = in->immediate, half = lane & 32, i = lane & 31, mask = control & 31;
  if (control >= 0xe000) return half | (__builtin_bitreverse8(i) >> 3 >> __builtin_popcount(mask)) | (i & mask); // FFT.
  if (control >= 0xc000) {
    unsigned rotation = control >> 5 & 31, rotated = control & 0x400 ? i - rotation : i + rotation;
    return half | (i & mask) | (rotated & ~mask & 31);
  }
  if (control >= 0x8000) return (lane & ~3U) | (control >> lane % 4 * 2 & 3);
  return half | (((i & mask) | (control >> 5 & 31)) ^ (control >> 10 & 31));
}

static void swizzle(Wave *wave, const Instruction *in) {
  gather(wave, in, in->sources, ZERO_IF_MISSING, swizzled_lane);
}

// M0 is added to the number of the source, of the destination or of both. Past the file, hardware uses register 0.
enum { INDEXED_SOURCE = 1, INDEXED_RESULT = 2, SPLIT_INDEX = 4 };

static unsigned indexed(const Wave *wave, const Instruction *in, unsigned which) {
  const Operand *operand = which == INDEXED_SOURCE ? in->sources : &in->result;
  U64 index = in->operation->flags & which ? wave->sgpr[REG_M0] : 0;
  if (in->operation->flags & SPLIT_INDEX) index = index >> (which == INDEXED_RESULT ? 16 : 0) & 0x3ff;
  if (index && operand->reg + index >= (operand->kind == OPERAND_VECTOR ? REG_ACCUMULATORS : REG_VCC)) return 0;
  return operand->reg + index;
}

static void move_indexed(Wave *wave, const Instruction *in) {
  Operand source = in->sources[0];
  source.reg = indexed(wave, in, INDEXED_SOURCE);
  unsigned to = indexed(wave, in, INDEXED_RESULT);
  if (in->result.kind == OPERAND_VECTOR) {
    FOR_EACH_LANE(lane, active_lanes(wave)) wave->vgpr[to][lane] = read_lane(wave, &source, lane);
  } else if (in->operation->result == TYPE_U64) {
    write_pair(wave, to, read_scalar(wave, &source));
  } else {
    wave->sgpr[to] = (U32)read_scalar(wave, &source);
  }
}

#define ROW(row_names, kinds, row_category, row_run, ...)                                                              \
  {.names = row_names,                                                                                                 \
   .detail = kinds,                                                                                                    \
   .decode = decode_arguments,                                                                                         \
   .category = CATEGORY_##row_category,                                                                                \
   .run = row_run,                                                                                                     \
   __VA_ARGS__}

const Operation CROSS_LANE_OPERATIONS[] = {
    ROW("v_readlane_b32", "svc", CROSS_LANE, read_one_lane),
    ROW("v_readfirstlane_b32", "sv", CROSS_LANE, read_first_lane),
    ROW("v_writelane_b32", "vcc", CROSS_LANE, write_one_lane),
    ROW("v_permlane16_b32", "vvcc", CROSS_LANE, permute_rows),
    ROW("v_permlanex16_b32", "vvcc", CROSS_LANE, cross_rows),
    ROW("v_permlane16_var_b32", "vvv", CROSS_LANE, permute_rows),
    ROW("v_permlanex16_var_b32", "vvv", CROSS_LANE, cross_rows),
    ROW("v_permlane64_b32", "vv", CROSS_LANE, cross_halves),
    ROW("v_permlane16_swap_b32", "vv", CROSS_LANE, swap_rows),
    ROW("v_permlane32_swap_b32", "vv", CROSS_LANE, swap_halves),
    ROW("ds_bpermute_b32", "vvv", LDS, pull),
    ROW("ds_bpermute_fi_b32", "vvv", LDS, pull, .flags = READ_INACTIVE),
    ROW("ds_permute_b32", "vvv", LDS, push),
    ROW("ds_swizzle_b32", "vv", LDS, swizzle),
    ROW("v_movrels_b32", "vv", VECTOR, move_indexed, .flags = INDEXED_SOURCE),
    ROW("v_movreld_b32", "v*", VECTOR, move_indexed, .flags = INDEXED_RESULT),
    ROW("v_movrelsd_b32", "vv", VECTOR, move_indexed, .flags = INDEXED_SOURCE | INDEXED_RESULT),
    ROW("v_movrelsd_2_b32", "vv", VECTOR, move_indexed, .flags = INDEXED_SOURCE | INDEXED_RESULT | SPLIT_INDEX),
    ROW("s_movrels_b32", "ss", SCALAR, move_indexed, .flags = INDEXED_SOURCE),
    ROW("s_movreld_b32", "sc", SCALAR, move_indexed, .flags = INDEXED_RESULT),
    ROW("s_movrels_b64", "ss", SCALAR, move_indexed, .flags = INDEXED_SOURCE, .result = TYPE_U64),
    ROW("s_movreld_b64", "sc", SCALAR, move_indexed, .flags = INDEXED_RESULT, .result = TYPE_U64),
    ROW("s_movrelsd_2_b32", "ss", SCALAR, move_indexed, .flags = INDEXED_SOURCE | INDEXED_RESULT | SPLIT_INDEX),
    {0}};
