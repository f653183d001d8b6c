// Copying, inlining and outlining.
#include "plugin/llvm/functions.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/CallPromotionUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"

using namespace llvm;

void llvm_delete_body(LLVMValueRef function) {
  unwrap<Function>(function)->deleteBody();
  unwrap<Function>(function)->setComdat(nullptr);
}

LLVMValueRef llvm_clone_function(LLVMValueRef function) {
  ValueToValueMapTy copies;
  return wrap(CloneFunction(unwrap<Function>(function), copies));
}

LLVMValueRef llvm_add_parameter(PassHost *host, LLVMValueRef function, LLVMTypeRef type) {
  Function *old = unwrap<Function>(function);
  SmallVector<Type *> types(old->getFunctionType()->params());
  types.push_back(unwrap(type));
  Function *made = Function::Create(FunctionType::get(old->getReturnType(), types, false), old->getLinkage(),
                                    old->getAddressSpace());
  old->getParent()->getFunctionList().insert(old->getIterator(), made);
  made->copyAttributesFrom(old);
  made->copyMetadata(old, 0);
  made->setComdat(old->getComdat());
  made->takeName(old);
  made->splice(made->begin(), old);
  for (Argument &argument : old->args()) argument.replaceAllUsesWith(made->getArg(argument.getArgNo()));
  old->replaceAllUsesWith(made);
  llvm_delete_function(host, function);
  return wrap(made);
}

static Type *type_in_buffer(const Argument &argument) {
  return argument.hasByRefAttr() ? argument.getParamByRefType() : argument.getType();
}

unsigned llvm_kernel_argument_size(LLVMValueRef kernel, unsigned index) {
  const Function &function = *unwrap<Function>(kernel);
  return function.getDataLayout().getTypeAllocSize(type_in_buffer(*function.getArg(index)));
}

unsigned llvm_kernel_argument_offset(LLVMValueRef kernel, unsigned index) {
  const Function &function = *unwrap<Function>(kernel);
  uint64_t offset = 0;
  for (unsigned i = 0;; offset += llvm_kernel_argument_size(kernel, i++)) {
    const Argument &argument = *function.getArg(i);
    const MaybeAlign alignment = argument.hasByRefAttr() ? argument.getParamAlign() : MaybeAlign();
    offset = alignTo(offset, function.getDataLayout().getValueOrABITypeAlignment(alignment, type_in_buffer(argument)));
    if (i == index) return offset;
  }
}

bool llvm_inline_call(LLVMValueRef call) {
  InlineFunctionInfo info;
  return InlineFunction(*unwrap<CallBase>(call), info).isSuccess();
}

void llvm_inline_visiting_calls(LLVMValueRef call, void (*visit)(void *, LLVMValueRef), void *context) {
  InlineFunctionInfo info;
  InlineFunction(*unwrap<CallBase>(call), info);
  for (CallBase *inner : info.InlinedCallSites) visit(context, wrap(inner));
}

LLVMValueRef llvm_promote_call(LLVMValueRef call, LLVMValueRef target) {
  CallBase &site = *unwrap<CallBase>(call);
  // A virtual function's pointer is in the global address space, and LLVM would compare it by an invalid cast.
  if (site.getCalledOperand()->getType() != unwrap(target)->getType())
    site.setCalledOperand(
        new AddrSpaceCastInst(site.getCalledOperand(), unwrap(target)->getType(), "", site.getIterator()));
  return wrap(&promoteCallWithIfThenElse(site, unwrap<Function>(target)));
}

LLVMValueRef llvm_outline(const LLVMValueRef *blocks, size_t count) {
  SmallVector<BasicBlock *> region;
  for (size_t i = 0; i < count; i++) region.push_back(unwrap<BasicBlock>(blocks[i]));
  const CodeExtractorAnalysisCache cache(*region.front()->getParent());
  Function *function = CodeExtractor(region).extractCodeRegion(cache);
  return function ? wrap(function->user_back()) : nullptr;
}

void llvm_set_memory_use(LLVMValueRef function, MemoryUse use) {
  const MemoryEffects effects[] = {MemoryEffects::none(), MemoryEffects::inaccessibleMemOnly(),
                                   MemoryEffects::unknown(), MemoryEffects::readOnly()};
  if (auto *call = dyn_cast<CallBase>(unwrap(function)))
    call->setMemoryEffects(effects[use]);
  else
    unwrap<Function>(function)->setMemoryEffects(effects[use]);
}

void llvm_set_result_limit(LLVMValueRef function, unsigned limit) {
  unwrap<Function>(function)->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, limit)));
}
