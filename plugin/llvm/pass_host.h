// The C++ side of pass_manager.h.
#pragma once
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class PassBuilder;
}

struct PassHost {
  llvm::PassBuilder &builder;
  llvm::Module &module;
  llvm::ModuleAnalysisManager &analyses;

  llvm::FunctionAnalysisManager &function_analyses() const {
    return analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(module).getManager();
  }
};
