// Keeps four trips' loads in flight in a loop that strides over an array and stores nothing.
//
// Its trips differ between threads, and to count them would take a division, so LLVM leaves it rolled. A copy with four
// bodies runs first, for as long as four more trips are certain. The loop itself then makes the rest.
#include "plugin/analysis/ordering.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/formula.h"
#include "plugin/ir/map.h"
#include "plugin/llvm/analyses.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/llvm/instructions.h"
#include "plugin/passes.h"
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>

enum { COPIES = 4, LARGEST_BODY = 24, MOST_PHIS = 6, MOST_LOADED_BYTES = 16 };

// do { ...; index += step; } while (index < limit), in one block.
typedef struct {
  Block body;
  Value phis[MOST_PHIS], step, limit;
  unsigned phi_count, index; // The second is a number among the phis.
  bool is_signed;
} Stride;

static bool is_inside(const Stride *loop, Value value) {
  return LLVMIsAInstruction(value) && LLVMGetInstructionParent(value) == loop->body;
}

static Value incoming(Value phi, Block body, bool from_body) {
  return LLVMGetIncomingValue(phi, (LLVMGetIncomingBlock(phi, 0) == body) != from_body);
}

static bool only_loads(Unit *unit, Stride *loop) {
  unsigned long long bytes = 0;
  for (Value at = LLVMGetFirstInstruction(loop->body); at; at = LLVMGetNextInstruction(at)) {
    if (LLVMIsAPHINode(at) && (loop->phi_count == MOST_PHIS || LLVMCountIncoming(at) != 2)) return false;
    if (LLVMIsAPHINode(at)) loop->phis[loop->phi_count++] = at;
    if (llvm_may_write_memory(at)) return false;
    if (LLVMIsALoadInst(at) && (space_touched(at) == SPACE_GLOBAL || space_touched(at) == SPACE_GENERIC))
      bytes += LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMTypeOf(at));
  }
  return bytes && bytes <= MOST_LOADED_BYTES;
}

static bool is_stride(Stride *loop) {
  Value branch = LLVMGetBasicBlockTerminator(loop->body);
  Value test = is_conditional_branch(branch) ? LLVMIsAICmpInst(LLVMGetCondition(branch)) : NULL;
  if (!test || LLVMGetSuccessor(branch, 0) != loop->body) return false;
  const LLVMIntPredicate predicate = LLVMGetICmpPredicate(test);
  Value next = LLVMGetOperand(test, 0);
  loop->limit = LLVMGetOperand(test, 1), loop->is_signed = predicate == LLVMIntSLT;
  if ((!loop->is_signed && predicate != LLVMIntULT) || opcode_of(next) != LLVMAdd || integer_width(next) < 32)
    return false;
  for (loop->index = 0; loop->index < loop->phi_count; loop->index++) {
    Value phi = loop->phis[loop->index];
    const unsigned side = LLVMGetOperand(next, 1) == phi;
    loop->step = LLVMGetOperand(next, !side);
    if (LLVMGetOperand(next, side) == phi && incoming(phi, loop->body, true) == next)
      return !is_inside(loop, loop->step) && !is_inside(loop, loop->limit);
  }
  return false;
}

// Below this, an index has more than COPIES trips ahead. No index is, if the step is negative or the sum could wrap.
static Value build_far_limit(Unit *unit, const Stride *loop) {
  const unsigned width = integer_width(loop->step);
  Value lowest = like(loop->step, loop->is_signed ? (int64_t)(UINT64_MAX << (width - 1)) : 0);
  Value is_small = build_compare_const(unit, LLVMIntULT, loop->step, (UINT64_C(1) << (width - 1)) / COPIES);
  Value reach = build_binary_const(unit, LLVMMul, loop->step, COPIES - 1);
  return build_select(unit, is_small,
                      apply(unit, loop->is_signed ? "llvm.ssub.sat" : "llvm.usub.sat", VALUES(loop->limit, reach)),
                      lowest);
}

// What stands for the body's values in the latest copy.
typedef struct {
  Map numbers;
  ValueList values;
} Copies;

static void set_copy(Unit *unit, Copies *copies, Value original, Value copy) {
  map_put(unit, &copies->numbers, original, (int)copies->values.count);
  list_add(unit, &copies->values, copy);
}

static Value copy_of(const Copies *copies, Value value) {
  return map_has(&copies->numbers, value) ? copies->values.items[map_get(&copies->numbers, value)] : value;
}

// `state` holds the values of the phis, before this trip and then after it.
static void build_trip(Unit *unit, const Stride *loop, Copies *copies, Value *state) {
  for (unsigned i = 0; i < loop->phi_count; i++) set_copy(unit, copies, loop->phis[i], state[i]);
  for (Value at = LLVMGetFirstInstruction(loop->body); !LLVMIsATerminatorInst(at); at = LLVMGetNextInstruction(at)) {
    if (LLVMIsAPHINode(at)) continue;
    Value copy = LLVMInstructionClone(at);
    for (int i = 0; i < LLVMGetNumOperands(at); i++) LLVMSetOperand(copy, i, copy_of(copies, LLVMGetOperand(at, i)));
    LLVMSetCurrentDebugLocation2(unit->builder, LLVMInstructionGetDebugLoc(at));
    LLVMInsertIntoBuilder(unit->builder, copy);
    set_copy(unit, copies, at, copy);
  }
  for (unsigned i = 0; i < loop->phi_count; i++) state[i] = copy_of(copies, incoming(loop->phis[i], loop->body, true));
}

static void add_way(Value phi, Value value, Block from) { LLVMAddIncoming(phi, &value, &from, 1); }

// The function is in LCSSA form.
static void add_long_trips(Unit *unit, const Stride *loop) {
  Value branch = LLVMGetBasicBlockTerminator(loop->body), index = loop->phis[loop->index];
  Block before = llvm_split_edge(LLVMGetIncomingBlock(index, LLVMGetIncomingBlock(index, 0) == loop->body), loop->body);
  Block copied = LLVMInsertBasicBlockInContext(unit->context, loop->body, ""), exit = LLVMGetSuccessor(branch, 1);
  Block between = LLVMInsertBasicBlockInContext(unit->context, loop->body, "");
  const LLVMIntPredicate below = loop->is_signed ? LLVMIntSLT : LLVMIntULT;
  Value jump = LLVMGetBasicBlockTerminator(before), phis[MOST_PHIS], state[MOST_PHIS];
  build_before(unit, jump);
  Value far_limit = build_far_limit(unit, loop);
  LLVMBuildCondBr(unit->builder, build_compare(unit, below, incoming(index, loop->body, false), far_limit), copied,
                  loop->body);
  replace_instruction(jump, NULL);

  build_at_end(unit, copied);
  for (unsigned i = 0; i < loop->phi_count; i++) {
    state[i] = phis[i] = LLVMBuildPhi(unit->builder, LLVMTypeOf(loop->phis[i]), "");
    add_way(phis[i], incoming(loop->phis[i], loop->body, false), before);
  }
  Copies copies = {0};
  for (int trip = 0; trip < COPIES; trip++) build_trip(unit, loop, &copies, state);
  LLVMBuildCondBr(unit->builder, build_compare(unit, below, state[loop->index], far_limit), copied, between);
  build_at_end(unit, between);
  LLVMBuildCondBr(unit->builder, build_compare(unit, below, state[loop->index], loop->limit), loop->body, exit);
  for (unsigned i = 0; i < loop->phi_count; i++)
    add_way(phis[i], state[i], copied), add_way(loop->phis[i], state[i], between);
  for (Value phi = LLVMGetFirstInstruction(exit); LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
    add_way(phi, copy_of(&copies, LLVMGetIncomingValue(phi, first_edge_from(phi, loop->body))), between);
}

bool opt_strided_loops(Unit *unit, Value function) {
  LoopFacts *facts = unit_alloc(unit, LLVMCountBasicBlocks(function), sizeof *facts);
  const size_t count = llvm_innermost_loops(unit->host, function, facts);
  Stride *loops = unit_alloc(unit, count, sizeof *loops);
  size_t found = 0;
  for (const LoopFacts *loop = facts; loop < facts + count; loop++) {
    if (!loop->plain || loop->has_unroll_hint || loop->has_fixed_trips || loop->size > LARGEST_BODY ||
        loop->most_trips - 1 < 2 * COPIES)
      continue;
    loops[found] = (Stride){.body = loop->header};
    found += only_loads(unit, &loops[found]) && is_stride(&loops[found]) &&
             !llvm_is_divergent(unit->host, loops[found].step);
  }
  if (!found) return false;
  llvm_run_passes(unit->host, function, "lcssa");
  for (size_t i = 0; i < found; i++) {
    report_remark(unit, LLVMGetBasicBlockTerminator(loops[i].body), "the loads of %d trips are in flight together",
                  COPIES);
    is_stride(&loops[i]); // Its step and its limit may come through new phis.
    add_long_trips(unit, &loops[i]);
  }
  return true;
}
