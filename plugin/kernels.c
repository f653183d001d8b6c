// Finds kernels, and gives one its own copy of the code that it calls.
#include "plugin/kernels.h"
#include "plugin/llvm_extras.h"

static void add_kernel(Unit *unit, Kernel **list, Value function, Value symbol) {
  Kernel *kernel = unit_alloc(unit, 1, sizeof *kernel);
  *kernel = (Kernel){function, symbol, *list};
  *list = kernel;
}

Kernel *kernels_of(Unit *unit) {
  Kernel *list = NULL;
  for (Value function = LLVMGetLastFunction(unit->module); function; function = LLVMGetPreviousFunction(function))
    if (is_kernel(function) && !LLVMIsDeclaration(function)) add_kernel(unit, &list, function, function);
  for (Value handle = LLVMGetLastGlobal(unit->module); handle; handle = LLVMGetPreviousGlobal(handle)) {
    Value stub = LLVMIsAFunction(LLVMGetInitializer(handle));
    if (stub && strstr(name_of(stub), "__device_stub__")) add_kernel(unit, &list, stub, handle);
  }
  return list;
}

// `path` holds the functions that are being flattened.
static void flatten_along(Unit *unit, Value function, ValueList *path) {
  list_add(unit, path, function);
  ValueList instructions = instructions_of(unit, function);
  for (size_t i = 0; i < instructions.count; i++) {
    Value callee = callee_of(instructions.items[i]);
    if (!callee || LLVMIsDeclaration(callee) || list_has(path, callee) || has_attribute(callee, "strictfp")) continue;
    flatten_along(unit, callee, path);
    llvm_inline_call(instructions.items[i]);
  }
  path->count--;
}

void flatten(Unit *unit, Value function) { flatten_along(unit, function, &(ValueList){0}); }
