// Switches off what the back end uses wrongly on some GPUs.
//
// Needed with LLVM: 20 21 22 23
// Reproducer: tests/passes/workarounds/instructions.cu
#include "plugin/passes.h"

// With half registers, its default on RDNA 3, LLVM 22 drops some 16-bit loads.
static void avoid_half_registers(Unit *unit) {
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) {
    const char *features = string_attribute(unit, functions.items[i], "target-features");
    set_string_attribute(unit, functions.items[i], "target-features",
                         features && *features ? unit_format(unit, "%s,-real-true16", features) : "-real-true16");
  }
}

bool avoid_faulty_features(Unit *unit) {
  if (unit->gpu->family >= GPU_RDNA3) avoid_half_registers(unit);
  // On RDNA 3 a dual-issue pair whose sources are both even or both odd registers can read one before it is written
  // (llvm-project 220348). Registers are chosen long after our passes, so no pair may be formed. To drop the feature
  // would also drop all that imply it.
  if (unit->optimising) llvm_set_option("amdgpu-enable-vopd", unit->gpu->family == GPU_RDNA3 ? "false" : "true");
  return true;
}
