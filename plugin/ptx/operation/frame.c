// Cuts and joins blocks at the insertion point.
#include "plugin/ptx/operation/frame.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/code_motion.h"

Block cut_block(Frame *frame) {
  Value place = frame->source->before;
  Block before = LLVMGetInstructionParent(place);
  llvm_split_block(place);
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(before));
  build_before(frame->unit, place);
  return before;
}

Block label_block(Frame *frame, const Statement *label) {
  Block *block = &frame->source->labels[label - frame->source->program.statements];
  if (!*block) *block = LLVMAppendBasicBlockInContext(frame->unit->context, frame->function, "");
  return *block;
}

void join_blocks(Frame *frame, Block block, Block target) {
  build_at_end(frame->unit, block);
  LLVMBuildBr(frame->unit->builder, target);
  build_before(frame->unit, frame->source->before);
}

Guard begin_guard(Frame *frame, Value condition) {
  Block before = cut_block(frame);
  return (Guard){condition, before, LLVMGetInstructionParent(frame->source->before)};
}

void end_guard(Frame *frame, Guard guard) {
  Block end_of_body = cut_block(frame), after = LLVMGetInstructionParent(frame->source->before);
  build_at_end(frame->unit, guard.before);
  LLVMBuildCondBr(frame->unit->builder, guard.condition, guard.body, after);
  join_blocks(frame, end_of_body, after);
}
