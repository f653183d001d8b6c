// Whole modules as text, and the files that the command line names for them.
#pragma once
#include <llvm-c/Core.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

// What -mllvm -crosswarp-save=FILE and its kin ask for. A text is empty if its option is not given.
typedef struct {
  const char *save, *load, *name;
  bool stops; // Whether to make no code of the module afterwards.
} ModuleRequest;
ModuleRequest llvm_module_request(void);

// Bitcode and its checksum, in letters, digits and "+-=". It leaves out the named metadata that starts with `left_out`,
// and the places of asm statements, which only this process understands. The caller frees the result.
char *llvm_encode_module(LLVMModuleRef module, const char *left_out);
// Gives NULL for a damaged text.
LLVMModuleRef llvm_decode_module(LLVMContextRef context, const char *text);
// Removes all functions and variables.
void llvm_empty_module(LLVMModuleRef module);

LLVM_C_EXTERN_C_END
