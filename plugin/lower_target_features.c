// Keeps the back end from using half registers on RDNA 3 and 4. LLVM 22 does by default, and then drops some 16-bit
// loads: the simulator's generated kernels show it.
#include "plugin/passes.h"

bool lower_target_features(Unit *unit) {
  if (unit->gpu->family < GPU_RDNA3) return false;
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) {
    const char *features = string_attribute(unit, functions.items[i], "target-features");
    set_string_attribute(unit, functions.items[i], "target-features",
                         features && *features ? unit_format(unit, "%s,-real-true16", features) : "-real-true16");
  }
  return true;
}
