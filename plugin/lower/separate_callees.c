// Some options change what code means. A kernel that sets one for itself gets its own copies of what it calls.
#include "plugin/analysis/call_graph.h"
#include "plugin/ir/options.h"
#include "plugin/passes.h"

static const Option INHERITED[] = {OPTION_FAST_MATH, OPTION_DEFINED_ARITHMETIC, OPTION_KEEP_SUBNORMALS,
                                   OPTION_ROUND_AS_AMPERE};
enum { INHERITED_COUNT = sizeof INHERITED / sizeof *INHERITED };

static bool differs(Unit *unit, Value kernel, const ValueList *callees) {
  for (const Option *option = INHERITED; option < INHERITED + INHERITED_COUNT; option++)
    for (size_t i = 0; i < callees->count; i++)
      if (option_is_set(unit, callees->items[i], *option) != option_is_set(unit, kernel, *option) ||
          option_is_on(unit, callees->items[i], *option) != option_is_on(unit, kernel, *option))
        return true;
  return false;
}

bool separate_callees(Unit *unit, Value kernel) {
  bool has_settings = false;
  for (int i = 0; i < INHERITED_COUNT; i++) has_settings |= option_is_set(unit, kernel, INHERITED[i]);
  ValueList callees = has_settings ? callees_of(unit, kernel) : (ValueList){0};
  if (!differs(unit, kernel, &callees)) return false;
  callees = copy_callees(unit, kernel, &callees);
  for (size_t i = 0; i < callees.count; i++)
    for (int j = 0; j < INHERITED_COUNT; j++) copy_option(unit, kernel, callees.items[i], INHERITED[j]);
  return true;
}
