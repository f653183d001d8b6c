// Keeps 0 - x a subtraction.
//
// The back end folds it into its user as a negated operand, so that 0 - 0 becomes -0 and 1 / (0 - x) the wrong
// infinity. It does not look through llvm.canonicalize, which after a subtraction costs no instruction.
//
// Needed with LLVM: 20 21 22 23
// Reproducer: tests/passes/workarounds/small_values.cu gfx942 -O2
#include "plugin/ir/builder.h"
#include "plugin/passes.h"

static bool is_positive_zero(Value value) { return LLVMIsConstant(value) && LLVMIsNull(value); }

static bool subtracts_from_zero(Value instruction) {
  const LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  if (opcode != LLVMFSub && opcode != LLVMFAdd) return false;
  if (LLVMGetFastMathFlags(instruction) & LLVMFastMathNoSignedZeros) return false;
  Value left = LLVMGetOperand(instruction, 0), right = LLVMGetOperand(instruction, 1);
  if (opcode == LLVMFSub) return is_positive_zero(left);
  // Without optimisation it may still be written 0 + -x.
  return (is_positive_zero(left) && LLVMIsAUnaryOperator(right)) ||
         (is_positive_zero(right) && LLVMIsAUnaryOperator(left));
}

bool keep_zero_minus(Unit *unit, Value difference) {
  if (!subtracts_from_zero(difference)) return false;
  build_before(unit, LLVMGetNextInstruction(difference));
  Value hidden = build_intrinsic(unit, "llvm.canonicalize", LLVMTypeOf(difference), VALUES(difference));
  LLVMReplaceAllUsesWith(difference, hidden);
  LLVMSetOperand(hidden, 0, difference);
  return true;
}
