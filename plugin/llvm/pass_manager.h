// The pass manager that runs the plugin: its passes, its cache of analyses and its options.
#pragma once
#include <llvm-c/Core.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct PassHost PassHost;

// Runs a pipeline in opt's syntax over one function, or over the module if that is NULL.
void llvm_run_passes(PassHost *host, LLVMValueRef function, const char *pipeline);
void llvm_forget_analyses(PassHost *host, LLVMValueRef function);
void llvm_delete_function(PassHost *host, LLVMValueRef function);
// Sets an option that -mllvm could, for the whole process.
void llvm_set_option(const char *name, const char *value);

LLVM_C_EXTERN_C_END
