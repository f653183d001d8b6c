// Evaluates expressions lane by lane with LLVM's constant folder, so that it does not matter how they are spelt.
#include "plugin/analysis/lanes.h"
#include "plugin/analysis/primitives.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/instructions.h"

enum { MOST_OPERANDS = 4, FOLD_BUDGET = 48, DEEPEST_CONDITION = 4 };
static const char WHOLE_WARPS[] = "crosswarp-has-whole-warps", WARP_UNIFORM[] = "crosswarp.warp.uniform";

bool has_whole_warps(Unit *unit, Value function) { return string_attribute(unit, function, WHOLE_WARPS) != NULL; }
void mark_whole_warps(Unit *unit, Value copy, Value kernel) {
  set_string_attribute(unit, copy, WHOLE_WARPS, name_of(kernel));
  set_remark_prefix(unit, copy, "in the copy for whole warps: ");
}

void forget_whole_warps(Unit *unit, Value function) {
  remove_string_attribute(function, WHOLE_WARPS);
  set_remark_prefix(unit, function, "");
}

const char *name_in_source(Unit *unit, Value function) {
  return has_whole_warps(unit, function) ? string_attribute(unit, function, WHOLE_WARPS) : name_of(function);
}

bool is_thread_x(Value value) { return is_call_to(value, "llvm.amdgcn.workitem.id.x"); }

bool is_warp_uniform(Unit *unit, Value instruction) {
  return LLVMGetMetadata(instruction, metadata_kind(unit, WARP_UNIFORM));
}
void mark_warp_uniform(Unit *unit, Value instruction) { set_mark(unit, instruction, WARP_UNIFORM); }

typedef struct {
  Unit *unit;
  int lane, budget;
  bool has_whole_warps; // Or may be taken to.
} Evaluation;

// Whether the low five bits of the result depend only on those of the operands.
static bool keeps_low_bits(Value instruction) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  return opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMMul || opcode == LLVMAnd || opcode == LLVMOr ||
         opcode == LLVMXor || (opcode == LLVMShl && LLVMIsAConstantInt(LLVMGetOperand(instruction, 1)));
}

// The constant that `value` is in one lane, or NULL. With `low_bits`, only its low five bits need be right.
static Value evaluate(Evaluation *evaluation, Value value, bool low_bits) {
  Unit *unit = evaluation->unit;
  if (LLVMIsAConstant(value)) return LLVMIsAUndefValue(value) ? NULL : value;
  if (primitive_of(value) == PRIMITIVE_LANE ||
      (low_bits && is_thread_x(value) && (evaluation->has_whole_warps || has_whole_warps(unit, function_of(value)))))
    return const_i32(unit, evaluation->lane);
  if (!LLVMIsAInstruction(value) || LLVMIsAPHINode(value) || !llvm_is_pure(value) ||
      LLVMGetNumOperands(value) > MOST_OPERANDS || --evaluation->budget < 0)
    return NULL;
  uint64_t mask;
  low_bits = (low_bits && keeps_low_bits(value)) || (LLVMGetInstructionOpcode(value) == LLVMAnd &&
                                                     is_constant(LLVMGetOperand(value, 1), &mask) && mask < WARP_SIZE);
  Value operands[MOST_OPERANDS];
  for (int i = 0; i < LLVMGetNumOperands(value); i++) {
    operands[i] = evaluate(evaluation, LLVMGetOperand(value, i), low_bits);
    if (!operands[i]) return NULL;
  }
  return llvm_fold(unit->module, value, operands);
}

static Value integer_in_lane(Unit *unit, Value value, int lane, bool low_bits) {
  return LLVMIsAConstantInt(evaluate(&(Evaluation){unit, lane, FOLD_BUDGET, false}, value, low_bits));
}

bool find_true_lanes(Unit *unit, Value condition, uint32_t *lanes) {
  *lanes = 0;
  for (int lane = 0; lane < WARP_SIZE; lane++) {
    Value known = LLVMTypeOf(condition) == unit->i1 ? integer_in_lane(unit, condition, lane, false) : NULL;
    if (!known) return false;
    *lanes |= (uint32_t)LLVMConstIntGetZExtValue(known) << lane;
  }
  return true;
}

bool find_lane_masks(Unit *unit, Value mask, uint32_t *masks) {
  for (int lane = 0; lane < WARP_SIZE; lane++) {
    Value known = LLVMIsAConstantInt(evaluate(&(Evaluation){unit, lane, FOLD_BUDGET, true}, mask, false));
    if (!known) return false;
    masks[lane] = LLVMConstIntGetZExtValue(known);
  }
  return true;
}

bool find_pattern(Unit *unit, Value shuffle, Pattern *pattern) {
  build_before(unit, shuffle);
  for (int lane = 0; lane < WARP_SIZE; lane++) {
    Value operand = integer_in_lane(unit, LLVMGetOperand(shuffle, SHUFFLE_OPERAND), lane, true);
    Value control = integer_in_lane(unit, LLVMGetOperand(shuffle, SHUFFLE_CONTROL), lane, false);
    if (!operand || !control) return false;
    Value source = build_shuffle_source(unit, primitive_of(shuffle), const_i32(unit, lane), operand, control);
    pattern->source[lane] = (int8_t)LLVMConstIntGetZExtValue(source);
  }
  return true;
}

// threadIdx.x == 5 can hold only in lane 5, and threadIdx.x < 5 only in the lanes below it.
static uint32_t lanes_by_thread(Unit *unit, Value comparison, bool outcome) {
  uint64_t bound;
  if (!is_thread_x(LLVMGetOperand(comparison, 0)) || !is_constant(LLVMGetOperand(comparison, 1), &bound) ||
      !has_whole_warps(unit, function_of(comparison)))
    return UINT32_MAX;
  LLVMIntPredicate predicate = LLVMGetICmpPredicate(comparison);
  if (predicate == (outcome ? LLVMIntEQ : LLVMIntNE)) return 1U << bound % WARP_SIZE;
  if (predicate != (outcome ? LLVMIntULT : LLVMIntUGT) || bound >= WARP_SIZE - 1) return UINT32_MAX;
  return (1U << (bound + !outcome)) - 1;
}

// The lanes in which `condition` may equal `outcome`.
static uint32_t possible_lanes(Unit *unit, Value condition, bool outcome, int depth) {
  uint32_t lanes;
  if (find_true_lanes(unit, condition, &lanes)) return outcome ? lanes : ~lanes;
  if (!LLVMIsAInstruction(condition) || depth == 0) return UINT32_MAX;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(condition);
  if (opcode == LLVMICmp) return lanes_by_thread(unit, condition, outcome);
  if (opcode != LLVMAnd && opcode != LLVMOr && opcode != LLVMSelect) return UINT32_MAX;
  Value first = LLVMGetOperand(condition, 0);
  uint32_t second = possible_lanes(unit, LLVMGetOperand(condition, 1), outcome, depth - 1);
  if (opcode == LLVMSelect)
    return (possible_lanes(unit, first, true, depth - 1) & second) |
           (possible_lanes(unit, first, false, depth - 1) &
            possible_lanes(unit, LLVMGetOperand(condition, 2), outcome, depth - 1));
  lanes = possible_lanes(unit, first, outcome, depth - 1);
  return (opcode == LLVMAnd) == outcome ? lanes & second : lanes | second;
}

uint32_t *find_running_lanes(Unit *unit, const Cfg *cfg) {
  uint32_t *running = unit_alloc(unit, cfg->count, sizeof(uint32_t));
  uint32_t (*taking)[2] = unit_alloc(unit, cfg->count, sizeof *taking);
  for (int node = 0; node < cfg->count; node++) {
    Value branch = LLVMGetBasicBlockTerminator(cfg->nodes[node].block);
    bool forks = is_conditional_branch(branch);
    for (int side = 0; side < 2; side++)
      taking[node][side] =
          forks ? possible_lanes(unit, LLVMGetCondition(branch), side == 0, DEEPEST_CONDITION) : UINT32_MAX;
  }
  running[0] = UINT32_MAX;
  for (bool grew = true; grew;) {
    grew = false;
    for (int node = 0; node < cfg->count; node++)
      for (int i = 0; i < cfg->nodes[node].successor_count; i++) {
        int next = cfg->nodes[node].successors[i];
        uint32_t arriving = running[node] & taking[node][i % 2];
        grew |= next <= node && (arriving & ~running[next]);
        running[next] |= arriving;
      }
  }
  return running;
}
