// Moving and copying code within a function.
#pragma once
#include <llvm-c/Core.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

void llvm_move_before(LLVMValueRef instruction, LLVMValueRef place);
void llvm_move_after(LLVMValueRef instruction, LLVMValueRef place);
// Whether an instruction touches no memory, and does no harm where the program would not have run it.
bool llvm_is_speculatable(LLVMValueRef instruction);
// Moves such a one, and drops the promises that held only where it was.
void llvm_speculate_before(LLVMValueRef instruction, LLVMValueRef place);
// Moves `instruction` and what follows it into a new block.
LLVMBasicBlockRef llvm_split_block(LLVMValueRef instruction);
// Puts a new block on the one edge between two blocks.
LLVMBasicBlockRef llvm_split_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to);
// Replaces each of `blocks` in that array by a copy. No branch leads into the copies, and none may lead out.
void llvm_copy_blocks(LLVMBasicBlockRef *blocks, size_t count);
// Copies `blocks`, which are entered only from `branch` at the first of them. Its second way then leads to the copy.
void llvm_copy_second_successor(LLVMValueRef branch, const LLVMValueRef *blocks, size_t count);
// Leads unconditional jumps, whose targets have no phis, through one new block that sends each on to its own target.
LLVMBasicBlockRef llvm_route_through_junction(const LLVMValueRef *jumps, size_t count);

LLVM_C_EXTERN_C_END
