// Single instructions and their operands.
#pragma once
#include <llvm-c/Core.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

// Strips casts and constant offsets from a pointer, and gives their sum.
LLVMValueRef llvm_strip_offsets(LLVMModuleRef module, LLVMValueRef pointer, int64_t *offset);
LLVMValueRef llvm_underlying_object(LLVMValueRef pointer);
// Folds an instruction without side effects as if it had these constant operands. NULL if it can't.
LLVMValueRef llvm_fold(LLVMModuleRef module, LLVMValueRef instruction, LLVMValueRef *operands);

// Lifetime markers, assumptions and the like, which tell the optimiser something and do nothing.
bool llvm_is_marker(LLVMValueRef instruction);
// Whether the result depends on the operands of its own lane alone, and nothing else happens.
bool llvm_is_pure(LLVMValueRef instruction);
// Whether it reads, writes or may not return.
bool llvm_has_effects(LLVMValueRef instruction);
bool llvm_may_read_memory(LLVMValueRef instruction);
bool llvm_may_write_memory(LLVMValueRef instruction);
// Whether it loads through a __restrict__ parameter that the function only reads through.
bool llvm_reads_constant_memory(LLVMValueRef instruction);
// Whether it is a variable that is only loaded and stored whole.
bool llvm_fits_register(LLVMValueRef instruction);
// Both are of one block.
bool llvm_comes_before(LLVMValueRef first, LLVMValueRef second);

// Gives a memcpy, memmove or memset its first two operands anew, in whatever address spaces.
void llvm_set_memory_call_operands(LLVMValueRef call, LLVMValueRef first, LLVMValueRef second);
// Its users must be fit for the new one.
void llvm_set_type(LLVMValueRef instruction, LLVMTypeRef type);

LLVM_C_EXTERN_C_END
