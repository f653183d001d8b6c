// The arithmetic of layouts.
#include "plugin/matrix/layouts.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/formula.h"
#include "plugin/ir/wave.h"
#include <llvm-c/Target.h>

enum { NOWHERE = -1 };

static unsigned gather(const uint16_t *bits, unsigned count, unsigned number) {
  unsigned position = 0;
  for (unsigned i = 0; i < count; i++) position |= number >> i & 1 ? bits[i] : 0;
  return position;
}

static unsigned scatter(const uint16_t *bits, unsigned count, unsigned position) {
  unsigned number = 0;
  for (unsigned i = 0; i < count; i++) number |= (unsigned)((position & bits[i]) != 0) << i;
  return number;
}

unsigned slot_count(const Layout *layout) { return scatter(layout->slot, MAX_SLOT_BITS, UINT16_MAX) + 1; }

unsigned position_at(const Layout *layout, unsigned lane, unsigned slot) {
  return gather(layout->lane, MAX_LANE_BITS, lane) | gather(layout->slot, MAX_SLOT_BITS, slot);
}

unsigned lane_holding(const Layout *layout, unsigned position) {
  return scatter(layout->lane, MAX_LANE_BITS, position);
}

unsigned slot_holding(const Layout *layout, unsigned position) {
  return scatter(layout->slot, MAX_SLOT_BITS, position);
}

static Layout in_quads(const Unit *unit, unsigned first) {
  return (Layout){
      .lane = {first, first * 2, LINE, LINE * 2, LINE * 4, unit->gpu->wave_size > WARP_SIZE ? SECOND_WARP : 0}};
}

Layout cuda_factor_layout(const Unit *unit, bool is_double, unsigned depth_blocks) {
  Layout layout = in_quads(unit, is_double ? ALONG * 2 : ALONG);
  layout.slot[0] = LINE * BLOCK_LINES;
  if (depth_blocks > 1) layout.slot[1] = is_double ? ALONG : ALONG * 4;
  if (depth_blocks > 2) layout.slot[2] = ALONG * 8;
  return layout;
}

Layout cuda_sum_layout(const Unit *unit, Element sum) {
  Layout layout = in_quads(unit, ALONG * 2);
  uint16_t *slot = layout.slot;
  if (sum != ELEMENT_F16) *slot++ = ALONG;
  slot[0] = LINE * BLOCK_LINES;
  slot[1] = ALONG * BLOCK_LINES;
  return layout;
}

static int32_t step_of(const LaneTable *table, unsigned bit, LLVMOpcode join) {
  return join == LLVMAdd ? table->at[1U << bit] - table->at[0] : table->at[1U << bit] ^ table->at[0];
}

static bool is_joined_by(const Unit *unit, const LaneTable *table, LLVMOpcode join) {
  for (unsigned lane = 1; lane < unit->gpu->wave_size; lane++) {
    int32_t rest = table->at[lane & (lane - 1)], step = step_of(table, __builtin_ctz(lane), join);
    if (table->at[lane] != (join == LLVMAdd ? rest + step : rest ^ step)) return false;
  }
  return true;
}

bool is_additive(const Unit *unit, const LaneTable *table) { return is_joined_by(unit, table, LLVMAdd); }

bool is_regular(const Unit *unit, const LaneTable *table) {
  return is_additive(unit, table) || is_joined_by(unit, table, LLVMXor);
}

// A run of bits whose steps double is one field of the lane's number.
static Value build_steps(Unit *unit, const LaneTable *table, LLVMOpcode join) {
  unsigned bits = __builtin_ctz(unit->gpu->wave_size);
  Value total = NULL;
  for (unsigned first = 0, end = 1; first < bits; first = end++) {
    int32_t step = step_of(table, first, join);
    if (!step) continue;
    while (end < bits && __builtin_popcount(step) == 1 && step_of(table, end, join) == step << (end - first)) end++;
    Value field = build_binary_const(unit, LLVMLShr, build_wave_lane(unit), first);
    Value part =
        build_binary_const(unit, LLVMMul, build_binary_const(unit, LLVMAnd, field, (1U << (end - first)) - 1), step);
    total = total ? build_binary(unit, join, total, part) : part;
  }
  return total ? total : const_i32(unit, 0);
}

Value build_table_part(Unit *unit, const LaneTable *table) { return build_steps(unit, table, LLVMAdd); }

Value build_table(Unit *unit, const LaneTable *table) {
  LLVMOpcode join = is_additive(unit, table) ? LLVMAdd : LLVMXor;
  return build_binary_const(unit, join, build_steps(unit, table, join), table->at[0]);
}

// `address` is four times the lane, as ds_bpermute wants it.
static Value read_at(Unit *unit, Value value, Value address) {
  uint64_t constant;
  Type type = LLVMTypeOf(value);
  unsigned bits = LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(unit->module), type), count = (bits + 31) / 32;
  Type exact = LLVMIntTypeInContext(unit->context, bits), padded = LLVMIntTypeInContext(unit->context, count * 32);
  Value words =
      as_type(unit, build_resize(unit, reinterpret(unit, value, exact), padded), LLVMVectorType(unit->i32, count));
  for (unsigned i = 0; i < count; i++) {
    Value word = word_at(unit, words, i);
    word = is_constant(address, &constant)
               ? build_intrinsic(unit, "llvm.amdgcn.readlane", unit->i32, VALUES(word, const_i32(unit, constant / 4)))
               : build_intrinsic(unit, "llvm.amdgcn.ds.bpermute", NULL, VALUES(address, word));
    words = LLVMBuildInsertElement(unit->builder, words, word, const_i32(unit, i), "");
  }
  return reinterpret(unit, build_resize(unit, as_type(unit, words, padded), exact), type);
}

Value build_lane_read(Unit *unit, Value value, const LaneTable *sources) {
  LaneTable addresses;
  for (unsigned lane = 0; lane < MAX_LANES; lane++) addresses.at[lane] = sources->at[lane] * 4;
  return read_at(unit, value, build_table(unit, &addresses));
}

static int index_of(const uint16_t *bits, unsigned count, unsigned bit) {
  for (unsigned i = 0; i < count; i++)
    if (bit && bits[i] == bit) return (int)i;
  return NOWHERE;
}

// The lanes that have `lane_bit` of the position swap their words across `slot_bit`.
static void swap_where(Unit *unit, const Layout *layout, unsigned lane_bit, unsigned slot_bit, Words *words) {
  Value swaps = build_compare_const(
      unit, LLVMIntNE, build_binary_const(unit, LLVMAnd, build_wave_lane(unit), lane_holding(layout, lane_bit)), 0);
  unsigned across = slot_holding(layout, slot_bit);
  for (unsigned slot = 0; slot < slot_count(layout); slot++) {
    if (slot & across) continue;
    Value low = words->at[slot], high = words->at[slot | across];
    Value only = low ? low : high;
    words->at[slot] = low && high ? build_select(unit, swaps, high, low) : only;
    words->at[slot | across] = low && high ? build_select(unit, swaps, low, high) : only;
  }
}

// A lane can offer only one word to each permute. So a bit that moves from the slot to the lane is paired with one that
// moves the other way, and each permute carries the words in which the two bits have a certain xor. That takes one
// permute for each word of the result.
Words build_layout_change(Unit *unit, const Layout *from, const Layout *to, Words words) {
  unsigned to_lane[MAX_SLOT_BITS], to_slot[MAX_SLOT_BITS], pairs = 0;
  for (unsigned i = 0, j = 0; i < MAX_SLOT_BITS; i++) {
    if (index_of(to->lane, MAX_LANE_BITS, from->slot[i]) == NOWHERE) continue;
    while (index_of(from->lane, MAX_LANE_BITS, to->slot[j]) == NOWHERE) j++;
    to_lane[pairs] = from->slot[i];
    to_slot[pairs++] = to->slot[j++];
  }
  for (unsigned i = 0; i < pairs; i++) swap_where(unit, from, to_slot[i], to_lane[i], &words);
  Words moved = {0};
  for (unsigned slot = 0; slot < slot_count(to); slot++) {
    LaneTable sources = {0};
    unsigned offered = position_at(to, 0, slot);
    for (unsigned i = 0; i < pairs; i++) offered |= offered & to_slot[i] ? to_lane[i] : 0;
    for (unsigned lane = 0; lane < unit->gpu->wave_size; lane++) {
      unsigned position = position_at(to, lane, slot);
      for (unsigned i = 0; i < pairs; i++) position ^= position & to_lane[i] ? to_slot[i] : 0;
      sources.at[lane] = (int32_t)lane_holding(from, position);
    }
    Value word = words.at[slot_holding(from, offered)];
    if (word) moved.at[slot] = build_lane_read(unit, word, &sources);
  }
  for (unsigned i = 0; i < pairs; i++) swap_where(unit, to, to_lane[i], to_slot[i], &moved);
  return moved;
}
