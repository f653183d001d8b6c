// One spelling for LLVM 20 to 23.
#include "plugin/llvm/versions.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Function.h"

using namespace llvm;

bool llvm_is_branch(LLVMValueRef value) {
#if LLVM_VERSION_MAJOR >= 23
  return LLVMIsACondBrInst(value) || LLVMIsAUncondBrInst(value);
#else
  return LLVMIsABranchInst(value);
#endif
}

bool llvm_flushes_denormals(LLVMValueRef function) {
  return unwrap<Function>(function)->getDenormalMode(APFloat::IEEEsingle()).Output == DenormalMode::PreserveSign;
}

void llvm_set_denormal_mode(LLVMValueRef function, bool flush) {
  Function &changed = *unwrap<Function>(function);
#if LLVM_VERSION_MAJOR >= 23
  const LLVMDenormalModeKind kept = LLVMDenormalModeKindIEEE, floats = flush ? LLVMDenormalModeKindPreserveSign : kept;
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                          LLVMCreateDenormalFPEnvAttribute(wrap(&changed.getContext()), kept, kept, floats, floats));
#else
  changed.addFnAttr("denormal-fp-math", "ieee,ieee");
  changed.addFnAttr("denormal-fp-math-f32", flush ? "preserve-sign,preserve-sign" : "ieee,ieee");
#endif
}
