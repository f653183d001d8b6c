// The back end merges a DPP move into the instruction that uses it. On hardware, v_subrev and v_lshlrev of integers
// then permute their other operand (llvm-project 216835). So a move may merge only into what is known to be safe.
//
// Needed with LLVM: 20 21 22 23
// Reproducer: tests/passes/workarounds/instructions.cu
#include "plugin/ir/builder.h"
#include "plugin/passes.h"

static bool only_safe_users(Unit *unit, Value value);

static bool is_never_reversed(Unit *unit, Value user) {
  switch (LLVMGetInstructionOpcode(user)) {
  case LLVMFreeze: return only_safe_users(unit, user);
  case LLVMAdd:
  case LLVMAnd:
  case LLVMOr:
  case LLVMXor: return !LLVMIsAConstant(LLVMGetOperand(user, 1)); // The mask of a shift's count makes no code.
  case LLVMSelect: return !LLVMIsAConstant(LLVMGetOperand(user, 1)) && !LLVMIsAConstant(LLVMGetOperand(user, 2));
  case LLVMBitCast: return LLVMTypeOf(user) == unit->f32;
  default:
    return calls_family(user, "llvm.umin.") || calls_family(user, "llvm.umax.") || calls_family(user, "llvm.smin.") ||
           calls_family(user, "llvm.smax.");
  }
}

static bool only_safe_users(Unit *unit, Value value) {
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
    if (!is_never_reversed(unit, LLVMGetUser(use))) return false;
  return true;
}

// A move merges only if it can merge into all its users, and this one makes no code.
bool prevent_reversed_dpp(Unit *unit, Value move) {
  if (!calls_family(move, "llvm.amdgcn.update.dpp.") || only_safe_users(unit, move)) return false;
  build_before(unit, LLVMGetNextInstruction(move));
  build_intrinsic(unit, "llvm.fake.use", NULL, VALUES(move));
  return true;
}
