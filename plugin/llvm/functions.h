// Whole functions, and calls to them.
#pragma once
#include "plugin/llvm/pass_manager.h"
#include <llvm-c/Core.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

LLVMValueRef llvm_clone_function(LLVMValueRef function);
void llvm_delete_body(LLVMValueRef function);
// Replaces a function that no one calls by one with a further parameter.
LLVMValueRef llvm_add_parameter(PassHost *host, LLVMValueRef function, LLVMTypeRef type);
// In bytes, among all of a kernel's arguments.
unsigned llvm_kernel_argument_offset(LLVMValueRef kernel, unsigned index);
unsigned llvm_kernel_argument_size(LLVMValueRef kernel, unsigned index);

bool llvm_inline_call(LLVMValueRef call);
// The same, and visits each call that it brings into the caller.
void llvm_inline_visiting_calls(LLVMValueRef call, void (*visit)(void *context, LLVMValueRef inner), void *context);
// Puts `if (pointer == target) target(...); else` before a call through a pointer, and gives the new call.
LLVMValueRef llvm_promote_call(LLVMValueRef call, LLVMValueRef target);
// Moves blocks that are entered only at the first into a new function, and returns the call. NULL if they can't move.
LLVMValueRef llvm_outline(const LLVMValueRef *blocks, size_t count);

typedef enum { TOUCHES_NOTHING, TOUCHES_HIDDEN_STATE, TOUCHES_ANYTHING, READS_ANYTHING } MemoryUse;
// For a function or a call.
void llvm_set_memory_use(LLVMValueRef function, MemoryUse use);
// Says that a function returns less than `limit`.
void llvm_set_result_limit(LLVMValueRef function, unsigned limit);

LLVM_C_EXTERN_C_END
