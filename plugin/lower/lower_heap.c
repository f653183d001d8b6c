// Defines the variable through which device malloc finds its context's ledger: see heap_layout.h.
#include "headers/crosswarp/runtime/layouts/heap_layout.h"
#include "plugin/llvm/globals.h"
#include "plugin/passes.h"

bool lower_heap(Unit *unit) {
  Value link = LLVMGetNamedGlobal(unit->module, __CROSSWARP_HEAP_LINK);
  if (!link || !LLVMGetFirstUse(link)) return false;
  LLVMSetInitializer(link, LLVMConstNull(LLVMGlobalGetValueType(link)));
  LLVMSetExternallyInitialized(link, true);
  LLVMSetVisibility(link, LLVMProtectedVisibility);
  llvm_mark_used(link);
  return true;
}
