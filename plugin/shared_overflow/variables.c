// Finds and measures shared variables.
#include "plugin/shared_overflow/variables.h"
#include "plugin/analysis/call_graph.h"
#include <llvm-c/Target.h>

unsigned round_up(uint64_t bytes, unsigned alignment) { return (bytes + alignment - 1) / alignment * alignment; }

unsigned alignment_of(Value variable) { return LLVMGetAlignment(variable) ? LLVMGetAlignment(variable) : 1; }

unsigned size_of(Unit *unit, Value variable) {
  uint64_t size = LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMGlobalGetValueType(variable));
  return round_up(size < LARGEST_AREA * 2 ? size : LARGEST_AREA * 2, alignment_of(variable));
}

bool is_shared_variable(Value value) {
  return LLVMIsAGlobalVariable(value) && LLVMGetPointerAddressSpace(LLVMTypeOf(value)) == SPACE_SHARED;
}

static void find_variables(Unit *unit, Value user, ValueList *variables) {
  for (int i = 0; i < LLVMGetNumOperands(user); i++) {
    Value value = LLVMGetOperand(user, i);
    if (LLVMIsAConstant(value) && !LLVMIsAGlobalValue(value)) find_variables(unit, value, variables);
    if (is_shared_variable(value) && !list_has(variables, value)) list_add(unit, variables, value);
  }
}

ValueList variables_of(Unit *unit, Value kernel) {
  ValueList variables = {0}, callees = reached_functions(unit, kernel);
  for (size_t i = 0; i <= callees.count; i++) {
    ValueList instructions = instructions_of(unit, i ? callees.items[i - 1] : kernel);
    for (size_t j = 0; j < instructions.count; j++) find_variables(unit, instructions.items[j], &variables);
  }
  return variables;
}

unsigned static_bytes_of(Unit *unit, Value kernel) {
  ValueList variables = variables_of(unit, kernel);
  unsigned bytes = 0;
  for (size_t i = 0; i < variables.count; i++) bytes += size_of(unit, variables.items[i]);
  return bytes;
}
