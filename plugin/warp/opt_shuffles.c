// A shuffle whose source is a known function of the lane needs no ds_bpermute. We work out the source of each of the
// 32 lanes, however the program spelt it, and cover that pattern with the cheapest fixed moves. Lanes whose result
// is never used may get anything.
#include "plugin/analysis/lanes.h"
#include "plugin/analysis/needed_lanes.h"
#include "plugin/analysis/primitives.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/wave.h"
#include "plugin/llvm/analyses.h"
#include "plugin/passes.h"
#include "plugin/warp/lane_moves.h"

enum { MOST_STEPS = 3 };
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

static uint32_t used_lanes(const Pattern *pattern) {
  uint32_t lanes = 0;
  for (int lane = 0; lane < WARP_SIZE; lane++) lanes |= (uint32_t)(pattern->source[lane] != ANY_LANE) << lane;
  return lanes;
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
    Move move = best_move(gpu, kind, pattern, plan.count ? plan.wrong_lanes : used_lanes(pattern));
    if (plan.count == 0 && move.right_lanes) try_step(gpu, pattern, plan, (Step){move, UINT32_MAX}, best);
    if (plan.count == 0) move = best_move(gpu, kind, pattern, plan.wrong_lanes);
    if (move.right_lanes & plan.wrong_lanes) try_step(gpu, pattern, plan, (Step){move, move.right_lanes}, best);
  }
}

static Plan plan_for(const Gpu *gpu, const Pattern *pattern) {
  Plan start = {0}, best = {.cost = BPERMUTE_COST, .wrong_lanes = UINT32_MAX};
  for (int lane = 0; lane < WARP_SIZE; lane++) start.wrong_lanes |= (uint32_t)(pattern->source[lane] != lane) << lane;
  start.wrong_lanes &= used_lanes(pattern);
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

static const Plan *known_plan(Unit *unit, const Pattern *pattern) {
  for (KnownPlan *at = unit->memo; at; at = at->next)
    if (memcmp(&at->pattern, pattern, sizeof *pattern) == 0) return &at->plan;
  KnownPlan *added = unit_alloc(unit, 1, sizeof *added);
  *added = (KnownPlan){*pattern, plan_for(unit->gpu, pattern), unit->memo};
  unit->memo = added;
  return &added->plan;
}

// On wave32, a source that the whole wave agrees on can stand in a scalar register.
static bool is_uniform_broadcast(Unit *unit, Value call) {
  uint64_t control;
  return unit->gpu->wave_size == WARP_SIZE && primitive_of(call) == PRIMITIVE_SHUFFLE_INDEX &&
         is_constant(LLVMGetOperand(call, SHUFFLE_CONTROL), &control) && control == WARP_SIZE - 1 &&
         !llvm_is_divergent_operand(unit->host, call, SHUFFLE_OPERAND);
}

static void read_uniform_lane(Unit *unit, Value call) {
  build_before(unit, call);
  Value lane = build_binary_const(unit, LLVMAnd, LLVMGetOperand(call, SHUFFLE_OPERAND), WARP_SIZE - 1);
  report_remark(unit, call, "shuffle uses readlane");
  replace_instruction(call, build_intrinsic(unit, "llvm.amdgcn.readlane", unit->i32,
                                            VALUES(LLVMGetOperand(call, SHUFFLE_VALUE), lane)));
}

static void apply_plan(Unit *unit, const Plan *plan, Value call) {
  if (plan->wrong_lanes) {
    report_missed(unit, call, "shuffle uses ds_bpermute: %s has no cheaper way to do this pattern", unit->gpu->name);
    return;
  }
  const char *moves = plan->count ? MOVES[plan->steps[0].move.kind].name : "no instruction";
  for (unsigned i = 1; i < plan->count; i++)
    moves = unit_format(unit, "%s and %s", moves, MOVES[plan->steps[i].move.kind].name);
  report_remark(unit, call, "shuffle uses %s", moves);
  build_before(unit, call);
  replace_instruction(call, build_plan(unit, plan, LLVMGetOperand(call, SHUFFLE_VALUE)));
}

// 1 or 2 if all the lanes that need a select take that operand, as when PTX guards an add by a shuffle's predicate.
static int only_choice(NeededLanes *lanes, Value select) {
  uint32_t chosen;
  if (!find_true_lanes(lanes->unit, LLVMGetOperand(select, 0), &chosen)) return 0;
  uint32_t needed = needed_lanes(lanes, select);
  return (needed & ~chosen) == 0 ? 1 : (needed & chosen) == 0 ? 2 : 0;
}

typedef struct {
  const Plan *plan;
  int choice;
} Decision;

bool opt_shuffles(Unit *unit, Value function) {
  ValueList instructions = instructions_of(unit, function), broadcasts = {0};
  bool has_shuffles = false;
  for (size_t i = 0; i < instructions.count; i++) has_shuffles |= is_shuffle(primitive_of(instructions.items[i]));
  if (!has_shuffles) return false;

  NeededLanes lanes = needed_lanes_of(unit, function);
  Decision *decisions = unit_alloc(unit, instructions.count, sizeof(Decision));
  for (size_t i = instructions.count; i-- > 0;) {
    Value instruction = instructions.items[i];
    Pattern pattern;
    if (LLVMIsASelectInst(instruction)) decisions[i].choice = only_choice(&lanes, instruction);
    if (!is_shuffle(primitive_of(instruction))) continue;
    if (find_pattern(unit, instruction, &pattern)) {
      uint32_t needed = needed_lanes(&lanes, instruction);
      for (int lane = 0; lane < WARP_SIZE; lane++)
        if (!(needed >> lane & 1)) pattern.source[lane] = ANY_LANE;
      decisions[i].plan = known_plan(unit, &pattern);
    } else if (is_uniform_broadcast(unit, instruction)) {
      list_add(unit, &broadcasts, instruction);
    }
  }
  for (size_t i = 0; i < instructions.count; i++) {
    Value instruction = instructions.items[i];
    if (decisions[i].choice)
      replace_instruction(instruction, LLVMGetOperand(instruction, decisions[i].choice));
    else if (decisions[i].plan)
      apply_plan(unit, decisions[i].plan, instruction);
    else if (list_has(&broadcasts, instruction))
      read_uniform_lane(unit, instruction);
    else if (is_shuffle(primitive_of(instruction)))
      report_missed(unit, instruction, "shuffle uses ds_bpermute: its source lane is not known at compile time");
  }
  return true;
}
