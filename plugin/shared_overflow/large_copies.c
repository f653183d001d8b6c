// A launch may ask for more dynamic shared memory than the LDS holds. So a kernel that names it gets a copy which keeps
// it in global memory, and the runtime picks one of the two for each launch.
#include "plugin/shared_overflow/large_copies.h"
#include "headers/crosswarp/runtime/layouts/launch_layout.h"
#include "plugin/analysis/call_graph.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/exports.h"
#include "plugin/ir/kernels.h"
#include "plugin/ir/options.h"
#include "plugin/shared_overflow/redirect.h"

static const char LARGE_COPY[] = "crosswarp-large-copy";

bool is_large_copy(Value function) { return has_mark(function, LARGE_COPY); }

static bool needs_lds(Unit *unit, Value kernel) {
  ValueList callees = reached_functions(unit, kernel);
  for (size_t i = 0; i <= callees.count; i++) {
    ValueList instructions = instructions_of(unit, i ? callees.items[i - 1] : kernel);
    for (size_t j = 0; j < instructions.count; j++)
      if (needs_operand_in_lds(instructions.items[j])) return true;
  }
  return false;
}

void offer_large_copy(Unit *unit, Value kernel, bool is_possible) {
  if (!is_possible || !option_is_on(unit, kernel, OPTION_LARGE_SHARED) || needs_lds(unit, kernel)) {
    add_companion(unit, kernel, __CROSSWARP_LDS_ONLY_SUFFIX, "", 1);
    return;
  }
  report_remark(unit, kernel,
                "a launch with more than %s's %u bytes of LDS runs a much slower copy of this kernel, whose dynamic "
                "shared memory is in global memory",
                unit->gpu->name, unit->gpu->lds_bytes);
  Value copy = add_kernel_copy(unit, kernel, __CROSSWARP_LARGE_SUFFIX);
  add_mark(unit, copy, LARGE_COPY);
  apply_setting(unit, unit_format(unit, "dynamic-shared=%d", __CROSSWARP_LARGE_AREA), &(ValueList){&copy, 1, 1}, copy);
}
