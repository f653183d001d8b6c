// Protected visibility puts a variable into the symbol table, and llvm.used keeps it there.
#include "plugin/ir/exports.h"
#include "plugin/llvm/globals.h"

Value managed_value_of(Unit *unit, Value pointer) {
  return LLVMGetNamedGlobal(unit->module, unit_format(unit, "%s" MANAGED_SUFFIX, name_of(pointer)));
}

void export_variable(Value variable) {
  LLVMSetVisibility(variable, LLVMProtectedVisibility);
  llvm_mark_used(variable);
}

Value add_exported_variable(Unit *unit, const char *name, Value initial) {
  Value variable = LLVMAddGlobalInAddressSpace(unit->module, LLVMTypeOf(initial), name, SPACE_GLOBAL);
  LLVMSetInitializer(variable, initial);
  export_variable(variable);
  return variable;
}

Value add_runtime_variable(Unit *unit, const char *name, Value initial) {
  Value variable = add_exported_variable(unit, name, initial);
  LLVMSetExternallyInitialized(variable, true);
  return variable;
}

void add_companion(Unit *unit, Value kernel, const char *suffix, const void *bytes, size_t size) {
  add_exported_variable(unit, unit_format(unit, "%s%s", name_of(kernel), suffix),
                        LLVMConstStringInContext2(unit->context, bytes, size, true));
}
