// What each release of LLVM spells in its own way.
#pragma once
#include <llvm-c/Core.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

bool llvm_is_branch(LLVMValueRef value);
// Whether a function flushes denormal floats to zero. Its doubles and halves keep theirs.
bool llvm_flushes_denormals(LLVMValueRef function);
void llvm_set_denormal_mode(LLVMValueRef function, bool flush);

LLVM_C_EXTERN_C_END
