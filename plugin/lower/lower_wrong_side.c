// Gives a body that fails to each host function that device code calls, and to each device function that host code
// calls. The front end has warned of the call, as nvcc does.
#include "plugin/ir/annotations.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/functions.h"
#include "plugin/lower/wrong_side.h"
#include "plugin/passes.h"

static void define_to_fail(Unit *unit, Value function) {
  const bool is_device = is_for_device(unit);
  llvm_delete_body(function); // Clang emits a member that is defined in its class, for either side.
  LLVMSetLinkage(function, LLVMInternalLinkage);
  // What the real function promises would let the optimiser drop the call.
  remove_attribute(function, "memory");
  remove_attribute(function, "willreturn");
  build_at_end(unit, LLVMAppendBasicBlockInContext(unit->context, function, ""));
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
  Value texts[] = {
      add_text(unit,
               is_device ? "a host function is not called on the device"
                         : "a device function is not called on the host",
               is_device ? SPACE_CONSTANT : 0),
      add_text(unit, LLVMGetSourceFileName(unit->module, &(size_t){0}), is_device ? SPACE_CONSTANT : 0),
      add_text(unit, demangle_name_alone(unit, name_of(function)), is_device ? SPACE_CONSTANT : 0),
  };
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
    texts[i] = LLVMConstPointerCast(texts[i], pointer_type(unit, 0));
  build_call(unit, is_device ? "__crosswarp_assert_fail" : "__assert_fail", unit->void_type,
             VALUES(texts[0], texts[1], const_i32(unit, 0), texts[2]));
  LLVMBuildUnreachable(unit->builder);
}

bool lower_wrong_side(Unit *unit) {
  const char *names = take_text_variable(unit, MANGLED_WRONG_SIDE_LIST);
  for (const char *name = names; name && *name; name += strcspn(name, " ") + 1) {
    Value function = LLVMGetNamedFunction(unit->module, unit_format(unit, "%.*s", (int)strcspn(name, " "), name));
    if (function) define_to_fail(unit, function);
  }
  return names != NULL;
}
