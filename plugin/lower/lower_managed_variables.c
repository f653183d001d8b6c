// Lets the runtime's headers give a __managed__ variable its memory: see headers/crosswarp/runtime/cudart/files.h.
//
// On each side clang makes two globals. NAME.managed holds the initial value, and every use loads the pointer NAME.
#include "plugin/ir/builder.h"
#include "plugin/ir/exports.h"
#include "plugin/passes.h"

// Gives the pointer that belongs to a variable's initial value, or NULL for any other global.
static Value pointer_of(Unit *unit, Value initial) {
  static const char SUFFIX[] = MANAGED_SUFFIX;
  const char *name = name_of(initial), *suffix = strrchr(name, '.');
  if (!suffix || strcmp(suffix, SUFFIX) != 0) return NULL;
  return LLVMGetNamedGlobal(unit->module, unit_format(unit, "%.*s", (int)(suffix - name), name));
}

// On the device, NAME.pointer tells the runtime where the pointer is.
bool lower_managed_variables(Unit *unit) {
  bool changed = false;
  for (Value initial = LLVMGetFirstGlobal(unit->module); initial; initial = LLVMGetNextGlobal(initial)) {
    Value pointer = pointer_of(unit, initial);
    if (!pointer || LLVMIsDeclaration(pointer)) continue;
    Value holder = add_exported_variable(unit, unit_format(unit, "%s.pointer", name_of(pointer)), pointer);
    LLVMSetLinkage(holder, LLVMWeakODRLinkage);
    changed = true;
  }
  return changed;
}

// On the host, the first use allocates. So a program that has used none may still fork, as in CUDA.
bool lower_managed_uses(Unit *unit) {
  static const char ADDRESS[] = "__crosswarp_managed_address";
  if (!LLVMGetNamedFunction(unit->module, ADDRESS)) return false;
  bool changed = false;
  for (Value initial = LLVMGetFirstGlobal(unit->module); initial; initial = LLVMGetNextGlobal(initial)) {
    Value pointer = pointer_of(unit, initial);
    ValueList users = pointer ? users_of(unit, pointer) : (ValueList){0};
    for (size_t i = 0; i < users.count; i++) {
      Value load = LLVMIsALoadInst(users.items[i]);
      if (!load) continue;
      build_before(unit, load);
      replace_instruction(load, build_call(unit, ADDRESS, LLVMTypeOf(load), VALUES(pointer, initial)));
      changed = true;
    }
  }
  return changed;
}
