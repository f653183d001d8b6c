// LLVM 21 and 22 crash on an address of a hidden argument that nothing uses, in "AMDGPU Preload Kernel Arguments".
// Our late passes leave such addresses, and at -O1 no pass of LLVM's removes them.
//
// Needed with LLVM: 21 22 23
// Reproducer: tests/conformance/wrong_low_optimisation.cu gfx942 -O1
#include "plugin/ir/builder.h"
#include "plugin/passes.h"

bool remove_dead_addresses(Unit *unit, Value address) {
  (void)unit;
  if (!LLVMIsAGetElementPtrInst(address) || LLVMGetFirstUse(address) ||
      !is_call_to(LLVMGetOperand(address, 0), "llvm.amdgcn.implicitarg.ptr"))
    return false;
  replace_instruction(address, NULL);
  return true;
}
