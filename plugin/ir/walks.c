// Lists in the unit's memory.
#include "plugin/ir/walks.h"
#include "plugin/ir/values.h"

void list_add(Unit *unit, ValueList *list, Value value) {
  if (list->count == list->capacity) {
    list->capacity = list->capacity * 2 + 8;
    Value *items = (Value *)unit_alloc(unit, list->capacity, sizeof(Value));
    for (size_t i = 0; i < list->count; i++) items[i] = list->items[i];
    list->items = items;
  }
  list->items[list->count++] = value;
}

bool list_has(const ValueList *list, Value value) {
  for (size_t i = 0; i < list->count; i++)
    if (list->items[i] == value) return true;
  return false;
}

void list_add_once(Unit *unit, ValueList *list, Value value) {
  if (!list_has(list, value)) list_add(unit, list, value);
}

ValueList defined_functions(Unit *unit) {
  ValueList list = {0};
  for (Value function = LLVMGetFirstFunction(unit->module); function; function = LLVMGetNextFunction(function))
    if (!LLVMIsDeclaration(function)) list_add(unit, &list, function);
  return list;
}

ValueList instructions_of(Unit *unit, Value function) {
  ValueList list = {0};
  for (Block block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
    for (Value at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) list_add(unit, &list, at);
  return list;
}

// A user stands once in the list, however many of its operands are `value`.
ValueList users_of(Unit *unit, Value value) {
  ValueList list = {0};
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
    Value user = LLVMGetUser(use);
    unsigned first = 0;
    while (LLVMGetOperand(user, first) != value) first++;
    if (LLVMGetOperandUse(user, first) == use) list_add(unit, &list, user);
  }
  return list;
}

ValueList calls_to(Unit *unit, const char *name) {
  ValueList calls = {0};
  Value function = LLVMGetNamedFunction(unit->module, name);
  if (!function) return calls;
  ValueList users = users_of(unit, function);
  // Uses are kept newest first.
  for (size_t i = users.count; i-- > 0;)
    if (callee_of(users.items[i]) == function) list_add(unit, &calls, users.items[i]);
  return calls;
}
