// Stops with a clear message when another LLVM than the plugin's own loads it.
#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <stdlib.h>

// A linker that has LLVM built in may not export this.
#pragma weak LLVMGetVersion

// It runs before the C++ constructors, which would already call into the wrong LLVM.
__attribute__((constructor(101))) static void check_version(void) {
  unsigned major = LLVM_VERSION_MAJOR, minor, patch;
  if (LLVMGetVersion) LLVMGetVersion(&major, &minor, &patch);
  if (major == LLVM_VERSION_MAJOR) return;
  fprintf(stderr, "crosswarp: error: this plugin was built for LLVM %d, and this is LLVM %u. ", LLVM_VERSION_MAJOR,
          major);
  fprintf(stderr, "Use clang %d, or build crosswarp with CROSSWARP_LLVM_PATH set to this LLVM.\n", LLVM_VERSION_MAJOR);
  exit(1);
}
