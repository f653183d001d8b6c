// Moves the __managed__ variables of functions to where the runtime can share them: see managed_layout.h. The front end
// has put them in a section of that name. This runs late, when relocatable code is all in one module.
#include "headers/crosswarp/runtime/layouts/managed_layout.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/exports.h"
#include "plugin/llvm/globals.h"
#include "plugin/passes.h"
#include <llvm-c/Target.h>

static ValueList local_managed_variables(Unit *unit) {
  ValueList variables = {0};
  for (Value global = LLVMGetFirstGlobal(unit->module); global; global = LLVMGetNextGlobal(global))
    if (LLVMGetSection(global) && strcmp(LLVMGetSection(global), __CROSSWARP_LOCAL_MANAGED) == 0)
      list_add(unit, &variables, global);
  return variables;
}

// Else LLVM would take it that only this code reads and writes them.
bool describe_local_managed(Unit *unit) {
  ValueList variables = local_managed_variables(unit);
  for (size_t i = 0; i < variables.count; i++) LLVMSetExternallyInitialized(variables.items[i], true);
  return variables.count > 0;
}

static void redirect(Unit *unit, Value variable, Value link, uint64_t offset) {
  llvm_expand_constant_users(variable);
  ValueList users = users_of(unit, variable);
  for (size_t i = 0; i < users.count; i++) {
    if (!LLVMIsAInstruction(users.items[i])) {
      report_error(unit, NULL, "the address of the __managed__ variable '%s' is no constant; take it in code",
                   demangle(unit, name_of(variable)));
      return;
    }
    build_at_start(unit, function_of(users.items[i]));
    Value memory = LLVMBuildLoad2(unit->builder, LLVMTypeOf(variable), link, "");
    set_mark(unit, memory, "invariant.load");
    replace_operand(users.items[i], variable,
                    LLVMBuildGEP2(unit->builder, unit->i8, memory, VALUES(const_i64(unit, offset)), ""));
    remove_attribute(function_of(users.items[i]), "memory");
  }
  LLVMDeleteGlobal(variable);
}

bool lower_local_managed(Unit *unit) {
  ValueList variables = local_managed_variables(unit), fields = {0};
  if (!variables.count) return false;
  uint64_t *offsets = unit_alloc(unit, variables.count, sizeof *offsets), end = 0;
  unsigned most_aligned = 1;
  for (size_t i = 0; i < variables.count; i++) {
    const unsigned alignment =
        LLVMPreferredAlignmentOfGlobal(LLVMGetModuleDataLayout(unit->module), variables.items[i]);
    Value initial = LLVMGetInitializer(variables.items[i]);
    offsets[i] = (end + alignment - 1) / alignment * alignment;
    list_add(unit, &fields, LLVMConstNull(LLVMArrayType2(unit->i8, offsets[i] - end)));
    list_add(unit, &fields, initial);
    end = offsets[i] + LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMTypeOf(initial));
    if (alignment > most_aligned) most_aligned = alignment;
  }
  Value all = add_runtime_variable(unit, __CROSSWARP_LOCAL_MANAGED,
                                   LLVMConstStructInContext(unit->context, fields.items, fields.count, true));
  LLVMSetAlignment(all, most_aligned);
  Value link = add_runtime_variable(unit, __CROSSWARP_LOCAL_MANAGED_LINK, all);
  for (size_t i = 0; i < variables.count; i++) redirect(unit, variables.items[i], link, offsets[i]);
  return true;
}
