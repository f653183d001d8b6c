// Tells LLVM what it may assume of the primitives while they are opaque.
#include "plugin/analysis/primitives.h"
#include "plugin/llvm/functions.h"
#include "plugin/passes.h"

static void describe_lane(Unit *unit, Value function) {
  remove_attribute(function, "convergent");
  add_attribute(unit, function, "speculatable");
  llvm_set_memory_use(function, TOUCHES_NOTHING);
  llvm_set_result_limit(function, WARP_SIZE);
  ValueList calls = calls_to(unit, name_of(function));
  for (size_t i = 0; i < calls.count; i++)
    LLVMRemoveCallSiteEnumAttribute(calls.items[i], LLVMAttributeFunctionIndex, attribute_kind("convergent"));
}

// A call whose result is unused must stay, since its thread still offers a value to the others. But all of a warp runs
// the same aligned call, so such a one may go.
static MemoryUse memory_use_of(Primitive primitive) {
  if (is_aligned(primitive)) return primitive <= PRIMITIVE_PRODUCT64 ? TOUCHES_NOTHING : READS_ANYTHING;
  return PRIMITIVES[primitive].orders_memory ? TOUCHES_ANYTHING : TOUCHES_HIDDEN_STATE;
}

static void describe_collective(Unit *unit, Value function, Primitive primitive) {
  add_attribute(unit, function, "convergent");
  llvm_set_memory_use(function, memory_use_of(primitive));
  if (!PRIMITIVES[primitive].orders_memory) add_attribute(unit, function, "nocallback");
  if (is_aligned(primitive)) add_attribute(unit, function, "nomerge"); // Its kind must stay a constant.
}

bool describe_primitives(Unit *unit) {
  bool changed = false;
  for (Primitive primitive = NOT_PRIMITIVE + 1; primitive < PRIMITIVE_END; primitive++) {
    Value function = LLVMGetNamedFunction(unit->module, PRIMITIVES[primitive].name);
    if (!function) continue;
    add_attribute(unit, function, "nounwind");
    add_attribute(unit, function, "willreturn");
    add_attribute(unit, function, "nofree");
    if (primitive == PRIMITIVE_LANE)
      describe_lane(unit, function);
    else
      describe_collective(unit, function, primitive);
    changed = true;
  }
  return changed;
}
