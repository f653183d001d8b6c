// An integer prefix sum over a warp may add in any order, so it can take the order that DPP is made for. To see one,
// we follow a value through shuffles, selects and adds, and note for each lane whose values it has summed.
#include "plugin/analysis/lanes.h"
#include "plugin/analysis/primitives.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/passes.h"
#include "plugin/warp/lane_moves.h"

enum { DEEPEST_SUM = 64 };

typedef struct {
  uint64_t terms[WARP_SIZE]; // A bit for each lane whose value of the root is in the sum.
} Sum;

static const uint64_t COUNTS_TWICE = 1ULL << WARP_SIZE;

typedef struct {
  Unit *unit;
  Value root;
  Map index; // By value, into `sums`.
  Sum sums[DEEPEST_SUM];
} Search;

static const Sum *sum_of(const Search *search, Value value) {
  static const Sum ZERO;
  int known = map_get(&search->index, value);
  return known != NOT_FOUND ? &search->sums[known] : LLVMIsAConstantInt(value) && LLVMIsNull(value) ? &ZERO : NULL;
}

static bool derive(const Search *search, Value instruction, Sum *sum) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  bool is_select = opcode == LLVMSelect;
  Pattern pattern;
  uint32_t chosen = 0;
  if (is_shuffle(primitive_of(instruction))) {
    const Sum *moved = sum_of(search, LLVMGetOperand(instruction, SHUFFLE_VALUE));
    if (!moved || !find_pattern(search->unit, instruction, &pattern)) return false;
    for (int lane = 0; lane < WARP_SIZE; lane++) sum->terms[lane] = moved->terms[pattern.source[lane]];
    return true;
  }
  if (opcode != LLVMAdd && !is_select) return false;
  const Sum *left = sum_of(search, LLVMGetOperand(instruction, is_select));
  const Sum *right = sum_of(search, LLVMGetOperand(instruction, is_select + 1));
  if (!left || !right || (is_select && !find_true_lanes(search->unit, LLVMGetOperand(instruction, 0), &chosen)))
    return false;
  for (int lane = 0; lane < WARP_SIZE; lane++) {
    uint64_t a = left->terms[lane], b = right->terms[lane];
    sum->terms[lane] = is_select ? (chosen >> lane & 1 ? a : b) : a | b | (a & b ? COUNTS_TWICE : 0);
  }
  return true;
}

static bool is_prefix(const Sum *sum, bool inclusive) {
  for (int lane = 0; lane < WARP_SIZE; lane++)
    if (sum->terms[lane] != (1ULL << (lane + inclusive)) - 1) return false;
  return true;
}

static Value build_scan(Unit *unit, Value value) {
  for (unsigned distance = 1; distance < ROW; distance *= 2)
    value =
        build_binary(unit, LLVMAdd, value, build_move(unit, (Move){MOVE_DPP, ROW_SHIFT_RIGHT + distance, 0}, value));
  Pattern carry;
  const uint32_t upper_row = UINT32_MAX << ROW;
  for (int lane = 0; lane < WARP_SIZE; lane++) carry.source[lane] = lane < ROW ? ANY_LANE : ROW - 1;
  Move move = {MOVE_DPP, DPP_IDENTITY, 0};
  Value carried = value;
  if (gpu_is_cdna(unit->gpu))
    move = best_move(unit->gpu, MOVE_DPP, &carry, upper_row);
  else
    carried = build_move(unit, best_move(unit->gpu, MOVE_PERMLANE_ACROSS, &carry, upper_row), value);
  return build_binary(unit, LLVMAdd, value, build_masked_dpp(unit, move, carried, const_i32(unit, 0), upper_row));
}

// The shuffles that this leaves unused cost nothing: opt_shuffles drops them.
static bool replace_scan(Unit *unit, Value first_shuffle) {
  Search search = {.unit = unit, .root = LLVMGetOperand(first_shuffle, SHUFFLE_VALUE)};
  map_put(unit, &search.index, search.root, 0);
  for (int lane = 0; lane < WARP_SIZE; lane++) search.sums[0].terms[lane] = 1U << lane;
  for (Value at = first_shuffle; at && search.index.count < DEEPEST_SUM; at = LLVMGetNextInstruction(at)) {
    Sum *sum = &search.sums[search.index.count];
    if (LLVMTypeOf(at) != unit->i32 || !derive(&search, at, sum)) continue;
    map_put(unit, &search.index, at, (int)search.index.count);
    bool inclusive = is_prefix(sum, true);
    if (!inclusive && !is_prefix(sum, false)) continue;
    report_remark(unit, first_shuffle, "prefix sum uses DPP");
    build_before(unit, at);
    Value scan = build_scan(unit, search.root);
    LLVMReplaceAllUsesWith(at, inclusive ? scan : build_binary(unit, LLVMSub, scan, search.root));
    return true;
  }
  return false;
}

bool opt_scans(Unit *unit, Value call) {
  uint64_t distance;
  return primitive_of(call) == PRIMITIVE_SHUFFLE_UP && is_constant(LLVMGetOperand(call, SHUFFLE_OPERAND), &distance) &&
         distance == 1 && replace_scan(unit, call);
}
