// The fuzz targets. The statement of fuzz.c has the outputs %0 to %2 of 32, 64 and 16 bits, and the inputs %3 to %10:
// the same three sizes, a float, a double, a constant, an "n" that is no constant, and 128 bits.
#pragma once
#include <llvm-c/Core.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
// How many texts gave no error.
extern unsigned long fuzz_accepted;

static inline LLVMModuleRef fuzz_module_in(LLVMContextRef context) {
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("fuzz", context);
  LLVMSetTarget(module, "amdgcn-amd-amdhsa");
  LLVMSetDataLayout(module, "e-p:64:64-p1:64:64-p3:32:32-p4:64:64-p5:32:32-i64:64-n32:64-A5-G1");
  return module;
}
