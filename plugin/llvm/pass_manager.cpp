// Runs LLVM's own passes. Ours change code without telling the analyses, so those are dropped first.
#include "plugin/llvm/pass_manager.h"
#include "plugin/llvm/pass_host.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

void llvm_run_passes(PassHost *host, LLVMValueRef function, const char *pipeline) {
  if (function) {
    FunctionPassManager passes;
    cantFail(host->builder.parsePassPipeline(passes, pipeline));
    llvm_forget_analyses(host, function);
    passes.run(*unwrap<Function>(function), host->function_analyses());
    return;
  }
  ModulePassManager passes;
  cantFail(host->builder.parsePassPipeline(passes, pipeline));
  host->analyses.invalidate(host->module, PreservedAnalyses::none());
  passes.run(host->module, host->analyses);
}

void llvm_forget_analyses(PassHost *host, LLVMValueRef function) {
  host->function_analyses().clear(*unwrap<Function>(function), unwrap(function)->getName());
}

void llvm_delete_function(PassHost *host, LLVMValueRef function) {
  llvm_forget_analyses(host, function);
  unwrap<Function>(function)->eraseFromParent();
}

void llvm_set_option(const char *name, const char *value) {
  cl::getRegisteredOptions().lookup(name)->addOccurrence(0, name, value);
}
