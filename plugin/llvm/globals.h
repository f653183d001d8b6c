// A module's globals.
#pragma once
#include <llvm-c/Core.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

// Links the definitions that the module lacks, and makes them internal.
bool llvm_link_needed(LLVMModuleRef destination, const char *bitcode, size_t size);
// Turns the constant expressions over `global` into instructions.
void llvm_expand_constant_users(LLVMValueRef global);
void llvm_mark_used(LLVMValueRef global);
void llvm_remove_from_used_lists(LLVMValueRef global);

LLVM_C_EXTERN_C_END
