// Issues the loads that follow a reduction over lanes before it, so that they are in flight while it runs.
//
// The back end would do that, but it moves no load past the markers that plugin/workarounds/ puts at such moves.
#include "plugin/analysis/ordering.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/map.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/llvm/instructions.h"
#include "plugin/passes.h"
#include <llvm-c/Target.h>

// The first bounds the registers that wait for data, and the second the work on an address.
enum { MOST_BYTES = 32, DEEPEST_ADDRESS = 6 };

static bool is_global_load(Value at) {
  return LLVMIsALoadInst(at) && !llvm_may_write_memory(at) && space_touched(at) == SPACE_GLOBAL;
}

// `later` holds the instructions from the first move on.
static bool can_hoist_operands(const Map *later, Value user, int depth) {
  for (int i = 0; i < LLVMGetNumOperands(user); i++) {
    Value operand = LLVMGetOperand(user, i);
    if (map_get(later, operand) == true &&
        (!depth || !llvm_is_speculatable(operand) || !can_hoist_operands(later, operand, depth - 1)))
      return false;
  }
  return true;
}

static void hoist(Unit *unit, Map *later, Value at, Value place) {
  if (map_get(later, at) != true) return;
  for (int i = 0; i < LLVMGetNumOperands(at); i++) hoist(unit, later, LLVMGetOperand(at, i), place);
  map_put(unit, later, at, false);
  llvm_move_before(at, place);
}

bool opt_early_loads(Unit *unit, Value function) {
  const ValueList instructions = instructions_of(unit, function);
  Map later = {0};
  Value first_move = NULL;
  uint64_t bytes = 0;
  bool changed = false;
  for (size_t i = 0; i < instructions.count; i++) {
    Value at = instructions.items[i];
    if (LLVMIsATerminatorInst(at) || (llvm_has_effects(at) && (!LLVMIsALoadInst(at) || llvm_may_write_memory(at))))
      first_move = NULL;
    else if (!first_move && (calls_family(at, "llvm.amdgcn.update.dpp.") || calls_family(at, "llvm.amdgcn.permlane")))
      first_move = at, later = (Map){0}, bytes = 0;
    if (!first_move) continue;
    map_put(unit, &later, at, true);
    if (!is_global_load(at) || !can_hoist_operands(&later, at, DEEPEST_ADDRESS)) continue;
    bytes += LLVMStoreSizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMTypeOf(at));
    if (bytes <= MOST_BYTES) hoist(unit, &later, at, first_move), changed = true;
  }
  return changed;
}
