// Clang gives each kernel a stub on the host, and a handle that points to it.
#include "plugin/ir/kernels.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/functions.h"
#include <llvm-c/Comdat.h>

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

Value add_kernel_copy(Unit *unit, Value kernel, const char *suffix) {
  Value copy = llvm_clone_function(kernel);
  const char *name = unit_format(unit, "%s%s", name_of(kernel), suffix);
  LLVMSetValueName2(copy, name, strlen(name));
  LLVMSetLinkage(copy, LLVMExternalLinkage);
  LLVMSetVisibility(copy, LLVMProtectedVisibility);
  LLVMSetComdat(copy, NULL);
  silence_remarks(unit, copy);
  return copy;
}
