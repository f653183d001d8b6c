// The back end moves an instruction into the later block that uses its result. These must stay where they are.
//
// Needed with LLVM: 20 21 22
// Reproducer: tests/passes/workarounds/back_end.cu
#include "plugin/ir/builder.h"
#include "plugin/llvm/functions.h"
#include "plugin/passes.h"
#include <llvm/Config/llvm-config.h>

// It takes neither a fence nor a barrier for a store, so loads sink past them. An empty statement that clobbers memory
// stops that. To the IR it touches nothing, so later uniform loads can still be scalar.
static bool hold_loads(Unit *unit, Value fence) {
  if (LLVMGetOrdering(fence) == LLVMAtomicOrderingAcquire) return false;
  build_before(unit, fence);
  llvm_set_memory_use(build_empty_asm(unit, unit->void_type, CLOBBERS_MEMORY, NO_VALUES), TOUCHES_HIDDEN_STATE);
  return true;
}

// These read other lanes, yet their machine instructions are not marked convergent. Below a divergent branch the lanes
// that they read would be off. DPP8 is another, which is why lane_moves.c does not use it.
static bool hold_cross_lane(Unit *unit, Value call) {
  bool is_permlane = LLVM_VERSION_MAJOR < 21 && calls_family(call, "llvm.amdgcn.permlane");
  if (!is_permlane && !calls_family(call, "llvm.amdgcn.wmma.") && !calls_family(call, "llvm.amdgcn.wave.reduce."))
    return false;
  // A like move that other lanes ran earlier must not stand in for this one.
  build_before(unit, call);
  if (is_permlane) LLVMSetOperand(call, 1, build_empty_asm(unit, unit->i32, "=v,0", VALUES(LLVMGetOperand(call, 1))));
  build_before(unit, LLVMGetNextInstruction(call));
  build_intrinsic(unit, "llvm.fake.use", NULL, VALUES(call));
  return true;
}

bool prevent_sinking(Unit *unit, Value instruction) {
  return LLVMIsAFenceInst(instruction) ? hold_loads(unit, instruction) : hold_cross_lane(unit, instruction);
}
