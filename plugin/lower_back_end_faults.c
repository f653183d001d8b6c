// Steers clear of faults in LLVM 22's AMDGPU back end.
#include "plugin/builder.h"
#include "plugin/passes.h"

// With half registers, its default on RDNA 3, it drops some 16-bit loads. The simulator's generated kernels show that.
static void avoid_half_registers(Unit *unit) {
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) {
    const char *features = string_attribute(unit, functions.items[i], "target-features");
    set_string_attribute(unit, functions.items[i], "target-features",
                         features && *features ? unit_format(unit, "%s,-real-true16", features) : "-real-true16");
  }
}

// On RDNA 3 it expands a trap into several blocks. If that trap ends a block, it then skips the function's other traps.
static void end_after_traps(Unit *unit) {
  ValueList traps = calls_to(unit, "llvm.trap");
  for (size_t i = 0; i < traps.count; i++) {
    if (!LLVMIsAUnreachableInst(LLVMGetNextInstruction(traps.items[i]))) continue;
    build_before(unit, LLVMGetNextInstruction(traps.items[i]));
    build_intrinsic(unit, "llvm.amdgcn.endpgm", NULL, NO_VALUES);
  }
}

bool lower_back_end_faults(Unit *unit) {
  if (unit->gpu->family < GPU_RDNA3) return false;
  avoid_half_registers(unit);
  if (unit->gpu->family == GPU_RDNA3) end_after_traps(unit);
  return true;
}
