// The two ways are blocks of their own, which meet in a phi.
#include "plugin/ir/shortcut.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/code_motion.h"

Block begin_shortcut(Unit *unit, Value instruction, Value is_rare) {
  Block before = LLVMGetInstructionParent(instruction), after = llvm_split_block(LLVMGetNextInstruction(instruction));
  Block rare = llvm_split_block(instruction), usual = LLVMInsertBasicBlockInContext(unit->context, rare, "");
  Value jump = LLVMGetBasicBlockTerminator(before);
  build_before(unit, jump);
  build_rare_branch(unit, is_rare, rare, usual);
  replace_instruction(jump, NULL);
  build_at_end(unit, usual);
  build_before(unit, LLVMBuildBr(unit->builder, after));
  return usual;
}

void end_shortcut(Unit *unit, Value instruction, Block usual, Value result) {
  if (!LLVMGetFirstUse(instruction)) return;
  build_before(unit, LLVMGetFirstInstruction(LLVMGetSuccessor(LLVMGetBasicBlockTerminator(usual), 0)));
  Value phi = LLVMBuildPhi(unit->builder, LLVMTypeOf(result), "");
  LLVMReplaceAllUsesWith(instruction, phi);
  LLVMAddIncoming(phi, (Value[]){result, instruction}, (Block[]){usual, LLVMGetInstructionParent(instruction)}, 2);
}
