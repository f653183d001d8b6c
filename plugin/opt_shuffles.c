// A shuffle whose source is a known function of the lane needs no ds_bpermute. We work out the source of each of the
// 32 lanes, however the program spelt it, and cover that pattern with the cheapest fixed moves.
#include "plugin/builder.h"
#include "plugin/diagnostics.h"
#include "plugin/lane_moves.h"
#include "plugin/options.h"
#include "plugin/passes.h"
#include "plugin/primitives.h"
#include "plugin/wave.h"

enum { MOST_STEPS = 3, MOST_OPERANDS = 4, FOLD_BUDGET = 64 };
enum { SELECT_COST = 2, MASKED_DPP_COST = 1, BPERMUTE_COST = 11 };

typedef struct {
  Move move;
  uint32_t written; // The other lanes keep what earlier steps gave them, or at first their own value.
} Step;

typedef struct {
  Step steps[MOST_STEPS];
  unsigned count, cost;
  uint32_t wrong_lanes;
} Plan;

// The constant that `value` is in one lane, or NULL.
static Value value_in_lane(Unit *unit, Value value, int lane, int *budget) {
  if (LLVMIsAConstant(value)) return value;
  if (primitive_of(value) == PRIMITIVE_LANE) return const_i32(unit, lane);
  if (!LLVMIsAInstruction(value) || LLVMIsAPHINode(value) || LLVMIsALoadInst(value) || primitive_of(value) ||
      LLVMGetNumOperands(value) > MOST_OPERANDS || --*budget < 0)
    return NULL;
  Value operands[MOST_OPERANDS];
  for (int i = 0; i < LLVMGetNumOperands(value); i++) {
    operands[i] = value_in_lane(unit, LLVMGetOperand(value, i), lane, budget);
    if (!operands[i]) return NULL;
  }
  return llvm_fold(unit, value, operands);
}

static bool find_pattern(Unit *unit, Value call, Pattern *pattern) {
  for (int lane = 0; lane < WARP_SIZE; lane++) {
    int budget = FOLD_BUDGET;
    Value operand = value_in_lane(unit, LLVMGetOperand(call, SHUFFLE_OPERAND), lane, &budget);
    Value control = value_in_lane(unit, LLVMGetOperand(call, SHUFFLE_CONTROL), lane, &budget);
    if (!operand || !control || !LLVMIsAConstantInt(operand) || !LLVMIsAConstantInt(control)) return false;
    Value source = build_shuffle_source(unit, primitive_of(call), const_i32(unit, lane), operand, control);
    pattern->source[lane] = (int8_t)LLVMConstIntGetZExtValue(source);
  }
  return true;
}

static bool is_masked_dpp(Step step) { return step.move.kind == MOVE_DPP && is_dpp_write_mask(step.written); }

static void search(const Gpu *gpu, const Pattern *pattern, Plan plan, Plan *best);

static void try_step(const Gpu *gpu, const Pattern *pattern, Plan plan, Step step, Plan *best) {
  plan.steps[plan.count++] = step;
  plan.cost += MOVES[step.move.kind].cost;
  if (step.written != UINT32_MAX) plan.cost += is_masked_dpp(step) ? MASKED_DPP_COST : SELECT_COST;
  plan.wrong_lanes = (plan.wrong_lanes & ~step.written) | (step.written & ~step.move.right_lanes);
  search(gpu, pattern, plan, best);
}

static void search(const Gpu *gpu, const Pattern *pattern, Plan plan, Plan *best) {
  if (plan.cost >= best->cost) return;
  if (!plan.wrong_lanes) *best = plan;
  for (MoveKind kind = 0; kind < MOVE_KINDS && plan.wrong_lanes && plan.count < MOST_STEPS; kind++) {
    if (plan.cost + MOVES[kind].cost >= best->cost) continue;
    Move move = best_move(gpu, kind, pattern, plan.count ? plan.wrong_lanes : UINT32_MAX);
    if (plan.count == 0 && move.right_lanes) try_step(gpu, pattern, plan, (Step){move, UINT32_MAX}, best);
    if (plan.count == 0) move = best_move(gpu, kind, pattern, plan.wrong_lanes);
    if (move.right_lanes & plan.wrong_lanes) try_step(gpu, pattern, plan, (Step){move, move.right_lanes}, best);
  }
}

static Plan plan_for(const Gpu *gpu, const Pattern *pattern) {
  Plan start = {0}, best = {.cost = BPERMUTE_COST, .wrong_lanes = UINT32_MAX};
  for (int lane = 0; lane < WARP_SIZE; lane++) start.wrong_lanes |= (uint32_t)(pattern->source[lane] != lane) << lane;
  search(gpu, pattern, start, &best);
  return best;
}

static Value build_plan(Unit *unit, const Plan *plan, Value value) {
  Value result = value;
  for (const Step *step = plan->steps; step < plan->steps + plan->count; step++) {
    if (step->written == UINT32_MAX) {
      result = build_move(unit, step->move, value);
    } else if (is_masked_dpp(*step)) {
      result = build_masked_dpp(unit, step->move, value, result, step->written);
    } else {
      Value moved = build_move(unit, step->move, value);
      result = build_select(unit, build_in_lanes(unit, step->written), moved, result);
    }
  }
  return result;
}

// Unrolled code repeats a few patterns many times.
typedef struct KnownPlan {
  Pattern pattern;
  Plan plan;
  struct KnownPlan *next;
} KnownPlan;

static const Plan *known_plan(Unit *unit, KnownPlan **known, const Pattern *pattern) {
  for (KnownPlan *at = *known; at; at = at->next)
    if (memcmp(&at->pattern, pattern, sizeof *pattern) == 0) return &at->plan;
  KnownPlan *added = unit_alloc(unit, 1, sizeof *added);
  *added = (KnownPlan){*pattern, plan_for(unit->gpu, pattern), *known};
  *known = added;
  return &added->plan;
}

static bool tune(Unit *unit, KnownPlan **known, Value call) {
  Pattern pattern;
  build_before(unit, call);
  if (!find_pattern(unit, call, &pattern)) {
    report_missed(unit, call, "shuffle uses ds_bpermute: its source lane is not known at compile time");
    return false;
  }
  const Plan *plan = known_plan(unit, known, &pattern);
  if (plan->wrong_lanes) {
    report_missed(unit, call, "shuffle uses ds_bpermute: %s has no cheaper way to do this pattern", unit->gpu->name);
    return false;
  }
  const char *moves = plan->count ? MOVES[plan->steps[0].move.kind].name : "no instruction";
  for (unsigned i = 1; i < plan->count; i++) moves = unit_format(unit, "%s and %s", moves, MOVES[plan->steps[i].move.kind].name);
  report_remark(unit, call, "shuffle uses %s", moves);
  replace_instruction(call, build_plan(unit, plan, LLVMGetOperand(call, SHUFFLE_VALUE)));
  return true;
}

bool opt_shuffles(Unit *unit) {
  bool changed = false;
  KnownPlan *known = NULL;
  for (Primitive kind = PRIMITIVE_SHUFFLE_INDEX; is_shuffle(kind) && unit->optimising; kind++) {
    ValueList calls = calls_to(unit, PRIMITIVES[kind].name);
    for (size_t i = 0; i < calls.count; i++)
      if (option_is_on(unit, function_of(calls.items[i]), OPTION_TUNE_SHUFFLES)) changed |= tune(unit, &known, calls.items[i]);
  }
  return changed;
}
