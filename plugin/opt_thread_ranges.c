// Tells the optimiser what __launch_bounds__ says of threadIdx.
//
// LLVM learns that only in the back end, too late to fold the tests of a loop that strides over a tile.
#include "plugin/diagnostics.h"
#include "plugin/options.h"
#include "plugin/passes.h"
#include <stdlib.h>

enum { MOST_THREADS = 1024 };

static unsigned most_threads(Unit *unit, Value function) {
  const char *sizes = string_attribute(unit, function, "amdgpu-flat-work-group-size");
  return is_kernel(function) && sizes && strchr(sizes, ',') ? strtoul(strchr(sizes, ',') + 1, NULL, 10) : MOST_THREADS;
}

static bool bound(Unit *unit, Value call) {
  unsigned threads = most_threads(unit, function_of(call));
  if (!threads || threads >= MOST_THREADS || !option_is_on(unit, function_of(call), OPTION_VALUE_RANGES)) return false;
  static const char RANGE[] = "range";
  const uint64_t low = 0, high = threads;
  unsigned kind = LLVMGetEnumAttributeKindForName(RANGE, strlen(RANGE));
  LLVMAddCallSiteAttribute(call, LLVMAttributeReturnIndex,
                           LLVMCreateConstantRangeAttribute(unit->context, kind, 32, &low, &high));
  report_remark(unit, call, "threadIdx is below %u, by the launch bounds", threads);
  return true;
}

bool opt_thread_ranges(Unit *unit) {
  bool changed = false;
  for (const char *axis = "xyz"; unit->optimising && *axis; axis++) {
    ValueList calls = calls_to(unit, unit_format(unit, "llvm.amdgcn.workitem.id.%c", *axis));
    for (size_t i = 0; i < calls.count; i++) changed |= bound(unit, calls.items[i]);
  }
  return changed;
}
