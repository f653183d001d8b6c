// Without -fgpu-rdc only a kernel can be reached from outside. The back end drops the other unused functions when it
// optimises; at -O0 we do, so that what is never called is no error there either.
#include "plugin/ir/options.h"
#include "plugin/passes.h"

bool remove_unused_functions(Unit *unit) {
  if (unit->optimising || is_relocatable(unit)) return false;
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++)
    if (!is_kernel(functions.items[i])) LLVMSetLinkage(functions.items[i], LLVMInternalLinkage);
  llvm_run_passes(unit->host, NULL, "globaldce");
  return true;
}
