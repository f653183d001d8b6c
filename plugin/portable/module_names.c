#include "plugin/portable/module_names.h"
#include "plugin/ir/annotations.h"
#include "plugin/ir/exports.h"
#include "plugin/ir/kernels.h"
#include "plugin/passes.h"
#include <stdlib.h>

// Clang's suffixes hold a hash of the command, and PTX has no dots in its names.
const char *public_name_of(Unit *unit, Value symbol) {
  return unit_format(unit, "%.*s", (int)strcspn(name_of(symbol), "."), name_of(symbol));
}

static void set_name(Value symbol, const char *name) { LLVMSetValueName2(symbol, name, strlen(name)); }

// nvcc does not mangle a static variable of the global namespace.
static const char *without_mangling(const char *name) {
  char *rest = NULL;
  const size_t length = starts_with(name, "_ZL") ? strtoul(name + strlen("_ZL"), &rest, 10) : 0;
  return length && strlen(rest) == length ? rest : name;
}

static void name_variable(Unit *unit, Value variable) {
  const char *name = without_mangling(public_name_of(unit, variable));
  Value managed = managed_value_of(unit, variable);
  if (managed) {
    set_name(variable, name), set_name(managed, unit_format(unit, "%s" MANAGED_SUFFIX, name));
  } else if (strcmp(name, name_of(variable)) != 0) {
    set_name(variable, unit_format(unit, "%s" PRIVATE_SUFFIX, name));
    export_variable(variable);
    LLVMSetLinkage(variable, LLVMInternalLinkage);
  }
}

bool name_module_symbols(Unit *unit) {
  if (!take_text_variable(unit, "__crosswarp_module")) return false;
  for (const Kernel *kernel = kernels_of(unit); kernel; kernel = kernel->next)
    set_name(kernel->function, public_name_of(unit, kernel->function));
  for (Value global = LLVMGetFirstGlobal(unit->module); global; global = LLVMGetNextGlobal(global))
    if (LLVMIsExternallyInitialized(global) && !LLVMIsDeclaration(global) && !strstr(name_of(global), MANAGED_SUFFIX))
      name_variable(unit, global);
  return true;
}

// cuModuleGetGlobal finds these too. Where linked modules have one name for several, it finds the first.
bool export_module_variables(Unit *unit) {
  bool changed = false;
  for (Value global = LLVMGetFirstGlobal(unit->module); global; global = LLVMGetNextGlobal(global)) {
    const char *suffix = strrchr(name_of(global), '.');
    if (!suffix || strcmp(suffix, PRIVATE_SUFFIX) != 0 || !LLVMIsExternallyInitialized(global)) continue;
    set_name(global, public_name_of(unit, global));
    LLVMSetLinkage(global, LLVMExternalLinkage);
    export_variable(global);
    changed = true;
  }
  return changed;
}
