// Reads clang's table llvm.global.annotations.
#include "plugin/ir/annotations.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/globals.h"
#include "plugin/llvm/instructions.h"

enum { ENTRY_TARGET = 0, ENTRY_TEXT = 1, ENTRY_ARGUMENTS = 4 };
static const char TABLE[] = "llvm.global.annotations", PREFIX[] = "crosswarp";

static Value initializer_behind(Value entry, unsigned field) {
  Value global = LLVMIsAGlobalVariable(llvm_underlying_object(LLVMGetOperand(entry, field)));
  return global ? LLVMGetInitializer(global) : NULL;
}

Annotation *our_annotations(Unit *unit) {
  Value table = LLVMGetNamedGlobal(unit->module, TABLE);
  Annotation *first = NULL;
  for (int i = table ? LLVMGetNumOperands(LLVMGetInitializer(table)) : 0; i-- > 0;) {
    Value entry = LLVMGetOperand(LLVMGetInitializer(table), i);
    Value symbol = LLVMIsAGlobalObject(llvm_underlying_object(LLVMGetOperand(entry, ENTRY_TARGET)));
    Value text = LLVMIsAConstantDataArray(initializer_behind(entry, ENTRY_TEXT));
    Value arguments = initializer_behind(entry, ENTRY_ARGUMENTS);
    size_t length;
    if (!symbol || !text || !starts_with(LLVMGetAsString(text, &length), PREFIX)) continue;
    Annotation *annotation = unit_alloc(unit, 1, sizeof *annotation);
    *annotation = (Annotation){symbol, LLVMGetAsString(text, &length), 0, first};
    if (arguments) is_constant(LLVMGetAggregateElement(arguments, 0), &annotation->number);
    first = annotation;
  }
  return first;
}

bool remove_our_annotations(Unit *unit) {
  Value table = LLVMGetNamedGlobal(unit->module, TABLE);
  int ours = 0;
  for (const Annotation *annotation = our_annotations(unit); annotation; annotation = annotation->next) ours++;
  if (ours && ours == LLVMGetNumOperands(LLVMGetInitializer(table))) LLVMDeleteGlobal(table);
  return ours > 0;
}

const char *take_text_variable(Unit *unit, const char *name) {
  Value global = LLVMGetFirstGlobal(unit->module);
  while (global && !starts_with(name_of(global), name)) global = LLVMGetNextGlobal(global);
  if (!global) return NULL;
  size_t length;
  Value text = LLVMIsAConstantDataArray(LLVMGetInitializer(global));
  llvm_remove_from_used_lists(global);
  LLVMDeleteGlobal(global);
  return text ? LLVMGetAsString(text, &length) : "";
}
