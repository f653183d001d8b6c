// In LLVM 22 the structurizer hoists a free instruction, such as an address step, out of an else block that hands it
// to a phi. Unless the branch is a plain diamond, some lanes then get the other side's value (llvm-project 183792).
// An opaque copy is not free in its eyes.
//
// Needed with LLVM: 22
// Reproducer: tests/passes/workarounds/branches.cu gfx942 -O2
#include "plugin/ir/builder.h"
#include "plugin/llvm/versions.h"
#include "plugin/passes.h"

static bool may_be_free(Value value) {
  return LLVMIsAGetElementPtrInst(value) || LLVMIsACastInst(value) || LLVMIsAFreezeInst(value) ||
         LLVMIsAExtractValueInst(value) || LLVMIsAExtractElementInst(value) || LLVMIsAInsertElementInst(value) ||
         LLVMIsAShuffleVectorInst(value) || LLVMIsAUnaryOperator(value) || calls_family(value, "llvm.fabs.");
}

static bool is_in(Block block, Value value) {
  return LLVMIsAInstruction(value) && LLVMGetInstructionParent(value) == block;
}

static bool may_be_hoisted(Value value, Block block) {
  if (!may_be_free(value) || LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block)) != 1) return false;
  for (int i = 0; i < LLVMGetNumOperands(value); i++)
    if (is_in(block, LLVMGetOperand(value, i))) return false;
  return is_in(block, value);
}

static bool has_one_branch_in(Block block) {
  LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
  return !use || (!LLVMGetNextUse(use) && llvm_is_branch(LLVMGetUser(use)));
}

bool prevent_hoisting(Unit *unit, Value phi) {
  bool changed = false;
  for (unsigned i = 0; LLVMIsAPHINode(phi) && i < LLVMCountIncoming(phi); i++) {
    Block block = LLVMGetIncomingBlock(phi, i);
    if ((LLVMCountIncoming(phi) <= 2 && has_one_branch_in(block)) ||
        !may_be_hoisted(LLVMGetIncomingValue(phi, i), block))
      continue;
    build_before(unit, LLVMGetBasicBlockTerminator(block));
    LLVMSetOperand(phi, i, build_opaque_copy(unit, LLVMGetIncomingValue(phi, i)));
    changed = true;
  }
  return changed;
}
