// Gives each kernel that needs them its facts for the runtime, and its last argument: see launch_layout.h.
#include "plugin/lower/describe_launches.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/exports.h"
#include "plugin/ir/options.h"
#include "plugin/llvm/functions.h"
#include "plugin/passes.h"
#include <stdlib.h>

static const char AREAS[] = "crosswarp-overflow-areas", STATIC_BYTES[] = "crosswarp-overflow-static";
static const char BOUNDED[] = "crosswarp-bounded-arguments";

void note_overflow(Unit *unit, Value kernel, unsigned areas, unsigned static_bytes) {
  // The pool for local memory comes first, and is the smaller.
  if (areas && !has_mark(kernel, AREAS)) set_string_attribute(unit, kernel, AREAS, unit_format(unit, "%u", areas));
  set_string_attribute(unit, kernel, STATIC_BYTES, unit_format(unit, "%u", static_bytes));
}

bool has_overflow(Value kernel) { return has_mark(kernel, STATIC_BYTES); }

static const char *bounded_key(Unit *unit, unsigned number, const char *field) {
  return unit_format(unit, "%s-%u-%s", BOUNDED, number, field);
}

void note_bounded_arguments(Unit *unit, Value kernel, const struct __crosswarp_argument_place *places, unsigned count) {
  set_string_attribute(unit, kernel, BOUNDED, unit_format(unit, "%u", count));
  for (unsigned i = 0; i < count; i++) {
    set_string_attribute(unit, kernel, bounded_key(unit, i, "index"), unit_format(unit, "%u", places[i].index));
    set_string_attribute(unit, kernel, bounded_key(unit, i, "offset"), unit_format(unit, "%u", places[i].offset));
  }
}

static unsigned noted(Unit *unit, Value kernel, const char *key) {
  const char *text = string_attribute(unit, kernel, key);
  return text ? strtoul(text, NULL, 10) : 0;
}

bool describe_launches(Unit *unit, Value kernel) {
  const unsigned bounded = noted(unit, kernel, BOUNDED);
  if (!bounded && !has_overflow(kernel) && !gpu_has_short_grid_z(unit->gpu)) return false;
  const size_t size = bounded * sizeof(struct __crosswarp_allocation_bounds) + sizeof(struct __crosswarp_last_argument);
  kernel = llvm_add_parameter(unit->host, kernel, LLVMArrayType2(unit->i64, size / sizeof(uint64_t)));
  struct __crosswarp_launch_facts facts = {
      .areas = noted(unit, kernel, AREAS),
      .static_bytes = noted(unit, kernel, STATIC_BYTES),
      .dynamic_capacity = option_number(unit, kernel, OPTION_DYNAMIC_SHARED),
      .folds_grid = gpu_has_short_grid_z(unit->gpu),
      .index = LLVMCountParams(kernel) - 1,
      .offset = llvm_kernel_argument_offset(kernel, LLVMCountParams(kernel) - 1),
      .bounded_count = bounded,
  };
  for (unsigned i = 0; i < bounded; i++) {
    const unsigned index = noted(unit, kernel, bounded_key(unit, i, "index")),
                   offset = noted(unit, kernel, bounded_key(unit, i, "offset"));
    facts.bounded[i] =
        (struct __crosswarp_argument_place){index, offset, llvm_kernel_argument_offset(kernel, index) + offset};
  }
  add_companion(unit, kernel, __CROSSWARP_FACTS_SUFFIX, &facts, sizeof facts);
  return true;
}
