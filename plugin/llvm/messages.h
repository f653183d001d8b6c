// Text for the user.
#pragma once
#include <llvm-c/Core.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_REMARK, SEVERITY_MISSED, SEVERITY_ANALYSIS } Severity;

// The named metadata of a module whose code does not come from the file that clang compiles.
#define LOADED_MODULE "crosswarp.loaded"

// Reports through clang. `where` is an instruction, a function or NULL.
void llvm_report(LLVMContextRef context, Severity severity, LLVMValueRef where, const char *message);

// The caller frees both results. The second lacks a function's result and parameters.
char *llvm_demangle(const char *name);
char *llvm_demangle_name_alone(const char *name);

LLVM_C_EXTERN_C_END
