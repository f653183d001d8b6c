// HIP refuses to launch a kernel that may call the host, as printf and malloc do, where the bus has no PCIe atomics.
// LLVM tells which kernels never do only when it optimises, and only where it sees every callee.
#include "plugin/passes.h"

static bool is_hostcall(Value function) { return starts_with(name_of(function), "__ockl_hostcall"); }

static bool calls_through_pointer(Unit *unit, Value function) {
  ValueList instructions = instructions_of(unit, function);
  for (size_t i = 0; i < instructions.count; i++)
    if (is_indirect_call(instructions.items[i])) return true;
  return false;
}

bool lower_hostcall(Unit *unit) {
  ValueList functions = defined_functions(unit), callers = {0};
  for (size_t i = 0; i < functions.count; i++)
    if (is_hostcall(functions.items[i])) list_add(unit, &callers, functions.items[i]);
  bool any_pointer_calls_host = false;
  for (size_t next = 0; next < callers.count; next++) {
    Value callee = callers.items[next];
    ValueList users = users_of(unit, callee);
    bool has_pointer = false;
    for (size_t i = 0; i < users.count; i++) {
      if (callee_of(users.items[i]) == callee)
        list_add_once(unit, &callers, function_of(users.items[i]));
      else
        has_pointer = !is_kernel(callee);
    }
    for (size_t i = 0; i < functions.count && has_pointer && !any_pointer_calls_host; i++)
      if (calls_through_pointer(unit, functions.items[i])) list_add_once(unit, &callers, functions.items[i]);
    any_pointer_calls_host |= has_pointer;
  }
  for (size_t i = 0; i < functions.count; i++)
    if (!list_has(&callers, functions.items[i]))
      set_string_attribute(unit, functions.items[i], "amdgpu-no-hostcall-ptr", "");
  return true;
}
