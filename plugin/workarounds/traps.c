// On RDNA 3 the back end expands a trap into several blocks. If that trap ends a block, it then skips the function's
// other traps.
//
// Needed with LLVM: 22
// Reproducer: tests/passes/workarounds/back_end.cu
#include "plugin/ir/builder.h"
#include "plugin/passes.h"

bool pad_traps(Unit *unit, Value trap) {
  if (unit->gpu->family != GPU_RDNA3 || !is_call_to(trap, "llvm.trap") ||
      !LLVMIsAUnreachableInst(LLVMGetNextInstruction(trap)))
    return false;
  build_before(unit, LLVMGetNextInstruction(trap));
  build_intrinsic(unit, "llvm.amdgcn.wave.barrier", NULL, NO_VALUES); // Makes no code.
  return true;
}
