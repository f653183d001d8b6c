// Asks LLVM what an instruction does.
#include "plugin/llvm/instructions.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace {
bool touches_only_hidden_state(LLVMValueRef instruction) {
  const auto *call = dyn_cast<CallBase>(unwrap(instruction));
  return call && call->onlyAccessesInaccessibleMemory();
}
} // namespace

LLVMValueRef llvm_strip_offsets(LLVMModuleRef module, LLVMValueRef pointer, int64_t *offset) {
  return wrap(GetPointerBaseWithConstantOffset(unwrap(pointer), *offset, unwrap(module)->getDataLayout()));
}

LLVMValueRef llvm_underlying_object(LLVMValueRef pointer) { return wrap(getUnderlyingObject(unwrap(pointer))); }

LLVMValueRef llvm_fold(LLVMModuleRef module, LLVMValueRef instruction, LLVMValueRef *operands) {
  auto *folded = unwrap<Instruction>(instruction);
  SmallVector<Constant *> constants;
  for (unsigned i = 0; i < folded->getNumOperands(); i++) constants.push_back(unwrap<Constant>(operands[i]));
  return wrap(ConstantFoldInstOperands(folded, constants, unwrap(module)->getDataLayout()));
}

bool llvm_is_marker(LLVMValueRef instruction) { return isAssumeLikeIntrinsic(unwrap<Instruction>(instruction)); }

bool llvm_is_pure(LLVMValueRef instruction) {
  const auto *tested = unwrap<Instruction>(instruction);
  const auto *call = dyn_cast<CallBase>(tested);
  return !tested->mayReadOrWriteMemory() && !tested->mayHaveSideEffects() && !tested->isTerminator() &&
         (!call || (call->getIntrinsicID() && !call->isConvergent()));
}

bool llvm_may_read_memory(LLVMValueRef instruction) {
  return unwrap<Instruction>(instruction)->mayReadFromMemory() && !touches_only_hidden_state(instruction);
}

bool llvm_may_write_memory(LLVMValueRef instruction) {
  return unwrap<Instruction>(instruction)->mayWriteToMemory() && !touches_only_hidden_state(instruction);
}

bool llvm_reads_constant_memory(LLVMValueRef instruction) {
  const auto *load = dyn_cast<LoadInst>(unwrap(instruction));
  const auto *parameter = load ? dyn_cast<Argument>(getUnderlyingObject(load->getPointerOperand())) : nullptr;
  return parameter && parameter->hasNoAliasAttr() && parameter->onlyReadsMemory();
}

bool llvm_fits_register(LLVMValueRef instruction) {
  const auto *variable = dyn_cast<AllocaInst>(unwrap(instruction));
  return variable && !variable->isArrayAllocation() && isAllocaPromotable(variable);
}

void llvm_set_memory_call_operands(LLVMValueRef call, LLVMValueRef first, LLVMValueRef second) {
  auto *changed = unwrap<CallInst>(call);
  SmallVector<Type *> overloads = {unwrap(first)->getType(), changed->getArgOperand(2)->getType()};
  if (unwrap(second)->getType()->isPointerTy()) overloads.insert(overloads.begin() + 1, unwrap(second)->getType());
  changed->setCalledFunction(
      Intrinsic::getOrInsertDeclaration(changed->getModule(), changed->getIntrinsicID(), overloads));
  changed->setArgOperand(0, unwrap(first));
  changed->setArgOperand(1, unwrap(second));
}

bool llvm_has_effects(LLVMValueRef instruction) {
  return unwrap<Instruction>(instruction)->mayHaveSideEffects() ||
         unwrap<Instruction>(instruction)->mayReadFromMemory();
}

bool llvm_comes_before(LLVMValueRef first, LLVMValueRef second) {
  return unwrap<Instruction>(first)->comesBefore(unwrap<Instruction>(second));
}

void llvm_set_type(LLVMValueRef instruction, LLVMTypeRef type) { unwrap(instruction)->mutateType(unwrap(type)); }
