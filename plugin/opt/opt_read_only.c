// Lets the loads of __ldg pass the kernel's stores, and be scalar where their address is uniform.
//
// Programs also use __ldg on what their kernel has written, before a barrier say, and NVIDIA's caches often forgive
// that. So the promise is taken only where the kernel shows no sign of breaking it.
#include "plugin/analysis/ordering.h"
#include "plugin/analysis/primitives.h"
#include "plugin/analysis/waits.h"
#include "plugin/ir/access_tags.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/map.h"
#include "plugin/llvm/instructions.h"
#include "plugin/passes.h"

bool lower_read_only(Unit *unit) {
  const ValueList calls = calls_to(unit, "__crosswarp_read_only");
  for (size_t i = 0; i < calls.count; i++) {
    const ValueList users = users_of(unit, calls.items[i]);
    for (size_t j = 0; j < users.count; j++)
      if (LLVMIsALoadInst(users.items[j])) tag_access(unit, users.items[j], READ_ONLY_LOAD);
    replace_instruction(calls.items[i], LLVMGetOperand(calls.items[i], 0));
  }
  return calls.count > 0;
}

static bool may_write_global_memory(Value instruction) {
  return writes_for_others(instruction) && space_touched(instruction) != SPACE_SHARED;
}

static Value object_touched(Value instruction) {
  Value object = address_touched(instruction) ? llvm_underlying_object(address_touched(instruction)) : NULL;
  return object && (LLVMIsAArgument(object) || LLVMIsAGlobalVariable(object)) ? object : NULL;
}

bool opt_read_only(Unit *unit, Value kernel) {
  const ValueList instructions = instructions_of(unit, kernel);
  Map written = {0};
  bool waits = false, changed = false;
  for (size_t i = 0; i < instructions.count; i++) {
    Value at = instructions.items[i];
    if (acquires(at) && scope_of_atomic(unit, at) >= SCOPE_DEVICE) return false;
    waits |= acquires(at) || PRIMITIVES[primitive_of(at)].orders_memory;
    if (!may_write_global_memory(at)) continue;
    if (!object_touched(at)) return false;
    map_put(unit, &written, object_touched(at), true);
  }
  // Two arguments may be one array, which the threads hand to each other across a barrier.
  if (waits && written.count) return false;
  for (size_t i = 0; i < instructions.count; i++) {
    Value load = instructions.items[i];
    if (!has_access_tag(unit, load, READ_ONLY_LOAD) || !object_touched(load) || map_has(&written, object_touched(load)))
      continue;
    set_mark(unit, load, "invariant.load");
    changed = true;
  }
  return changed;
}
