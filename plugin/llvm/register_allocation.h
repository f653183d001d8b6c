// Keeps the time of LLVM's register allocator in step with the size of a large kernel.
#pragma once
#include "llvm/IR/LegacyPassManager.h"

// Does nothing but with LLVM 22, whose interface for this is the one that it was written to.
void add_eviction_advisor(llvm::legacy::PassManagerBase &passes);
