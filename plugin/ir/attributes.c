// LLVM-C's attributes and metadata, by name.
#include "plugin/ir/attributes.h"
#include "plugin/ir/values.h"

const char *string_attribute(Unit *unit, Value function, const char *key) {
  LLVMAttributeRef attribute = LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, strlen(key));
  if (!attribute) return NULL;
  unsigned length;
  const char *value = LLVMGetStringAttributeValue(attribute, &length);
  return unit_format(unit, "%.*s", (int)length, length ? value : "");
}

void set_string_attribute(Unit *unit, Value function, const char *key, const char *value) {
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                          LLVMCreateStringAttribute(unit->context, key, strlen(key), value, strlen(value)));
}

void remove_string_attribute(Value function, const char *key) {
  LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, strlen(key));
}

unsigned attribute_kind(const char *name) { return LLVMGetEnumAttributeKindForName(name, strlen(name)); }

bool has_attribute(Value function, const char *name) {
  return LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute_kind(name));
}

void add_attribute(Unit *unit, Value function, const char *name) {
  unsigned kind = attribute_kind(name);
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, LLVMCreateEnumAttribute(unit->context, kind, 0));
}

void remove_attribute(Value function, const char *name) {
  LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute_kind(name));
}

void add_mark(Unit *unit, Value function_or_call, const char *mark) {
  LLVMAttributeRef attribute = LLVMCreateStringAttribute(unit->context, mark, strlen(mark), "", 0);
  (LLVMIsAFunction(function_or_call) ? LLVMAddAttributeAtIndex : LLVMAddCallSiteAttribute)(
      function_or_call, LLVMAttributeFunctionIndex, attribute);
}

bool has_mark(Value function_or_call, const char *mark) {
  return (LLVMIsAFunction(function_or_call) ? LLVMGetStringAttributeAtIndex : LLVMGetCallSiteStringAttribute)(
      function_or_call, LLVMAttributeFunctionIndex, mark, strlen(mark));
}

bool call_has_mark(Value instruction, const char *mark) {
  return is_function_call(instruction) && has_mark(callee_of(instruction) ? callee_of(instruction) : instruction, mark);
}

unsigned metadata_kind(Unit *unit, const char *name) {
  return LLVMGetMDKindIDInContext(unit->context, name, strlen(name));
}

void set_mark(Unit *unit, Value instruction, const char *name) {
  Value empty = LLVMMetadataAsValue(unit->context, LLVMMDNodeInContext2(unit->context, NULL, 0));
  LLVMSetMetadata(instruction, metadata_kind(unit, name), empty);
}

const char *target_name(Unit *unit) {
  for (Value function = LLVMGetFirstFunction(unit->module); function; function = LLVMGetNextFunction(function)) {
    const char *name = LLVMIsDeclaration(function) ? NULL : string_attribute(unit, function, "target-cpu");
    if (name) return name;
  }
  return NULL;
}
