// Small questions about values.
#include "plugin/ir/values.h"
#include "plugin/llvm/versions.h"

const char *name_of(Value value) {
  size_t length;
  const char *name = LLVMGetValueName2(value, &length);
  return length ? name : "";
}

unsigned integer_width(Value value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(LLVMTypeOf(value)) : 0;
}

Value function_of(Value instruction) { return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction)); }

Value callee_of(Value instruction) {
  return LLVMIsACallInst(instruction) ? LLVMIsAFunction(LLVMGetCalledValue(instruction)) : NULL;
}

bool is_indirect_call(Value instruction) { return is_function_call(instruction) && !callee_of(instruction); }

bool is_function_call(Value instruction) {
  return LLVMIsACallInst(instruction) && !LLVMIsAIntrinsicInst(instruction) &&
         !LLVMIsAInlineAsm(LLVMGetCalledValue(instruction));
}

bool is_call_to(Value value, const char *name) {
  return callee_of(value) && strcmp(name_of(callee_of(value)), name) == 0;
}

bool calls_family(Value value, const char *prefix) {
  return callee_of(value) && starts_with(name_of(callee_of(value)), prefix);
}

bool is_kernel(Value function) { return LLVMGetFunctionCallConv(function) == LLVMAMDGPUKERNELCallConv; }

LLVMOpcode opcode_of(Value value) { return LLVMIsAInstruction(value) ? LLVMGetInstructionOpcode(value) : 0; }

bool adds_constant(Value value) {
  const bool adds = opcode_of(value) == LLVMAdd || (opcode_of(value) == LLVMOr && LLVMGetIsDisjoint(value));
  return adds && LLVMIsAConstantInt(LLVMGetOperand(value, 1));
}

bool is_conditional_branch(Value value) { return llvm_is_branch(value) && LLVMGetNumSuccessors(value) == 2; }

Value first_after_phis(Block block) {
  Value at = LLVMGetFirstInstruction(block);
  while (LLVMIsAPHINode(at)) at = LLVMGetNextInstruction(at);
  return at;
}

unsigned first_edge_from(Value phi, Block from) {
  unsigned edge = 0;
  while (LLVMGetIncomingBlock(phi, edge) != from) edge++;
  return edge;
}
