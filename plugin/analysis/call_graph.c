// A call through a pointer may reach any function of its type whose address is taken.
#include "plugin/analysis/call_graph.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/map.h"
#include "plugin/llvm/functions.h"
#include <llvm-c/Comdat.h>

ValueList callees_of(Unit *unit, Value function) {
  ValueList callees = {0};
  Map seen = {0};
  for (size_t next = 0; function; function = next < callees.count ? callees.items[next++] : NULL) {
    ValueList instructions = instructions_of(unit, function);
    for (size_t i = 0; i < instructions.count; i++) {
      Value callee = callee_of(instructions.items[i]);
      if (!callee || LLVMIsDeclaration(callee) || map_has(&seen, callee)) continue;
      map_put(unit, &seen, callee, true);
      list_add(unit, &callees, callee);
    }
  }
  return callees;
}

ValueList copy_callees(Unit *unit, Value kernel, const ValueList *callees) {
  ValueList copies = {0};
  Map places = {0};
  for (size_t i = 0; i < callees->count; i++) {
    list_add(unit, &copies, llvm_clone_function(callees->items[i]));
    LLVMSetLinkage(copies.items[i], LLVMInternalLinkage);
    LLVMSetComdat(copies.items[i], NULL);
    map_put(unit, &places, callees->items[i], (int)i);
  }
  for (size_t i = 0; i <= copies.count; i++) {
    ValueList instructions = instructions_of(unit, i < copies.count ? copies.items[i] : kernel);
    for (size_t j = 0; j < instructions.count; j++) {
      Value call = instructions.items[j];
      int place = callee_of(call) ? map_get(&places, callee_of(call)) : NOT_FOUND;
      if (place != NOT_FOUND) set_callee(call, copies.items[place]);
    }
  }
  return copies;
}

bool is_address_taken(Value function) {
  for (LLVMUseRef use = is_kernel(function) ? NULL : LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
    Value user = LLVMGetUser(use);
    if (!LLVMIsACallInst(user) || LLVMGetOperandUse(user, LLVMGetNumOperands(user) - 1) != use) return true;
  }
  return false;
}

static ValueList targets_of(Unit *unit, Value instruction) {
  ValueList targets = {0}, functions = is_indirect_call(instruction) ? defined_functions(unit) : (ValueList){0};
  if (callee_of(instruction) && !LLVMIsDeclaration(callee_of(instruction)))
    list_add(unit, &targets, callee_of(instruction));
  for (size_t i = 0; i < functions.count; i++)
    if (LLVMGlobalGetValueType(functions.items[i]) == LLVMGetCalledFunctionType(instruction) &&
        is_address_taken(functions.items[i]))
      list_add(unit, &targets, functions.items[i]);
  return targets;
}

ValueList reached_functions(Unit *unit, Value kernel) {
  ValueList reached = {0};
  for (size_t next = 0; next <= reached.count; next++) {
    ValueList instructions = instructions_of(unit, next ? reached.items[next - 1] : kernel);
    for (size_t i = 0; i < instructions.count; i++) {
      ValueList targets = targets_of(unit, instructions.items[i]);
      for (size_t j = 0; j < targets.count; j++)
        if (!list_has(&reached, targets.items[j])) list_add(unit, &reached, targets.items[j]);
    }
  }
  return reached;
}

// The pointer still names the original. One that names no function is the program's fault.
static void call_copy(Unit *unit, Value call, const ValueList *originals, const ValueList *copies) {
  ValueList targets = targets_of(unit, call);
  for (size_t i = 0; i < originals->count; i++)
    if (list_has(&targets, originals->items[i]))
      set_callee(llvm_promote_call(call, originals->items[i]), copies->items[i]);
  replace_by_trap(unit, call);
}

ValueList copy_reached_functions(Unit *unit, Value kernel) {
  ValueList originals = reached_functions(unit, kernel), copies = copy_callees(unit, kernel, &originals);
  for (size_t i = 0; i <= copies.count; i++) {
    ValueList instructions = instructions_of(unit, i < copies.count ? copies.items[i] : kernel);
    for (size_t j = 0; j < instructions.count; j++)
      if (is_indirect_call(instructions.items[j])) call_copy(unit, instructions.items[j], &originals, &copies);
  }
  return copies;
}
