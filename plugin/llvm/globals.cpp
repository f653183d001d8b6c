// Linking, and the lists of used globals.
#include "plugin/llvm/globals.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

bool llvm_link_needed(LLVMModuleRef destination, const char *bitcode, size_t size) {
  Module &module = *unwrap(destination);
  auto library =
      getLazyBitcodeModule(MemoryBufferRef(StringRef(bitcode, size), "intrinsics"), module.getContext(), true);
  if (!library) {
    consumeError(library.takeError());
    return false;
  }
  (*library)->setDataLayout(module.getDataLayout());
  (*library)->setTargetTriple(module.getTargetTriple());
  // The library's module flags describe how it was built, which must not bind the user's code.
  if (Error error = (*library)->materializeMetadata()) {
    consumeError(std::move(error));
    return false;
  }
  while (!(*library)->named_metadata_empty()) (*library)->named_metadata_begin()->eraseFromParent();

  SmallPtrSet<const GlobalValue *, 32> own;
  for (const GlobalObject &global : module.global_objects())
    if (!global.isDeclaration()) own.insert(&global);
  if (Linker::linkModules(module, std::move(*library), Linker::LinkOnlyNeeded)) return false;
  for (GlobalObject &global : module.global_objects()) {
    if (global.isDeclaration() || global.hasAppendingLinkage() || own.contains(&global)) continue;
    global.setLinkage(GlobalValue::InternalLinkage);
  }
  return true;
}

void llvm_expand_constant_users(LLVMValueRef global) {
  convertUsersOfConstantsToInstructions(unwrap<Constant>(global));
}

void llvm_mark_used(LLVMValueRef global) {
  appendToUsed(*unwrap<GlobalValue>(global)->getParent(), unwrap<GlobalValue>(global));
}

void llvm_remove_from_used_lists(LLVMValueRef global) {
  removeFromUsedLists(*unwrap<GlobalValue>(global)->getParent(),
                      [&](Constant *entry) { return entry == unwrap(global); });
  unwrap<Constant>(global)->removeDeadConstantUsers();
}
