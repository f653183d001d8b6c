// Tells the runtime headers which kernels keep their dynamic shared memory in global memory, and how much there is:
// a section of the host's object holds a pair of words for each.
#include "plugin/builder.h"
#include "plugin/kernels.h"
#include "plugin/llvm_extras.h"
#include "plugin/options.h"
#include "plugin/passes.h"

bool list_host_kernels(Unit *unit) {
  bool changed = false;
  for (const Kernel *kernel = kernels_of(unit); kernel; kernel = kernel->next) {
    unsigned bytes = option_number(unit, kernel->function, OPTION_DYNAMIC_SHARED);
    if (!bytes) continue;
    Value pair = LLVMConstStructInContext(unit->context, VALUES(kernel->symbol, const_i64(unit, bytes)), false);
    Value entry = LLVMAddGlobal(unit->module, LLVMTypeOf(pair), "crosswarp.overflow");
    LLVMSetInitializer(entry, pair);
    LLVMSetLinkage(entry, LLVMInternalLinkage);
    LLVMSetAlignment(entry, sizeof(uint64_t));
    LLVMSetSection(entry, "crosswarp_overflow");
    llvm_mark_used(unit, entry);
    changed = true;
  }
  return changed;
}
