// Turns CUDA's register hints, which the headers leave as annotations, into AMD's.
#include "plugin/lower/lower_register_hints.h"
#include "plugin/ir/annotations.h"
#include "plugin/ir/kernels.h"
#include "plugin/ir/options.h"
#include "plugin/passes.h"

enum { MAX_VGPRS = 256 };

// The second argument of __launch_bounds__ counts blocks on an SM. LLVM wants waves on one SIMD.
void set_min_blocks(Unit *unit, Value kernel, uint64_t blocks) {
  if (blocks < 2) return;
  set_string_attribute(unit, kernel, "amdgpu-waves-per-eu",
                       unit_format(unit, "%u", waves_on_simd(unit, kernel, blocks)));
}

void set_max_registers(Unit *unit, Value kernel, uint64_t registers) {
  // On CDNA, LLVM doubles this number to cover the accumulation registers, and lets either kind use all.
  unsigned limit = registers < MAX_VGPRS ? registers : MAX_VGPRS;
  set_string_attribute(unit, kernel, "amdgpu-num-vgpr",
                       unit_format(unit, "%u", gpu_has_unified_registers(unit->gpu) ? limit / 2 : limit));
}

bool lower_register_hints(Unit *unit) {
  for (const Annotation *hint = our_annotations(unit); hint; hint = hint->next) {
    if (strcmp(hint->text, "crosswarp.min_blocks") == 0) set_min_blocks(unit, hint->symbol, hint->number);
    if (strcmp(hint->text, "crosswarp.max_registers") == 0) set_max_registers(unit, hint->symbol, hint->number);
  }
  bool changed = remove_our_annotations(unit);
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) {
    unsigned registers = option_number(unit, functions.items[i], OPTION_MAX_REGISTERS);
    if (!registers || !is_kernel(functions.items[i])) continue;
    set_max_registers(unit, functions.items[i], registers);
    changed = true;
  }
  return changed;
}
